"""Rebuilds the classifier: `python -m training --help`."""
