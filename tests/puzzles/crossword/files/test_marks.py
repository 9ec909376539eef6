"""Bars, rebus cells and circles: in text, in files, in print and in fills."""

import json
import random
import re
from dataclasses import replace
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import ipuz as other_ipuz
import puz as other_puz
import pytest

import formist
from formist import Crossword, FormistWarning, Grid, InputError
from formist.puzzles.crossword.files import ipuz, ipuz_writing, puz
from formist.puzzles.crossword.files import text as crossword_text
from formist.search.strategies.registry import STRATEGIES

MARKED = Crossword(
    Grid(
        Grid.parse("CAT\nOA.\nW#.").cells, frozenset({(0, 1), (1, 1)}), frozenset({(1, 1), (0, 2)})
    ),
    circles=frozenset({(0, 0), (1, 1)}),
    rebus={(1, 1): "ANT"},
)
ROWS = ["(C)A|T-", "O({ANT})+.", "W#."]


def read(text):
    return crossword_text.parse(text, "grid")


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS),
        " ".join(ROWS),
        "(c) a | t-\no ({ant})|- .\nw # .",
        "(C),A|,T-|\r\nO,({ANT})+,.\r\nW-,#,?",
        "  A B C\n1 (C) A| T-\n2 O ({ANT})+ .\n3 W # .",
        "```\n(C)A|T-\nO({ANT})+.\nW#.\n```",
    ],
)
def test_marks_are_read_however_the_cells_are_parted(text):
    assert read(text) == MARKED


def test_marks_in_the_library():
    assert Crossword.parse(ROWS) == MARKED
    assert crossword_text.dump(MARKED).split() == ROWS
    assert Grid.parse(str(MARKED.grid)) == MARKED.grid
    assert MARKED.with_rows(["BAT", "OAK", "W#O"]).slots == MARKED.slots
    assert [MARKED.answer(name) for name in MARKED.slots] == ["CA", "OANT", "COW", "AANT", ".."]
    assert Crossword.parse(["([AE]){b}"]) == Crossword(Grid((("AE", "B"),)), circles={(0, 0)})
    with pytest.raises(InputError, match="only a crossword"):
        Grid.parse(ROWS)
    with pytest.raises(InputError, match="set of"):
        Grid(MARKED.grid.cells, "R")


@pytest.mark.parametrize("text", ["A|B\nC|D", "|A|B|\n|---|---|\n|C|D|", "|AB|\n|CD|", "AB|\nCD"])
def test_separators_and_frames_are_no_bars(text):
    assert read(text) == Crossword(Grid.parse("AB\nCD"))


def test_bars_between_all_the_cells_read_back():
    grid = Grid(Grid.parse("AB\nCD").cells, frozenset({(0, 0), (1, 0)}))
    assert read(str(grid)).grid == Grid.parse(str(grid)) == grid
    assert not Grid.parse("A|B\nC|D").is_barred


@pytest.mark.parametrize("first", ["CA-T", "ca-t", "CA-T|", "CA-.-"])
def test_a_first_row_with_a_dash_is_no_title(first):
    assert (0, 1) in read(f"{first}\n...\n...").grid.bars_below


@pytest.mark.parametrize("title", ["Hi-fi", "TIC-TAC", "HI-FI\n", "MY X-Y", "SO-SO (A)"])
def test_a_title_with_a_hyphen_is_no_row(title):
    with pytest.warns(FormistWarning, match="skipped the title"):
        assert read(f"{title}\n....\n....").grid == Grid.blank(2, 4)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("-..", "'-' is not a cell"),
        (". - .", "'-' is not a cell"),
        (".,-,.", "'-' is not a cell"),
        (".--", "'-' is not a cell"),
        (".-.", "- is a bar below"),
        ("(AB).", "not a circled cell"),
        ("(#)..", "not a circled cell"),
        ("(A..", r"'\(' is not a cell"),
        ("{}..", "not a rebus"),
        ("{...}..", "not a rebus"),
        ("{" + "A" * 101 + "}..", "not a rebus"),
        ("{A,B}..", "holds a separator"),
        ("|A|TH|", r"starts with \|"),
        (".|" * 32, "past the limit"),
    ],
)
def test_a_bad_mark_is_refused(row, message):
    with pytest.raises(InputError, match=message):
        read(f"...\n{row}\n...")


