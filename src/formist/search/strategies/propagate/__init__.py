"""The strategy `propagate`, which drives the compiled arc-consistency kernel."""
