"""Scorers that a reconciliation learns from its verdicts, and that a person activates."""
