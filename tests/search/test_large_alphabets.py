"""Past 64 letters the kernels search by digits, and must give just what letters give.

FORMIST_SHAPES sets how many odd problems are tried.
"""

import os
import random
from collections import Counter
from contextlib import nullcontext
from fractions import Fraction
from functools import cache, partial

import pytest

import formist
from formist.problem import Domain, Layout, Problem, Rules
from formist.problem.validation import validated
from formist.puzzles.crossword.editing import Adviser
from formist.search.core import digit_solver
from formist.search.running import checkpoint
from formist.search.running.options import Options
from formist.search.strategies.registry import STRATEGIES
from support import brute, large_alphabets, random_problems
from support.brute import CLASSIC
from support.clocks import slow_the_clock
from support.large_alphabets import fillings, letters, spread_words, zipf_words
from support.random_problems import spelled
from support.small_as_large import as_if_large

PROBLEMS = int(os.environ.get("FORMIST_SHAPES", 120)) // 8
KERNELS = ["join", "propagate"]
kernels = pytest.mark.parametrize("strategy", KERNELS)


def problem_of(*, kind, choices, slots, across, down, rows, words, lexicon, seed, **rules):
    by_length = {length: Domain(length, some, lexicon) for length, some in words.items()}
    domains = [by_length[len(slot)] for slot in slots]
    return Problem(kind, Layout(choices, slots, across, down, rows), domains, Rules(**rules), seed)


@cache
def odd_problem(seed):
    fields = large_alphabets.random_fields(random.Random(seed))
    return fields, random_problems.problem_solutions(fillings, **fields)


def solutions(problem, **options):
    search = formist.Search([problem], Options(**options))
    return [letters for batch in search.batches() for letters in batch.solutions()]


@pytest.mark.parametrize("strategy", [*STRATEGIES, "auto"])
def test_odd_problems(strategy, monkeypatch):
    solved, compiled = 0, strategy in [*KERNELS, "auto"]
    for seed in range(PROBLEMS):
        (fields, expected), rng = odd_problem(seed), random.Random(f"{strategy} {seed}")
        problem = validated(problem_of(**fields))
        if strategy != "auto" and STRATEGIES[strategy].refusal(problem):
            assert strategy in ("queue", "join"), seed
            continue
        if strategy == "csp" and len(problem.alphabet) > 130:  # It compares every two words.
            continue
        monkeypatch.setenv("FORMIST_VECTORS", ["256", "128", "0"][seed % 3])
        how = {"strategy": strategy, "jobs": rng.randint(1, 2), "prefilter": rng.random() < 0.5}
        with as_if_large(5e4) if rng.random() < 0.5 else nullcontext():
            assert sorted(solutions(problem, **how)) == expected, seed
            solved += bool(expected)
            if not compiled:
                continue
            assert formist.Search([problem], Options(**how)).count() == len(expected), seed
            assert solutions(problem, alphabetical=True, **how) == expected, seed
            best, few = solutions(problem, best=3, **how), solutions(problem, limit=4, **how)
        scores, shown = fields["lexicon"], problem.shown_slots
        totals = {x: sum(Fraction(scores[spelled(slot, x)]) for slot in shown) for x in expected}
        assert best == sorted(expected, key=lambda x: -totals[x])[:3], seed
        assert len(set(few) & set(expected)) == min(4, len(expected)), seed
    assert strategy == "queue" or solved > PROBLEMS / 10


DOUBLE = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8)]
CORNERS = ["..#", "...", "#.."]
CORNER_SLOTS = [(0, 1), (2, 3, 4), (5, 6), (0, 2), (1, 3, 5), (4, 6)]


@cache
def word_list(size=130, pairs=25, triples=110):
    return zipf_words(random.Random(size), size, {2: pairs, 3: triples})


def every_fill(slots, words, choices=()):
    """The words of each fill that repeats none, in the alphabetical order of the grids."""
    lists = [[word for word in words if len(word) == len(slot)] for slot in slots]
    found = (
        tuple(spelled(slot, x) for slot in slots) for x in fillings(slots, lists, dict(choices))
    )
    return sorted(fill for fill in found if len(set(fill)) == len(fill))


