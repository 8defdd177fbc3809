"""Files to records. No Django."""