@pytest.mark.parametrize("text", ["A|BC\n(D)EF\n\nG|HI\n(J)KL", "A|BC (D)EF\nG|HI (J)KL"])
def test_several_marked_results_are_refused(text):
    with pytest.raises(InputError, match="holds 2 results"):
        read(text)


def test_marks_do_not_count_toward_the_size():
    rows = ["({ANT})-" * 31] * 31
    assert read("\n".join(rows)).grid.width == 31


def test_what_text_cannot_hold_is_named():
    for text, named in ("A,B", "the rebus 'A,B'"), ("7", "counts as C"):
        with pytest.warns(FormistWarning, match=named):
            crossword_text.dump(replace(MARKED, rebus={(0, 0): text}))


@pytest.mark.parametrize(
    "marks", [{"rebus": [[0, 0]]}, {"circles": [[2, 0]]}, {"bars_right": 1}, {"circles": [[1, 1]]}]
)
def test_bad_marks_in_json_are_refused(marks):
    with pytest.raises(InputError, match=f'grid: "{next(iter(marks))}"'):
        read(json.dumps({"rows": ["AB", "C#"], "score": 1, **marks}))


@pytest.mark.parametrize(
    "grid",
    [
        "A|BC\nDEF\nGHI",
        "ABC\nDE-F\nGHI",
        "(A)BC\nDEF\nGHI",
        ["ABC", "D-EF", "GHI"],
        ["{AB}BC", "DEF", "GHI"],
        MARKED.grid,
        '{"rows": ["AB", "CD"], "score": 1, "circles": [[0, 0]]}\n',
    ],
)
def test_other_puzzles_refuse_marks(grid):
    for use in (
        lambda: formist.word_squares(["abc"], grid=grid),
        lambda: formist.hide(["abc"], mask=grid),
    ):
        with pytest.raises(InputError, match=r"only .*a crossword"):
            use()
    with pytest.raises(InputError, match=r"only .*a crossword"):
        formist.find(grid, ["abc"])


def test_the_text_of_a_fill_reads_back(cli, saved):
    words = saved("ca\noant\ncow\naant\nox\n", "words.txt")
    out = cli("fill", saved("\n".join(ROWS)), "-w", words).out
    assert read(out) == MARKED.with_rows(["CAT", "OAO", "W#X"])


def test_another_reader_sees_the_marks_in_an_ipuz():
    beside_block = replace(MARKED.grid, bars_right=MARKED.grid.bars_right | {(2, 1)})
    crossword = replace(MARKED, grid=beside_block, clues={"3A": "Of ants", "4D": "Beast"})
    document = other_ipuz.read(ipuz_writing.dump(crossword).decode())
    circle = {"shapebg": "circle"}
    styles = [[x["style"] if type(x) is dict else x for x in row] for row in document["puzzle"]]
    assert styles == [
        [circle, {"barred": "R"}, {"barred": "B"}],
        [3, circle | {"barred": "RB"}, 4],
        [0, "#", {"barred": "L"}],
    ]
    assert document["solution"][1] == ["O", "ANT", 0]
    assert document["clues"]["Down"][-1] == [4, "Beast"]
    assert ipuz.parse(ipuz_writing.dump(crossword).decode(), "x") == crossword


def test_bars_are_read_from_any_side_and_style():
    document = {
        "kind": ["http://ipuz.org/crossword#1"],
        "dimensions": {"width": 3, "height": 2},
        "styles": {"left": {"barred": "L"}},
        "puzzle": [[{"cell": 5, "style": {"barred": "TL"}}, 6, {"style": "left"}], [7, 0, 0]],
        "solution": [["A", "B", "C"], ["D", "E", {"value": "F", "style": {"barred": "TRB"}}]],
        "clues": {"Across": [{"number": 7, "clue": "Row", "enumeration": "1,2"}]},
    }
    with pytest.warns(FormistWarning, match="its own numbering"):
        crossword = ipuz.parse(json.dumps(document), "x")
    assert str(crossword.grid) == "AB|C-\nDEF"
    assert (crossword.clues, crossword.enumerations) == ({"3A": "Row"}, {"3A": "1,2"})


