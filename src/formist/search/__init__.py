"""How solutions are found: the strategies, what they share, and what runs them."""
