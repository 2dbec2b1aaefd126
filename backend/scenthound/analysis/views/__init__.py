"""What the pages show of a dataset: distributions, rows and choices."""
