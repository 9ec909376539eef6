"""The strategy `cpsat`, which gives the problem to the CP-SAT solver of OR-Tools."""
