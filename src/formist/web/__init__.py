"""The editors that `formist serve` shows. docs/routes.md lists the routes and their limits."""
