"""The best small combination of rules for every label of a dataset."""
