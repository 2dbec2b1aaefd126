"""Expert-guided subgroup discovery."""
