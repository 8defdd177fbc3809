"""Receipts for stored runs, the keys that sign them, and replays."""
