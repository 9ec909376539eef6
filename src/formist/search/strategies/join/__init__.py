"""The strategy `join`, which plans an order of slots for the compiled join kernel."""
