"""Runs a strategy: on threads or a cluster, with a checkpoint or as an estimate."""
