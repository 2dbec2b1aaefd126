"""The SQL models and queries."""
