"""Gives fills that share as few words as it can manage."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from formist.search.core.cases import case_of
from formist.search.running.refining import RefiningJob
from formist.search.strategies.propagate.variety import Variety


class VaryingJob(RefiningJob):
    def _refined(self) -> Iterator[str]:
        problem = self.problem
        if not (letters := self._first_fill(problem)):
            return
        yield letters
        with self._effort.setting_up():
            variety = Variety(problem, case_of(problem, letters), self._effort)
        while letters:
            variety.note(letters)
            # A hard grid needs all that an ordinary search has, and gets variety from a new seed.
            reseeded = replace(problem, seed=(problem.seed or 0) ^ len(variety.seen))
            letters = variety.fresh_fill() or self._first_fill(reseeded)
            if not letters or letters in variety.seen:
                break
            yield letters
        # New fills have become scarce, so the rest are simply listed.
        with closing(self._fills(problem)) as fills:
            yield from (letters for letters in fills if letters not in variety.seen)
