"""The Monte Carlo tree search of Bosc (2017), with each of its policies."""
