"""The editors that `formist serve` shows. docs/serve.md lists the routes and their limits."""
