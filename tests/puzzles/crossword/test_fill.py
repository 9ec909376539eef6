import json
from pathlib import Path

import pytest

import formist
from formist.problem.checker import faults
from formist.search.strategies.registry import STRATEGIES
from support.clocks import count_looks
from support.paths import EXAMPLES

WORDS = {"cat": 60, "ore": 50, "web": 70, "cow": 80, "are": 90, "teb": 10}
LIST = "".join(f"{word};{score}\n" for word, score in WORDS.items())


@pytest.fixture(scope="module")
def crossword():
    return formist.load_lexicon("crossword")


@pytest.fixture
def small(saved):
    return saved("ca.\n...\n...\n", "grid.txt"), "-w", saved(LIST)


@pytest.mark.parametrize("name", ["mini", "american", "british"])
def test_the_examples_fill_with_familiar_words(crossword, name):
    search = formist.fill(EXAMPLES / f"{name}.txt", crossword)
    (found,) = search
    assert faults(search.problems[0], found) == []
    assert sum(crossword[word] >= 50 for word in found.words) >= 0.7 * len(found.words)


def test_seeds_differ_and_repeat(crossword):
    fills = [next(formist.fill(EXAMPLES / "american.txt", crossword, seed=s)) for s in (1, 2, 1)]
    assert fills[0] == fills[2] != fills[1]


def test_the_largest_grid(crossword):
    rows = ["#" * 31 if row % 4 == 3 else "#".join(["..."] * 8) for row in range(31)]
    search = formist.fill(rows, crossword)
    assert faults(search.problems[0], next(search)) == []


def test_units_on_real_words_agree_with_the_join(crossword):
    grid, options = ["#B...", "..A..", ".....", "....#"], {"min_score": 55, "jobs": 2}
    counts = [
        formist.fill(grid, crossword, strategy=name, **options).count()
        for name in ("join", "propagate")
    ]
    assert counts[0] == counts[1] > 50


def test_best_prints_what_it_has_when_time_is_up(cli, monkeypatch):
    count_looks(monkeypatch, 300)
    code, out, err = cli("fill", EXAMPLES / "american.txt", "--best", 1, "--timeout", 3, "-j", 1)
    assert code == 3
    assert "mean score" in out
    assert "partial" in err


def test_text(cli, small):
    assert cli("fill", *small).out == (
        "CAT\nORE\nWEB\n\n"
        "Across        Down\n"
        "  1 CAT  60     1 COW  80\n"
        "  4 ORE  50     2 ARE  90\n"
        "  5 WEB  70     3 TEB  10\n\n"
        "mean score 60; weakest: TEB 10, ORE 50, CAT 60, WEB 70, COW 80\n"
    )


def test_json_and_count(cli, small):
    assert json.loads(cli("fill", *small, "-f", "json").out) == {
        "rows": ["CAT", "ORE", "WEB"],
        "words": ["CAT", "ORE", "WEB", "COW", "ARE", "TEB"],
        "score": 60,
    }
    assert cli("fill", *small, "--count").out == "1\n"


def test_one_fill_is_listed_but_all_are_counted():
    problem = ["..", "#."], ["aa", "ab", "bc"]
    assert len(list(formist.fill(*problem))) == 1
    assert formist.fill(*problem).count() == 2
    assert formist.fill(*problem, allow_repeats=True).count() == 3


@pytest.mark.parametrize("option", ["limit", "best"])
def test_all_contradicts_a_number_of_fills(option):
    with pytest.raises(formist.InputError, match="contradict"):
        formist.fill([".."], ["ab"], all=True, **{option: 1})


@pytest.mark.parametrize(
    ("options", "seconds"),
    [({}, 60), ({"timeout": 0}, 0), ({"all": True}, 0), ({"checkpoint": "unused"}, 0)],
)
def test_a_search_that_is_meant_to_be_long_has_no_time_limit(options, seconds):
    assert formist.fill([".."], ["ab"], **options).options.timeout == seconds


def test_a_typed_entry_needs_no_list(cli, saved):
    grid = saved("..T\n..E\n..B\n", "grid.txt")
    assert (
        cli("fill", grid, "-w", saved(LIST), "--min-score", 50, "-f", "lines").out
        == "CAT ORE WEB\n"
    )


def test_a_typed_entry_stays_although_it_is_banned():
    (found,) = formist.fill(["CAT", "...", "..."], WORDS, ban="cat")
    assert found.rows == ("CAT", "ORE", "WEB")


@pytest.mark.parametrize("suffix", [".puz", ".ipuz"])
def test_a_puzzle_is_known_by_its_content(tmp_path, suffix):
    puzzle = formist.Crossword(formist.Grid.parse("CA.\n...\n..."), title="Farm")
    formist.save_puzzle(puzzle, tmp_path / f"farm{suffix}")
    assert formist.load_puzzle((tmp_path / f"farm{suffix}").rename(tmp_path / "download")) == puzzle


def test_no_candidates_says_why_and_how_many_reasons_are_left_out(cli, saved):
    grid = saved("Z..\n.Z.\n..Z\n", "grid.txt")
    code, out, err = cli("fill", grid, "-w", saved(LIST), "--candidates", "1A")
    assert (code, out, err.count("no word fits")) == (1, "", 5)
    assert err.endswith("; and 1 more\n")


