"""The strategies in plain Python, each written as one generator."""
