"""Reads and writes files. Each format has its own module, and `table` lists them."""
