"""Looking at a rule, changing it, and taking it away."""