@cache
def doubles():
    return [fill for fill in every_fill(DOUBLE, word_list()) if fill[:3] < fill[3:]]


@cache
def corner_fills():
    return every_fill(CORNER_SLOTS, word_list())


def words_of(search):
    return [fill.words for fill in search]


@kernels
@pytest.mark.parametrize("width", ["256", "128", "0"])
def test_double_squares(strategy, width, monkeypatch):
    monkeypatch.setenv("FORMIST_VECTORS", width)
    words, expected = word_list(), doubles()
    assert len(expected) > 20
    search = partial(formist.search_squares, size=3, double=True, strategy=strategy, jobs=2)
    best = sorted(expected, key=lambda fill: -sum(map(words.get, fill)))[:5]
    with as_if_large(1e5):
        assert words_of(search(list(words))) == expected
        assert sorted(words_of(search(words, seed=1))) == expected
        assert search(words).count() == len(expected)
        assert words_of(search(words, best=5)) == best
        wanted = expected[0][4]
        found = sorted(words_of(search(words, containing=[wanted])))
        assert found == [fill for fill in expected if wanted in fill]


@pytest.mark.parametrize(("size", "longest"), [(4000, 16), (20_000, 10)])
def test_the_longest_words(size, longest):
    rng, alphabet = random.Random(size), letters(size)

    def search(length):
        cells = {(i, j): rng.choice(alphabet) for i in range(length) for j in range(i + 1)}
        rows = tuple(
            "".join(cells[max(i, j), min(i, j)] for j in range(length)) for i in range(length)
        )
        return rows, formist.search_squares([*rows, *spread_words(rng, alphabet, length)], jobs=1)

    rows, found = search(longest)
    assert ([fill.rows for fill in found], found.stats.strategy) == ([rows], "propagate")
    rows, found = search(longest + 1)
    reason = f"plain Python.* more than {longest} letters from an alphabet of {size:,}$"
    with pytest.warns(formist.FormistWarning, match=reason):
        assert [fill.rows for fill in found] == [rows]


def test_a_cube():
    search = partial(formist.search_squares, word_list(), size=3, cube=True)
    found = list(search(strategy="join"))
    assert found
    assert sorted(found) == sorted(search(strategy="backtrack"))


def test_letters_that_the_prefilter_drops_need_no_digits(monkeypatch):
    monkeypatch.delattr(digit_solver, "DigitSolver")
    words = [*CLASSIC, *(f"{letter}QQQ" for letter in letters(100))]
    assert [formist.search_squares(words, strategy=name).count() for name in KERNELS] == [2, 2]


@pytest.mark.parametrize("size", [130, 700])
def test_the_prefilter_keeps_every_fill(size):
    rng = random.Random(size)
    words = {word: 50 for word in word_list(size, 300, 600) if rng.random() < 0.5}
    search = formist.fill(CORNERS, words, all=True)
    assert sorted(words_of(search)) == every_fill(CORNER_SLOTS, words) != []
    assert search.stats.kept < search.stats.words


@kernels
def test_a_bag_of_more_than_64_letters(strategy):
    """Of the three last rows, two use the bag up. The third only has the same digits."""
    alphabet = letters(256)
    slots = [tuple(range(8 * row, 8 * row + 8)) for row in range(9)]
    rows = [alphabet[start : start + 8] for start in range(16, 80, 8)]
    rows += [alphabet[x] + alphabet[y] + alphabet[90:96] for x, y in [(4, 9), (9, 4), (5, 8)]]
    words = rows + spread_words(random.Random(0), alphabet, 8)
    lexicon = formist.Lexicon(words)
    choices = (*"".join(rows[:8]), *[alphabet] * 8)
    layout = Layout(choices, tuple(slots), 9, 0, tuple(slots))
    bag = Counter("".join(rows[:9]))
    problem = Problem("rows", layout, Domain.for_slots([8] * 9, [lexicon] * 9), Rules(bag=bag))
    expected = ["".join([*rows[:8], last]) for last in rows[8:10]]
    how = {"strategy": strategy, "prefilter": False}
    assert sorted(solutions(problem, **how)) == solutions(problem, best=3, **how) == expected
    assert sorted(solutions(problem, varied=True, limit=3, **how)) == expected
    assert formist.Search([problem], Options(**how)).count() == 2


