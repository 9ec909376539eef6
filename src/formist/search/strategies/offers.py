"""The most that each strategy can take. These stand apart, so that only one solver is imported."""

from formist.problem import Feature, Needs
from formist.search.core.coding import MAX_LETTERS

EVERYTHING = Needs(frozenset(Feature))
BACKTRACK = Needs(frozenset(Feature), slots=800)  # It recurses once for each slot.
QUEUE = Needs(frozenset({Feature.SHARED_SUBSTRINGS, Feature.NO_DUPES}))

_SHAPES_AND_BAGS = frozenset({Feature.ANY_LAYOUT, Feature.DIAGONALS, Feature.BAG})
JOIN = Needs(_SHAPES_AND_BAGS, letters=MAX_LETTERS, word_length=16, slots=64)
PROPAGATE = Needs(
    _SHAPES_AND_BAGS | {Feature.WILD_CELLS, Feature.SHARED_SUBSTRINGS, Feature.NO_DUPES},
    letters=MAX_LETTERS,
    word_length=32,
    slots=1024,
)
