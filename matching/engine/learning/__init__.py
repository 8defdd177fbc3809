"""Scorers that are learned from verdicts. A scorer corrects the unlabelled weights, factor by factor."""
