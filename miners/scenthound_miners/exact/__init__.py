"""The exact searches: exhaustive and relevant."""
