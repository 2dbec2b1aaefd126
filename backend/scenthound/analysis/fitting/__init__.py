"""Fits a small combination of rules so that it holds on new rows."""
