"""The unions of rules around a combination: the next rule, and the Pareto front."""
