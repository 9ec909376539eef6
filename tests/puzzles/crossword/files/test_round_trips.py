"""Every format gives a crossword back, or names what it cannot hold; and other programs agree."""

import json
from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import puz as puzpy
import pytest

from formist import Crossword, FormistWarning, Grid, InputError, Run, load_puzzle
from formist.puzzles.crossword.enumerating import as_printed
from formist.puzzles.crossword.files.reading import parse_crossword
from formist.text.styled import STYLES, as_markup, formatted_start, plain
from support.independent_reader import needs_reader, read_independently
from support.paths import INPUTS
from support.reader_rules_formats import SAMPLES, file_fault, written
from support.reader_rules_grids import heard
from support.reader_rules_jpz import content_of

FILES = INPUTS / "puzzle-files"
WHOLE, PLAIN = (".ipuz", ".jpz", ".xd"), (".puz", ".cfp", ".puz.txt")
TEXTS = ["Pet", "<b> & “it’s” —", "a ~ b", "2: {x}", 'Zoë\'s, "so"', "=1+1", "<Enter>"]
AWKWARD = ["a\\b", "{/x/}", "two\nlines", " edge ", "<DOWN>", "## Grid", "[no clue]", "N/A", "\x07"]
AWKWARD += ["line\u2028separator"]
MINI = Crossword.parse(["CAT", "ORE", "WEN"])


def random_crossword(seed, whole, texts=TEXTS, letters="ABCDEFÉ.##"):
    rng = Random(seed)
    width = rng.randint(4, 6)
    rows = ["".join(rng.choices(letters, k=width)) for _ in range(rng.randint(3, 5))]
    grid = Grid.parse(["ABCDEF"[:width], *rows])

    def some():
        return frozenset(
            rng.sample([p for p in grid.places() if grid[p] != "."], rng.randint(0, 2))
        )

    grid = replace(grid, bars_right=some(), bars_below=some()) if whole else grid
    slots = list(Crossword(grid).slots)
    clues = {name: rng.choice(texts) for name in slots if rng.random() < 0.9}
    rebus = {place: grid[place] + rng.choice(["NT", "1"]) for place in some()}
    crossword = Crossword(grid, *rng.choices(texts, k=4), clues, some(), rebus)
    if not whole:
        return crossword
    first, *rest = rng.sample(slots, min(3, len(slots)))
    runs = [Run(rng.choice(texts), frozenset(rng.sample(STYLES, rng.randint(0, 2)))) for _ in "123"]
    return replace(
        crossword,
        clues={x: clue for x, clue in clues.items() if x not in rest[:1]} | {first: plain(runs)},
        formatting={first: formatted_start(runs)},
        links={first: tuple(rest)},
        shading={place: rng.choice(["#DCDCDC", "#FF8800"]) for place in some()},
        given=some(),
    )


def through(crossword, suffix):
    return parse_crossword(written(crossword, suffix), "x" + suffix)


@pytest.mark.parametrize("suffix", WHOLE + PLAIN)
def test_a_crossword_comes_back_the_same_and_nothing_is_said(suffix):
    for seed in range(60):
        crossword = random_crossword(seed, suffix in WHOLE)
        assert content_of(through(crossword, suffix)) == content_of(crossword), seed


@pytest.mark.parametrize("suffix", WHOLE + PLAIN)
def test_whatever_does_not_come_back_is_named(suffix):
    for seed in range(60):
        crossword = random_crossword(seed, False, AWKWARD + TEXTS, "ABЖ.#")
        again, said = heard(through, crossword, suffix)
        credits = {
            x: getattr(crossword, x).strip() for x in ("title", "author", "copyright", "notes")
        }
        same = content_of(crossword), content_of(replace(crossword, **credits))
        assert said or content_of(again) in same, seed


