"""Candidates at the pace of typing.

Indexing a list for a grid takes far longer than propagating, and a typed letter changes nothing
in the index. So the last index is used again for as long as the slots and the words are the same.
"""

from copy import copy
from functools import cached_property

from formist import Lexicon, Problem
from formist.search.strategies.propagate.diagnosis import Diagnosis
from formist.search.strategies.propagate.model import Model, refusal

_last: list[tuple[Lexicon, Model]] = []  # at most one


class QuickDiagnosis(Diagnosis):
    def __init__(self, problem: Problem, source: Lexicon) -> None:
        """`source` is the problem's lexicon before the typed entries joined it."""
        super().__init__(problem)
        self._source = source

    @cached_property
    def _model(self) -> Model | None:
        problem = self._problem
        if refusal(problem):
            return None
        for source, model in _last[:]:
            if source is self._source and _indexed(model.problem) == _indexed(problem):
                model = copy(model)  # another thread may be using it
                model.problem = problem
                model.typed = [slot in problem.typed for slot in problem.slots]
                return model
        _last[:] = [(self._source, model := Model(problem))]
        return model


def _indexed(problem: Problem) -> tuple[object, ...]:
    return problem.slots, problem.alphabet, problem.words
