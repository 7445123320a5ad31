"""Judging text: folding, passages, rule matching, hidden text, secrets and the classifier."""