@pytest.mark.parametrize("suffix", PLAIN)
def test_a_plain_format_gets_the_nearest_thing_and_a_warning(suffix):
    crossword = replace(
        MINI,
        clues={"1A": "23 cats"},
        formatting={"1A": (Run("2"), Run("3", frozenset({"sup"})))},
        links={"1A": ("2D",)},
        shading={(1, 1): "#FF0000"},
        given=frozenset({(0, 0)}),
    )
    again, said = heard(through, crossword, suffix)
    assert (again.clues, again.circles) == ({"1A": "2³ cats", "2D": "See 1 Across"}, {(1, 1)})
    assert all(x in said for x in ("shading", "linked clues (1A/2D", "formatting of clues (1A)"))
    assert (again.given == {(0, 0)}) == (suffix == ".puz") == ("given" not in said)
    with pytest.raises(InputError, match="cannot hold bars"):
        written(Crossword.parse(["CA|T", "ORE"]), suffix)


@pytest.mark.parametrize("suffix", [*PLAIN, ".xd"])
def test_a_british_grid_keeps_its_enumerations(suffix):
    clues = {"1A": "Feline summit", "3A": "Vigour", "1D": "Mug"}
    crossword = Crossword.parse(["CAT", "U#O", "PEP"])
    crossword = replace(crossword, clues=clues, enumerations={"3A": "1,2"}, links={"1A": ("2D",)})
    again = heard(through, crossword, suffix)[0]
    assert [again.clues[x] for x in crossword.slots] == [
        *("Feline summit (3,3)", "Vigour (1,2)", "Mug (3)", "See 1 Across")
    ]
    assert as_printed(crossword).clues["1A"] == again.clues["1A"]


def test_a_british_puz_has_the_lengths_of_clues_not_yet_written():
    crossword = replace(Crossword.parse(["CAT", "U#O", "PEP"]), enumerations={"3A": "1,2"})
    assert through(crossword, ".puz").clues == {
        "1A": "(3)",
        "3A": "(1,2)",
        "1D": "(3)",
        "2D": "(3)",
    }


@pytest.mark.parametrize("suffix", WHOLE)
def test_a_clue_that_ends_with_its_enumeration_twice_keeps_both(suffix):
    crossword = replace(MINI, clues={"1A": "Pet (3) (3)"}, enumerations={"1A": "3"})
    assert through(crossword, suffix) == crossword


def test_a_puz_with_curly_quotes_is_of_the_old_version():
    crossword = load_puzzle(FILES / "curly.ipuz")
    data = written(crossword, ".puz")
    assert puzpy.load(data).version == b"1.3"
    assert crossword.clues["1A"].encode("cp1252") in data
    assert parse_crossword(data, "x.puz") == crossword


@pytest.mark.parametrize("suffix", [".ipuz", ".jpz", *PLAIN])
def test_a_symbol_keeps_its_letter(suffix):
    crossword = replace(MINI, rebus={(0, 0): "*"})
    assert through(crossword, suffix) == crossword


@pytest.mark.parametrize(
    ("name", "links", "clue"),
    [
        ("linked-continued.ipuz", {"1A": ("4A",)}, "Mouser's find (3,3)"),
        ("linked-number-list.ipuz", {"1A": ("4A",)}, "Mouser's find (3,3)"),
        ("linked-stub-first.jpz", {"4A": ("1A",)}, "Find for a mouser"),
    ],
)
def test_linked_clues_are_read(name, links, clue):
    crossword = load_puzzle(FILES / name)
    assert (crossword.links, crossword.clues[next(iter(links))]) == (links, clue)


@pytest.mark.parametrize(
    "clue",
    [
        {"number": "1/2"},
        {"numbers": [1, 2]},
        {"number": 1, "label": "1, 2 Down"},
        {
            "number": 1,
            "cells": [[1, 1], [2, 1], [3, 1], [2, 1], [2, 2], [2, 3]],
            "answer": "cat are",
        },
    ],
)
def test_an_ipuz_has_many_ways_to_link(clue):
    document = json.loads(written(MINI, ".ipuz")) | {"clues": {"Across": [clue | {"clue": "Pet"}]}}
    assert parse_crossword(json.dumps(document).encode(), "x.ipuz").links == {"1A": ("2D",)}


