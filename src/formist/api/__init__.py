"""The public functions: they gather words and grids, and hand problems to the search."""