def test_candidates(cli, saved):
    problem = saved("...\n.##\n.##\n", "grid.txt"), "-w", saved(LIST)
    assert cli("fill", *problem, "--candidates", "1a", "-n", 2).out == "ARE  90\nCOW  80\n"
    assert cli("fill", *problem, "--candidates", "1-Across", "-n", 1).out == "ARE  90\n"
    assert cli("fill", *problem, "--candidates", "1 down", "--count").out == "6\n"
    assert "no slot '9A'" in cli("fill", *problem, "--candidates", "9A").err


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("...\n.Z.\n...", "no word fits 4A, .Z.; no word fits 2D, .Z."),
        (".A.\nE##\n.##", "1A .A. and 1D .E. cannot be filled together"),
        ("W..\n###\nW.B", "1A W.. and 2A W.B would repeat a word, or too much of one"),
    ],
)
def test_no_fill_says_why(cli, saved, grid, reason):
    outcome = cli("fill", saved(grid, "grid.txt"), "-w", saved(LIST))
    assert outcome == (1, "", f"formist: no fill: {reason}\n")


def test_a_puzzle_keeps_only_the_clues_of_answers_that_it_had(cli, saved):
    grid = formist.Grid.parse("CAT\n...\n...")
    clues = {"1A": "Pet", "1D": 'Moo <b>&"'}
    formist.save_puzzle(formist.Crossword(grid, title="Farm", clues=clues), "in.ipuz")
    code, _, err = cli("fill", "in.ipuz", "-w", saved(LIST), "-o", "out.puz")
    filled = formist.load_puzzle("out.puz")
    assert (code, filled.title, filled.grid.rows) == (0, "Farm", ("CAT", "ORE", "WEB"))
    assert (filled.clues["1A"], "Moo" in filled.clues.get("1D", "")) == ("Pet", False)
    assert "so their clues are left out: 1D 'Moo <b>&\"'\n" in err


def test_a_rebus_stays_and_is_spelled_out():
    puzzle = formist.Crossword(formist.Grid.parse("H.\n.#"), rebus={(0, 0): "HEART"})
    fills = formist.fill(puzzle, ["hearts", "hearty", "he", "hi"], all=True)
    assert sorted((fill.rows, fill.words) for fill in fills) == [
        (("HS", "Y#"), ("HEARTS", "HEARTY")),
        (("HY", "S#"), ("HEARTY", "HEARTS")),
    ]


def test_a_large_alphabet_fills_and_explains():
    words = [chr(0x4E00 + i) + chr(0x4E01 + i) for i in range(80)]
    search = formist.fill([f"{words[0][0]}.", "#."], words)
    assert next(search).words == (words[0], words[1])
    assert list(search.candidates("2D")) == [words[1]]
    assert formist.fill(["A.", "#."], words).obstacles()[0].slots == ("1A",)


@pytest.mark.parametrize("suffix", [".svg", ".pdf", ".PDF"])
def test_drawings(cli, small, suffix):
    assert cli("fill", *small, "-o", f"out{suffix}").code == 0
    drawing = Path(f"out{suffix}").read_bytes()
    assert drawing.startswith(b"<" if suffix == ".svg" else b"%PDF")
    assert len(drawing) > 500


def test_compare(cli, small):
    code, out, _ = cli("compare", "fill", *small, "--count")
    assert (code, out.count("finished")) == (0, len(STRATEGIES) - out.count("does not solve"))
    assert "queue: does not solve crosswords" in out
    with pytest.raises(formist.InputError, match="one size"):
        formist.compare("fill", [".."], ["ab"], sizes=[2])


@pytest.mark.parametrize(
    ("content", "name", "arguments", "message"),
    [
        ("." * 32, "g.txt", "", "limit of 31"),
        ("##\n##", "g.txt", "", "no run"),
        ("..#.", "g.txt", "", "row 1, column 4 lies in no word"),
        ("..#[AB]", "g.txt", "", "row 1, column 4 lies in no word"),
        ("**", "g.txt", "", "nothing to fill"),
        ("..", "g.txt", "-n 2", "holds one fill"),
        ("..", "g.txt", "--max-shared-substring 0", "--max-shared-substring"),
        (b"\0\0ACROSS&DOWN\0\1", "g.puz", "", "g.puz"),
        ('{"version": ', "g.ipuz", "", "g.ipuz"),
    ],
)
def test_bad_input_harms_no_file(cli, saved, content, name, arguments, message):
    target = saved("precious", "out.puz")
    code, _, err = cli("fill", saved(content, name), "ab", "-o", target, *arguments.split())
    assert (code, err.count("\n"), target.read_text()) == (2, 1, "precious")
    assert message in err


@pytest.mark.parametrize(
    ("grid", "fills"),
    [
        ("C..*", ["CAT*"]),
        ("C..*#....", ["CAT*#DOGS"]),
        ("...*#...*", ["CAT*#DOG*", "DOG*#CAT*"]),
    ],
)
@pytest.mark.parametrize("flags", ["-n 5", "--all", "--best 5", "--all --checkpoint saved"])
def test_a_required_word_may_pass_through_wild_cells(cli, saved, grid, fills, flags):
    command = "fill", saved(grid + "\n"), "cats", "dogs", "--containing", "cats", "-f", "lines"
    if "best" not in flags or "...." in grid:
        assert sorted(cli(*command, *flags.split()).out.split()) == fills
    assert cli(*command, "--count").out == f"{len(fills)}\n"
