"""The strategies, and the registry that names them."""
