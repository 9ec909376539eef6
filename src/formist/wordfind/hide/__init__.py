"""Making a word-find puzzle, and editing it."""
