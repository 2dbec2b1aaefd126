"""Which columns hold labels, in whatever form, and which rows have each label."""
