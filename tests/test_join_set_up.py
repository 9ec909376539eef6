"""Building the join's tables for a very long list can be stopped part of the way."""

from array import array
from itertools import product

import pytest

from formist.effort import Effort, OutOfEffort
from formist.search.kernels.tries import Trie, Twins


def test_a_long_trie_looks_at_the_clock():
    spellings = b"".join(map(bytes, product(range(23), repeat=4)))
    arguments = spellings, 4, range(4), array("I", range(23**4)), bytes(23), None
    trie, effort = Trie(*arguments), Effort()
    effort.stop("a test")
    for build in (lambda: Trie(*arguments), lambda: Twins(trie, 3)):
        with effort.in_force(), pytest.raises(OutOfEffort):
            build()
