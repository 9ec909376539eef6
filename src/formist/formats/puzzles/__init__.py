"""Readers and writers of grids and puzzle files."""
