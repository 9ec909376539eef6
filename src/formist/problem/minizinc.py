"""Writes a problem as a MiniZinc model that has the same solutions.

Letters and words are numbered from 1. A table ties each slot's word to the letters of its cells,
and the other rules are one predicate, since the rule on transposes may have to negate them.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import TypeVar

from formist.base.errors import InputError
from formist.base.files import FilePath, name_of
from formist.base.formats import suffix_of
from formist.base.messages import option
from formist.problem.domain import Domain
from formist.problem.exclusions import Exclusion, exclusions
from formist.problem.layout import Slot
from formist.problem.problem import Problem
from formist.wordlists.output_files import output_file

Item = TypeVar("Item")

LARGEST_TOTAL = 2**31 - 2  # Gecode and Chuffed hold no larger number.

# Debian's MiniZinc cannot include the whole of globals.mzn for its Gecode.
HEADER = """\
% A word grid, from Formist. `minizinc -a` lists its solutions, or ever better ones.
include "table.mzn";
include "alldifferent.mzn";
include "lex_lesseq.mzn";
"""


def save_model(
    problems: Sequence[Problem], path: FilePath, best: bool, preferred: Collection[str] | None
) -> None:
    """If `best`, the model maximizes the total score, and if `preferred`, those words' letters."""
    export = option("export")
    if suffix_of(path) != ".mzn":
        raise InputError(export + f" writes a MiniZinc model: end {name_of(path)} in .mzn")
    if len(problems) != 1:
        cause = "have several lengths: choose one with " + option("size", "-s")
        raise InputError(export + " writes one problem, and the words " + cause)
    if problems[0].rules.missing:
        raise InputError(export + " cannot express the near misses of " + option("missing"))
    text = "".join(_Model(problems[0]).parts(best, preferred))
    with output_file(path) as file:
        file.write(text.encode())


