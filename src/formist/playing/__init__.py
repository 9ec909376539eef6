"""A puzzle as one HTML file that plays offline. Each kind of puzzle describes itself to it."""
