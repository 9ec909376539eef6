"""Readers of word lists."""