class _Model:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._layout, self._rules = problem, problem.layout, problem.rules
        self._letters = _numbered(sorted({*problem.alphabet, *"".join(self._layout.choices)}))
        self._words = _numbered(word for each in problem.distinct_domains for word in each.words)
        self._tables = _numbered(problem.distinct_domains)

    def parts(self, best: bool, preferred: Collection[str] | None) -> Iterator[str]:
        """The model comes first, and its long tables last."""
        yield HEADER
        yield from self._variables()
        if all(self._layout.choices) and all(domain.words for domain in self._tables):
            tables = [*map(self._table, self._tables)]
            yield from self._spelling()
            yield from self._other_rules(tables)
            yield from self._transposes()
            yield from self._goal(best, preferred, tables)
        else:
            tables = []
            yield "\n% Some slot has no word.\nconstraint false;\nsolve satisfy;\n"
        yield from self._output()
        yield from tables

    def _variables(self) -> Iterator[str]:
        letters = map(_string, map(self._problem.proxies.decode, self._letters))
        yield f"\narray[int] of string: letter = {_array(letters)};\n"
        yield f"set of int: CELL = 1..{len(self._layout.choices)};\n"
        yield f"set of int: SLOT = 1..{len(self._layout.slots)};\n"
        yield f"array[CELL] of var 1..{max(1, len(self._letters))}: cell;\n"
        yield f"array[SLOT] of var 1..{max(1, len(self._words))}: word;\n"

    def _spelling(self) -> Iterator[str]:
        yield "\n% Each slot spells a word of its list.\n"
        for number, (slot, domain) in enumerate(zip(self._layout.slots, self._problem.domains), 1):
            variables = _array([f"word[{number}]", *_cells(slot)])
            yield f"constraint table({variables}, words_{self._tables[domain]});\n"

    def _table(self, domain: Domain) -> str:
        decode, name = self._problem.proxies.decode, f"words_{self._tables[domain]}"
        rows = (
            f"  {self._words[word]}, {', '.join([str(self._letters[x]) for x in word])}"
            f"{' |' if at < len(domain.words) else ''}  % {decode(word)}\n"
            for at, word in enumerate(domain.words, 1)
        )
        about = "Each row is a word's number, and then its letters."
        return f"\n% {about}\narray[int, int] of int: {name} = [|\n{''.join(rows)}|];\n"

    def _other_rules(self, tables: list[str]) -> Iterator[str]:
        rules = [*self._fixed_cells(), *self._word_rules(), *self._bag()]
        for exclusion in exclusions(self._problem):
            rules += self._exclusion(exclusion, tables)
        yield "\n% The other rules, for any letters and words.\n"
        yield "predicate keeps_rules(array[CELL] of var int: c, array[SLOT] of var int: w) =\n  "
        yield " /\\\n  ".join(rules or ["true"]) + ";\nconstraint keeps_rules(cell, word);\n"

    def _fixed_cells(self) -> Iterator[str]:
        for cell, letters in enumerate(self._layout.choices, 1):
            if len(letters) < len(self._letters):
                yield f"c[{cell}] in {_set(map(self._letters.__getitem__, letters))}"

    def _word_rules(self) -> Iterator[str]:
        if self._rules.distinct:
            yield "alldifferent(w)"
        for number in (self._words.get(word, 0) for word in self._rules.required):
            yield f"exists(s in 1..{len(self._layout.lines)})(w[s] = {number})"

    def _bag(self) -> Iterator[str]:
        if (bag := self._rules.bag) is None:
            return
        printed = _array(
            f"c[{x + 1}]" for x in Counter(dict(enumerate(self._layout.weights))).elements()
        )
        if sum(bag.values()) != sum(self._layout.weights):
            yield "false"
        for letter, number in self._letters.items():
            yield f"sum(x in {printed})(bool2int(x = {number})) <= {bag.get(letter, 0)}"

    def _exclusion(self, exclusion: Exclusion, tables: list[str]) -> Iterator[str]:
        """A key that only one word has matters only if that word may be repeated."""
        name, keys = exclusion.name, [sorted(exclusion.keys(word)) for word in self._words]
        uses = Counter(key for own in keys for key in own)
        numbers = _numbered(key for key, n in uses.items() if n > 1 or not self._rules.distinct)
        rows = [[numbers[key] for key in own if key in numbers] for own in keys]
        if not (width := max(map(len, rows))):
            return
        body = " |\n  ".join(", ".join(map(str, row + [0] * (width - len(row)))) for row in rows)
        about = f"The {name}s of each word, by number. 0 is none."
        tables.append(f"\n% {about}\narray[int, int] of int: {name} = [|\n  {body}\n|];\n")
        for group in exclusion.groups:
            slots = _set(slot + 1 for slot in group)
            # Each 0 becomes a number of its own, since alldifferent_except_0 cannot be negated.
            key = f"{name}[w[s], k] - bool2int({name}[w[s], k] = 0) * (s * {width} + k)"
            yield f"alldifferent([{key} | s in {slots}, k in 1..{width}])"

    def _transposes(self) -> Iterator[str]:
        if not (mirror := self._rules.mirror):
            return
        yield "\n% Of two solutions that are transposes, the one that sorts first counts.\n"
        yield f"array[CELL] of var int: turned = {_array(_cells(mirror))};\n"
        if self._problem.transposable:
            yield "constraint lex_lesseq(cell, turned);\n"
            return
        images = (tuple(mirror[cell] for cell in slot) for slot in self._layout.slots)
        words = ",\n  ".join(map(self._word_in, images, self._problem.domains))
        yield f"array[SLOT] of var int: turned_word = [\n  {words}\n];  % 0 is no word.\n"
        is_solution = "forall(x in turned_word)(x > 0) /\\ keeps_rules(turned, turned_word)"
        yield f"constraint ({is_solution}) -> lex_lesseq(cell, turned);\n"

    def _word_in(self, cells: Slot, domain: Domain) -> str:
        """An expression for the word of a domain that some cells spell."""
        for number, own in enumerate(zip(self._layout.slots, self._problem.domains), 1):
            if own == (cells, domain):
                return f"word[{number}]"
        table = f"words_{self._tables[domain]}"
        same = " /\\ ".join(f"{x} = {table}[r, {at}]" for at, x in enumerate(_cells(cells), 2))
        return f"sum(r in 1..{len(domain.words)})({table}[r, 1] * bool2int({same}))"

    def _goal(
        self, best: bool, preferred: Collection[str] | None, tables: list[str]
    ) -> Iterator[str]:
        search = ":: int_search(word, dom_w_deg, indomain_min)"
        if not best and preferred is None:
            yield f"\nsolve {search} satisfy;\n"
            return
        problem, slots = self._problem, enumerate(zip(self._layout.slots, self._problem.domains), 1)
        points, unit = self._scores() if preferred is None else self._lengths(preferred)
        for domain, number in self._tables.items():
            row = _array(points[domain].get(word, 0) for word in self._words)
            tables.append(f"\narray[int] of int: points_{number} = {row};\n")
        shown = [(n, domain) for n, (slot, domain) in slots if max(slot) < problem.size]
        terms = _array(f"points_{self._tables[domain]}[word[{n}]]" for n, domain in shown)
        yield f"\n% A point is {unit}.\nvar int: total = sum({terms});\n"
        yield f"solve {search} maximize total;\n"

    def _lengths(self, preferred: Collection[str]) -> tuple[dict[Domain, dict[str, int]], str]:
        lengths = {word: len(word) for word in map(self._problem.proxies.encode, preferred)}
        return dict.fromkeys(self._tables, lengths), "a letter of a preferred word"

    def _scores(self) -> tuple[dict[Domain, dict[str, int]], str]:
        exact = {x: Decimal(repr(x)).normalize() for each in self._tables for x in set(each.scores)}
        places = max(0, *(-int(x.as_tuple().exponent) for x in exact.values()))
        points = {score: int(x.scaleb(places)) for score, x in exact.items()}
        if max(map(abs, points.values())) * len(self._layout.slots) > LARGEST_TOTAL:
            raise InputError(
                option("export") + " cannot express " + option("best") + " with these scores: "
                "they have too many digits for MiniZinc's solvers, so round them"
            )
        scored = {d: dict(zip(d.words, map(points.__getitem__, d.scores))) for d in self._tables}
        return scored, f"a score of {Decimal(1).scaleb(-places):f}"

    def _output(self) -> Iterator[str]:
        """MiniZinc leaves out a solution that prints as an earlier one did, as over `*` cells."""
        decode, rows = self._problem.proxies.decode, [*self._layout.rows]
        # No row has the letters of a rebus, but those are fixed.
        if unprinted := [x for x in range(self._problem.size) if not self._layout.weights[x]]:
            rows += [(*unprinted,)] * any(len(self._layout.choices[x]) > 1 for x in unprinted)
        yield "\nfunction string: at(int: c) = letter[fix(cell[c])];\noutput [\n"
        for row in rows:
            parts = (_string(decode(x)) if isinstance(x, str) else f"at({x + 1})" for x in row)
            yield f'  {", ".join(parts)}, "\\n",\n'
        yield "];\n"


def _numbered(items: Iterable[Item]) -> dict[Item, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items), 1)}


def _cells(cells: Iterable[int]) -> list[str]:
    return [f"cell[{cell + 1}]" for cell in cells]


def _array(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def _set(numbers: Iterable[int]) -> str:
    return "{" + ", ".join(map(str, numbers)) + "}"


def _string(text: str) -> str:
    """A backslash could start an expression, as in `\\(x)`."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