@pytest.mark.parametrize("width", ["256", "128", "0"])
def test_a_shared_run_starts_at_a_letter(width, monkeypatch):
    monkeypatch.setenv("FORMIST_VECTORS", width)
    alphabet = letters(4096)  # Each letter's digits are then those of its number.

    def word(*digits):
        return "".join(alphabet[64 * high + low] for high, low in zip(digits[::2], digits[1::2]))

    typed, shifted, sharing = word(1, 2, 3, 4, 5, 6), word(2, 3, 4, 5, 9, 9), word(3, 4, 5, 6, 9, 9)
    words = [shifted, sharing, *spread_words(random.Random(0), alphabet, 3)]
    grid = [typed + "#..."]
    found = words_of(formist.fill(grid, words, all=True, max_shared_substring=1, prefilter=False))
    assert (typed, shifted) in found
    assert (typed, sharing) not in found


def test_dupes():
    alphabet = letters(100)
    words = ["CAT", "CATS", "DOGS", *spread_words(random.Random(0), alphabet, 4)]
    search = formist.fill(["CAT#...."], words, all=True, no_dupes=True)
    assert {last for _, last in words_of(search)} == set(words[2:])


def test_polish_and_variety(monkeypatch):
    slow_the_clock(monkeypatch)
    words, fills = word_list(), corner_fills()

    def worth(fill):
        return min(map(words.get, fill)), sum(map(words.get, fill))

    search = formist.fill(CORNERS, words, polish=30)
    (polished,) = words_of(search)
    assert polished in fills
    assert worth(polished) == max(map(worth, fills))
    assert search.polishing.floor_proved and search.polishing.mean_proved
    words = word_list(130, 200, 400)
    varied = words_of(formist.fill(CORNERS, words, varied=True, limit=3))
    assert set(varied) <= set(every_fill(CORNER_SLOTS, words))
    assert len(set().union(*varied)) == 18


@pytest.mark.parametrize("limit", [None, 3])
def test_a_fill_with_a_required_word(limit):
    wanted = corner_fills()[0][1]
    expected = [fill for fill in corner_fills() if wanted in fill]
    search = formist.fill(CORNERS, word_list(), containing=[wanted], limit=limit, all=not limit)
    found = words_of(search)
    assert set(found) <= set(expected)
    assert len(set(found)) == len(found) == min(len(expected), limit or len(expected))


@kernels
def test_an_estimate(strategy):
    search = formist.fill(CORNERS, word_list(), all=True, strategy=strategy)
    assert search.estimate().results.expected == pytest.approx(len(corner_fills()), rel=0.3)


@pytest.mark.parametrize("prefilter", [True, False])
def test_a_checkpoint_holds_letters_and_not_digits(prefilter, tmp_path, monkeypatch):
    """Each run has another strategy and, with other letters left, other digits."""
    words = word_list() | {f"{x}{x}{y}": 50 for x, y in zip(letters(400)[200:], letters(200)[130:])}
    record, searches = checkpoint.SavedJob.record, []

    def record_and_stop(saved, items, frontier):
        record(saved, items, frontier)
        if frontier.done == 5:
            searches[0].stop()

    monkeypatch.setattr(checkpoint.SavedJob, "record", record_and_stop)
    start = partial(formist.search_squares, words, double=True, size=3, jobs=1)
    with as_if_large(1e5):
        for strategy, filtering in zip(KERNELS, [prefilter, not prefilter]):
            searches.append(
                start(checkpoint=tmp_path / "c", strategy=strategy, prefilter=filtering)
            )
            found = words_of(searches[-1])
    assert [search.status for search in searches] == ["stopped", "finished"]
    assert sorted(found) == doubles()


