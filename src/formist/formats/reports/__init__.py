"""Results written as text, lines, JSON or charts."""
