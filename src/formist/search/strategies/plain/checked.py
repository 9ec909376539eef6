"""Runs a user's own strategy, and trusts nothing that it gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from formist.base.effort import Effort, OutOfEffort
from formist.base.errors import FormistError, WrongResult, quoted
from formist.base.results import GAVE_UP
from formist.problem import Problem, spell
from formist.search.core.strategy import Goal, Solver, Unit
from formist.search.strategies.plain.own import own_traceback
from formist.search.strategies.plain.solver import PlainSearch, PlainSolver


class CheckedSolver(PlainSolver):
    """Checks each result as it comes. At the end of a unit, a trusted solver looks for others."""

    def __init__(
        self,
        name: str,
        search: PlainSearch,
        trusted: Callable[[Problem, Goal, Effort], Solver],
        problem: Problem,
        goal: Goal,
        effort: Effort,
    ) -> None:
        super().__init__(search, problem, goal, effort)
        self._name, self._trusted = name, trusted

    def fills(self, unit: Unit) -> Iterator[str]:
        found = set()
        for letters in super().fills(unit):
            found.add(letters)
            yield letters
        with self.effort.unmeasured():
            with self.effort.in_force():
                trusted = self._trusted(self.problem, Goal(divided=True, rival_work=0), self.effort)
            for batch in trusted.fills(unit):
                if missed := set(self.problem.split(batch)) - found:
                    if self.goal.limit:  # A search for a few need not be complete.
                        self.effort.stop(GAVE_UP)
                        raise OutOfEffort
                    rows = " ".join(self.problem.fill(min(missed)).rows)
                    raise self._fault(f"missed a solution, {rows}")

    def _solutions(self, unit: Unit) -> Iterable[Sequence[str]]:
        problem = self.problem.with_choices(unit.choices)
        results = self._blaming(self._search, problem, self.effort)
        return self._checked(problem, self._blaming(iter, results))

    def _blaming(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return function(*arguments)
        except OutOfEffort:
            raise
        except (Exception, SystemExit) as error:
            cause = own_traceback(error)
            raise FormistError(f"the strategy {self._name} failed:\n{cause}") from error

    def _checked(self, problem: Problem, results: Iterator[object]) -> Iterator[Sequence[str]]:
        seen = set()
        while (result := self._blaming(next, results, results)) is not results:
            is_sequence = isinstance(result, list | tuple) and len(result) == len(problem.slots)
            if not (is_sequence and all(isinstance(word, str) for word in result)):
                wanted = f"a list of {len(problem.slots)} words, one for each slot"
                raise self._fault(f"gave {quoted(repr(result))}, and not {wanted}")
            words = tuple(result)
            if wrong := "it was given before" if words in seen else _wrong(problem, words):
                raise self._fault(f"gave {' '.join(words)}, but {wrong}")
            seen.add(words)
            yield words

    def _fault(self, what: str) -> WrongResult:
        what = self.problem.proxies.decode(what)
        return WrongResult(f"the strategy {self._name} is at fault: it {what}")


def _wrong(problem: Problem, words: Sequence[str]) -> str | None:
    """What is wrong with a result. Formist applies the rules that are not tested here itself."""
    letters = [""] * len(problem.layout.choices)
    for slot, word in zip(problem.slots, words):
        if word not in problem.lexicon or len(word) != len(slot):
            return f"{word} is not a word of {len(slot)} letters"
        for cell, letter in zip(slot, word):
            letters[cell] = letter
    for slot, word in zip(problem.slots, words):
        if spell(slot, letters) != word:
            return f"{word} does not agree with the words that cross it"
        if any(letters[cell] not in problem.layout.choices[cell] for cell in slot):
            return f"{word} does not fit the letters that its cells allow"
        if problem.rules.distinct and words.count(word) > 1:
            return f"{word} is used twice"
    return None
