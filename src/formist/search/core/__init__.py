"""What all strategies share: their interface, the prefilter and the cut into units."""