def consistent_words(slots, words, choices):
    left = [[w for w in words if len(w) == len(slot)] for slot in slots]
    allowed = {cell: set(choices.get(cell, "".join(words))) for slot in slots for cell in slot}
    while True:
        before = list(map(len, left))
        for slot, some in zip(slots, left):
            some[:] = [w for w in some if all(x in allowed[cell] for cell, x in zip(slot, w))]
            for position, cell in enumerate(slot):
                allowed[cell] &= {word[position] for word in some}
        if before == list(map(len, left)) and not any(
            w[at] not in allowed[cell]
            for slot, some in zip(slots, left)
            for w in some
            for at, cell in enumerate(slot)
        ):
            return left


SYLLABLES = [c + v for c in "कखगघचछजझटठडढणतथदधनपफबभमयरल" for v in ["", "ा", "ि", "ी", "ु"]]


@pytest.mark.parametrize("spellings", [letters(130), SYLLABLES], ids=["hanzi", "syllables"])
@pytest.mark.parametrize("choice", [1, 9])
def test_candidates_and_live_advice_agree_letter_by_letter(spellings, choice):
    table = dict(zip(map(ord, letters(130)), spellings))
    words = dict.fromkeys(list(word_list(130, 200, 400))[::2], 50)
    fills = every_fill(CORNER_SLOTS, words)
    given = fills[0][0][0] + letters(130)[::15][: choice - 1]
    expected = consistent_words(CORNER_SLOTS, words, {0: given})
    cell = " ".join(given).translate(table)
    rows = [f"[{cell}] . #" if choice > 1 else f"{cell} . #", ". . .", "# . ."]
    lexicon = formist.Lexicon(word.translate(table) for word in words)
    search = formist.fill(rows, lexicon)
    for slot, some in zip(search.crossword.slots, expected):
        spelt = {word.translate(table) for word in some}
        assert set(search.candidates(slot)) == spelt != set()
        assert set(Adviser(search.crossword, lexicon).suggestions(slot, 1000).words) == spelt
    proofs = dict(Adviser(search.crossword, lexicon).proofs(slot, 1000))
    used = {fill.words[-1] for fill in formist.fill(rows, lexicon, all=True)}
    assert proofs == {word: word in used for word in spelt}


def test_obstacles():
    a, b, c, d = (alphabet := letters(100))[:4]
    words = [a + b, c + d, *(x * 3 for x in alphabet)]
    search = formist.fill([f"{a}.#...", "#.####"], words)
    assert list(search) == []
    for found in search.obstacles(), Adviser(search.crossword, formist.Lexicon(words)).obstacles(0):
        assert [obstacle.slots for obstacle in found] == [("1A", "2D")]


@pytest.mark.parametrize("size", [130, 4200])
def test_design(size):
    words = zipf_words(random.Random(size), size, dict.fromkeys(range(3, 8), 3000))
    theme = next(word for word in words if len(word) == 7)
    search = formist.design([theme], words, size=7, style="british", limit=2, varied=True, seed=1)
    designs = list(search)
    assert len({design.rows for design in designs}) == 2
    for design in designs:
        entries = brute.runs(design.rows) + brute.runs(brute.transpose(design.rows))
        assert theme in entries
        assert sorted(set(entries) & set(words)) == sorted(entries)


def test_design_says_which_words_are_too_long():
    words = zipf_words(random.Random(0), 4200, dict.fromkeys(range(3, 12), 1500))
    with pytest.warns(formist.FormistWarning, match="leaves out words of more than 10 letters"):
        design = next(formist.design(words=words, size=11, style="british", seed=1))
    assert set(design.words) <= set(words)
    with pytest.raises(formist.InputError, match="does not take words of more than 10 letters"):
        formist.design([max(words, key=len)], words, size=11, style="british")


def test_a_slot_alone_keeps_to_its_choices():
    """The crossing slot has no word with a stray letter, but it is left out here."""
    alphabet = letters(4096)
    chosen, stray = alphabet[1] + alphabet[66], alphabet[2]
    words = [x * 3 for x in alphabet if x != stray] + [stray * 2, alphabet[5] * 2]
    search = formist.fill([f"[{chosen}].", ".#", ".#"], words)
    assert [obstacle.slots for obstacle in search.obstacles()] == [("1A",)]
