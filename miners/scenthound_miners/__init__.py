"""Search: arrays in, rules out."""