def test_marks_and_formatting_are_read():
    assert load_puzzle(FILES / "shaded.ipuz").shading == {(1, 1): "#DCDCDC", (2, 2): "#DCDCDC"}
    assert load_puzzle(FILES / "shaded.jpz").shading == {(1, 1): "#DCDCDC"}
    assert load_puzzle(FILES / "given-letter.jpz").given_texts() == {(1, 1): "R"}
    assert load_puzzle(FILES / "barred-with-comma.ipuz").grid == MINI.grid
    assert as_markup(load_puzzle(FILES / "italics.ipuz").clue_runs("3D")) == "2<sup>3</sup> + 2"


@pytest.mark.parametrize("name", ["mini.xd", "mini.cfp", "mini-across-lite.txt"])
def test_a_format_is_known_by_its_content(name):
    crossword = parse_crossword((FILES / name).read_bytes(), "download")
    assert (crossword.grid, crossword.title, crossword.clues["1A"]) == (MINI.grid, "Mini", "Mouser")


@pytest.mark.parametrize("suffix", SAMPLES)
def test_the_samples_are_read_whole(suffix):
    crossword = parse_crossword(SAMPLES[suffix].encode(), "x" + suffix)
    assert [crossword.answer(x) for x in ("1A", "5A", "3D")] == ["CATEN", "WE", "TENE"]
    assert (crossword.circles, crossword.notes) == ({(0, 0)}, "Solve it twice")
    assert (crossword.author, crossword.clues["3D"]) == ("Zoë Smith", "Crowd")
    assert file_fault(SAMPLES[suffix].encode(), suffix) is None


def test_both_forms_of_xd_drop_the_spaces_that_end_a_line_of_notes():
    for text in "## Grid\n\nAB\nCD\n\n## Notes\n\nOne \nTwo", "AB\nCD\n\n\nOne \nTwo":
        assert parse_crossword(text.encode(), "a.xd").notes == "One\nTwo"


def test_stray_text_among_the_styles_of_xd_is_named():
    text = "## Grid\n\nAB\nCD\n\n## Design\n\nSolve it\n<style>O { background: circle }</style>"
    with pytest.warns(FormistWarning, match="'Solve it' among the styles"):
        parse_crossword(text.encode(), "a.xd")


def test_puzzmos_additions_to_xd_are_read():
    crossword = parse_crossword(SAMPLES[".xd"].encode(), "x.xd")
    assert (crossword.shading, crossword.given) == ({(1, 1): "#C0C0C0"}, {(2, 0)})
    assert as_markup(crossword.clue_runs("1A")) == "<i>Pets </i><i><b>and</b></i> more"
    assert (crossword.enumerations, crossword.clues["4A"]) == ({"1A": "2,3"}, "Mined\nrock")


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        (".xd", "title:", "editor: Al\ntitle:", "'editor'"),
        (".xd", "~ ORE", "~ ONE", "the answer 'ONE'"),
        (".xd", "A5.", "A9.", "no slot, or for one twice: '9A'"),
        (".xd", "## Notes", "## Hints", "the section 'Hints'"),
        (".xd", "W.#", "X.#", "given letters that are not"),
        (".cfp", '"false" num="5"', '"true" num="5"', "the theme"),
        (".cfp", ">0<", ">8<", "the circle at '8'"),
        (".cfp", "CA@", "CAT", "the rebus 'ten'"),
        (".puz.txt", "WE.", "WE:", "diagramless"),
        (".puz.txt", "MARK;", "MAKR;", "the rebus line"),
    ],
)
def test_what_is_not_kept_is_named(suffix, old, new, message):
    with pytest.warns(FormistWarning, match=message):
        parse_crossword(SAMPLES[suffix].replace(old, new).encode(), "x" + suffix)


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        (".xd", "\nORE\n", "\nOR\n", "row 2 of its grid has 2 cells"),
        (".xd", "\nORE\n", "\nO E\n", "a space between its cells"),
        (".xd", "## Grid", "## Notes", "no grid"),
        (".cfp", 'width="3"', 'width="4"', "its width"),
        (".cfp", "</GRID>", "", "not XML"),
        (".puz.txt", "    Net\n", "", "2 clues for 3 slots"),
        (".puz.txt", "3x3", "3x4", "it is 3x4, but has 9 cells"),
    ],
)
def test_a_damaged_file_is_refused(suffix, old, new, message):
    with pytest.raises(InputError, match=f"^x{suffix}: .*{message}"):
        parse_crossword(SAMPLES[suffix].replace(old, new).encode(), "x" + suffix)


