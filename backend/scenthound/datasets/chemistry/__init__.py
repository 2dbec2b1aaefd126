"""Molecules: reading structures, describing them and drawing them. Each module imports RDKit."""
