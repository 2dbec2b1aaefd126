"""Tells a real rule from chance: folds, shuffles, sealed rows and other datasets."""
