"""Runs strategies on one problem, on equal terms."""
