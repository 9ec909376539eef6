"""How solutions are found: one file a strategy, and what they share."""
