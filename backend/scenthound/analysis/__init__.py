"""Plain functions on a dataset."""
