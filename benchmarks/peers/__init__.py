"""Scenthound beside other subgroup discovery programs, on one core and in one run."""
