"""One question against a stored list: understood, retrieved for, and decided by the engine. No Django."""