def test_puz_holds_every_mark_but_bars(saved):
    other = other_puz.load(puz.dump(read("(A){ANT}\nCD")))
    assert other.markup().get_markup_squares() == [0]
    assert other.rebus().get_rebus_solution(1) == "ANT"
    path = saved("kept", "old.puz")
    with pytest.raises(InputError, match=r"cannot hold bars: write \.ipuz"):
        formist.save_puzzle(MARKED, path)
    assert Path(path).read_text() == "kept"


@pytest.mark.parametrize("subject", [MARKED, MARKED.grid])
def test_bars_are_drawn_between_their_cells(subject):
    root = ElementTree.fromstring(subject._repr_svg_())
    cells = root.findall("{*}rect[@x]")
    side = float(cells[0].get("width"))
    xs, ys = (sorted({float(c.get(key)) + n for c in cells for n in (0, side)}) for key in "xy")
    thick = [[float(x.get(k)) for k in ("x1", "y1", "x2", "y2")] for x in root.findall("{*}line")]
    ends = {(xs.index(a), ys.index(b), xs.index(c), ys.index(d)) for a, b, c, d in thick}
    assert ends == {(2, 0, 2, 1), (2, 1, 2, 2), (1, 2, 2, 2), (2, 1, 3, 1)}


def entries_of(cells):
    """The entries in rows of (letters, bar), found by splitting text."""
    lines = [[text + " " * (bar in ("|", "+")) for text, bar in row] for row in cells]
    lines += [[text + " " * (bar in ("-", "+")) for text, bar in row] for row in zip(*cells)]
    runs = (run for line in lines for run in re.split("[ #]", ",".join(line)))
    return [run.replace(",", "") for run in runs if "," in run.strip(",")]


def filled(cells, letters):
    rest = iter(letters)
    return [[(next(rest) if text == "." else text, bar) for text, bar in row] for row in cells]


@pytest.mark.parametrize("strategy", [*STRATEGIES, "auto"])
def test_marked_fills_equal_brute_force(strategy):
    rng, compared, found = random.Random(1), 0, 0
    for _ in range(30):
        texts, bars = [*"." * 8, "#", "A", "AB", "BBA"], [*[""] * 7, "|", "-", "+"]
        width = rng.choice([3, 3, 4])
        cells = [[(rng.choice(texts), rng.choice(bars)) for _ in range(width)] for _ in range(3)]
        rows = ["".join((t if len(t) < 2 else f"{{{t}}}") + bar for t, bar in row) for row in cells]
        every = ("".join(word) for size in range(2, 8) for word in product("AB", repeat=size))
        words = {word for word in every if rng.random() < 0.8}
        repeats = rng.random() < 0.5
        try:
            search = formist.fill(
                "\n".join(rows), words, all=True, allow_repeats=repeats, strategy=strategy, jobs=1
            )
        except InputError as error:
            assert "lies in no word" in str(error) or strategy in str(error)
            continue
        if strategy != "auto" and STRATEGIES[strategy].refusal(search.problems[0]):
            continue
        words |= {entry for entry in entries_of(cells) if "." not in entry}
        expected = []
        for letters in product("AB", repeat="".join(rows).count(".")):
            whole = filled(cells, letters)
            used = entries_of(whole)
            if words.issuperset(used) and (repeats or len(set(used)) == len(used)):
                shown = tuple("".join(text[0] for text, _ in row) for row in whole)
                expected.append((shown, sorted(used)))
        assert sorted((fill.rows, sorted(fill.words)) for fill in search) == sorted(expected), rows
        compared, found = compared + 1, found + bool(expected)
    plain = formist.fill(["..", ".."], ["AB"]).problems[0]
    if strategy == "auto" or not STRATEGIES[strategy].refusal(plain):
        assert compared > 15 and found > 7
