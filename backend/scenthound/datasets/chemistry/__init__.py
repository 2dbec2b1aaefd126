"""Molecules: reading structures, describing them and drawing them."""