@pytest.mark.parametrize(
    ("data", "name", "kind"),
    [
        ((FILES / "mini.exolve").read_bytes(), "x.txt", "Exolve"),
        (b"\xa5D\xef\x01\x06\0\0\0", "x", "Crossword Compiler"),
        (b"\0", "x.ccw", "Crossword Compiler"),
        (b"#QXW2v5 http://www.quinapalus.com\nGP 0 3 3 2 0 0\n", "x", "Qxw"),
        (written(MINI, ".csv"), "x.csv", "table of clues"),
    ],
)
def test_a_format_that_cannot_be_read_is_named(data, name, kind):
    with pytest.raises(InputError, match=kind):
        parse_crossword(data, name)


def fully_clued(seed):
    crossword = random_crossword(seed, False, TEXTS[:2], "ABCDE#")
    rebus = {p: text for p, text in crossword.rebus.items() if p not in crossword.circles}
    return replace(crossword, clues={x: f"Clue {x}" for x in crossword.slots}, rebus=rebus)


def test_puzpy_reads_across_lite_text():
    for crossword in map(fully_clued, range(20)):
        # The format's first tag ends in V2, but puzpy knows only v2.
        text = written(crossword, ".puz.txt").decode().replace("V2>", "v2>")
        seen, width = puzpy.from_text_format(text), crossword.grid.width
        assert seen.solution == "".join(crossword.grid.rows).replace("#", ".")
        numbering, rebus = seen.clue_numbering(), seen.rebus()
        assert [x["clue"] for x in numbering.across + numbering.down] == [*crossword.clues.values()]
        assert {divmod(at, width) for at in seen.markup().get_markup_squares()} == crossword.circles
        texts = {
            divmod(at, width): rebus.get_rebus_solution(at) for at in rebus.get_rebus_squares()
        }
        assert (texts, seen.title, seen.notes) == (
            crossword.rebus,
            crossword.title,
            crossword.notes,
        )


@needs_reader
def test_another_program_reads_xd():
    crosswords = [fully_clued(seed) for seed in range(20)]
    files = [written(crossword, ".xd") for crossword in crosswords]
    for crossword, seen in zip(crosswords, read_independently(".xd", files), strict=True):
        signs = dict(pair.split("=") for pair in seen["metadata"].get("rebus", "").split())
        cells = {(r, c): x for r, row in enumerate(seen["grid"]) for c, x in enumerate(row)}
        assert {p: signs.get(x, x.upper()) for p, x in cells.items()} == {
            place: crossword.text_at(place) for place in cells
        }
        assert {place for place, x in cells.items() if x.islower()} == crossword.circles
        assert [(x["clue"], x["answer"]) for x in seen["across"] + seen["down"]] == [
            (crossword.clues[name], crossword.answer(name)) for name in crossword.slots
        ]


def test_a_barred_xd_says_so_as_puzzmo_asks():
    lines = written(Crossword.parse(["CA|T", "ORE"]), ".xd").decode().splitlines()
    assert {"Form: barred", "a { bar-left: true }", "..a"} <= set(lines)


def test_a_cfp_is_laid_out_as_crossfires_are():
    crossword = parse_crossword(SAMPLES[".cfp"].encode(), "x.cfp")
    root = ElementTree.fromstring(written(crossword, ".cfp"))
    assert (root.find("GRID").text, root.find("CIRCLES").text) == ("\nCA1\nORE\nWE.\n", "0")
    assert root.find("REBUSES/REBUS").attrib == {"display": "T", "input": "1", "letters": "TEN"}
    last = root.findall("WORDS/WORD")[-1]
    assert (last.get("dir"), last.get("num"), last.text) == ("DOWN", "3", "Crowd")
