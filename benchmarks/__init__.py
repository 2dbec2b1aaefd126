"""Measurements of the product. Run them from the root of a checkout, with `python -m`."""
