"""Adapters that run in the peers' own environments: a JSON job in, a JSON answer out, by line."""
