"""How much room words need: the least that could do, and what is comfortable."""

from collections import Counter
from collections.abc import Collection
from itertools import pairwise
from math import ceil, sqrt

from formist.wordfind.hide.frame import AXES, Frame

COMFORTABLE_SHARE = 0.55  # of the cells, for the words' letters
SMALLEST_SIDE = 5


def comfortable_side(words: Collection[str], spare: int) -> int:
    cells = sum(map(len, words)) / COMFORTABLE_SHARE + spare
    return max(SMALLEST_SIDE, ceil(sqrt(cells)), max(map(len, words), default=0) + 1)


def plainly_too_small(frame: Frame, words: Collection[str], spare: int) -> bool:
    """Whether counting alone shows that no layout exists, however well the words cross."""
    axes = [axis for axis, back in AXES.items() if {axis, back} & set(frame.directions)]
    pairs = {frozenset(pair) for word in words for pair in pairwise(word)}
    if len(pairs) > sum(frame.starts([frame.open] * 2, axis).bit_count() for axis in axes):
        return True
    # A letter needs as many cells as any one word has of it, and enough to touch its neighbours.
    partners = Counter(letter for pair in pairs for letter in pair)
    cells = Counter({letter: ceil(n / (2 * len(axes))) for letter, n in partners.items()})
    for word in words:
        cells |= Counter(word)
    return cells.total() + spare > len(frame.cells)
