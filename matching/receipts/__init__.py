"""Decisions with all that is needed to check them, as docs/receipts.md specifies. No Django."""
