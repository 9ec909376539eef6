"""A strategy from a user's file runs everywhere, and is blamed for whatever it gets wrong."""

import sys
from pathlib import Path

import pytest

import formist
from formist.base import effort
from formist.comparing import isolation
from formist.search.running import run
from support.brute import CLASSIC
from support.clocks import expire_mid_search
from support.paths import ROOT

EXAMPLE = f"{ROOT}/docs/examples/fewest_first.py:solve"
FIRST, SECOND = ["BALL", "AREA", "LEAD", "LADY"], ["LADY", "AREA", "DEAR", "YARD"]


def test_the_example_gives_what_the_kernels_give(cli, saved):
    words = ["cat", "ore", "web", "cow", "are", "teb", "cot"]
    for command in [
        ("squares", *CLASSIC),
        ("squares", *words, "--double"),
        ("squares", *CLASSIC, "--containing", "dear", "--best", 1),
        ("fill", saved("C..\n...\n..*", "grid.txt"), *words, "--all"),
        ("solve", saved("1,2,3\n3,4,5\n", "two.shape"), *words),
    ]:
        own, built_in = (cli(*command, "-f", "lines", "--strategy", s) for s in (EXAMPLE, "auto"))
        assert (own.code, sorted(own.out.splitlines())) == (0, sorted(built_in.out.splitlines()))


@pytest.mark.parametrize("fork", [True, False])
def test_compare_on_any_start_method(fork, monkeypatch):
    monkeypatch.setattr(isolation, "_may_fork", lambda: fork)
    trials = formist.compare("squares", CLASSIC, strategy=[EXAMPLE, "join"])
    assert [(trial.strategy, trial.found) for trial in trials] == [(EXAMPLE, 2), ("join", 2)]


@pytest.mark.parametrize("command", [["squares"], ["squares", "--count"], ["compare", "squares"]])
@pytest.mark.parametrize(
    ("body", "message"),
    [
        (f"return [{FIRST}]", "missed a solution, LADY AREA DEAR YARD"),
        (f"return [{FIRST}, {SECOND}, {FIRST}]", "but it was given before"),
        (f"return [{FIRST[:3]}]", "and not a list of 4 words"),
        ("return ['BALL']", "and not a list of 4 words"),
        ("return [['BBBB'] * 4]", "BBBB is not a word of 4 letters"),
        (f"return [{FIRST[::-1]}]", "does not agree with the words that cross it"),
        ("yield 1 / 0", 'mine.py", line 2, in solve\n    yield 1 / 0'),
        ("raise SystemExit(0)", "SystemExit"),
        ("pass", "'NoneType' object is not iterable"),
    ],
)
def test_a_fault_is_the_strategys(cli, saved, command, body, message):
    name = f"{saved(f'def solve(problem, effort):{chr(10)}    {body}', 'mine.py')}:solve"
    code, _, err = cli(*command, *CLASSIC, "--strategy", name)
    assert (code, f"the strategy {name}" in err, message in err) == (4, True, True), err


def test_a_module_beside_the_file_is_found_and_stays_out_of_other_runs(cli, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "heavy_helper.py").write_text("BALLAST = b'x' * 200_000_000")
    source = Path(EXAMPLE.rpartition(":")[0]).read_text()
    (folder / "mine.py").write_text(source + "import heavy_helper")
    own, other = formist.compare("squares", CLASSIC, strategy=["mine/mine.py:solve", "join"])
    assert (own.found, "heavy_helper" in sys.modules) == (2, False)
    assert own.peak_megabytes > other.peak_megabytes + 100


def test_work_before_the_iterator_is_set_up(monkeypatch):
    now = [0]
    for module in effort, run:
        monkeypatch.setattr(module, "perf_counter", lambda: now[0])

    def solve(problem, effort):
        now[0] += 7
        return iter([FIRST, SECOND])

    search = formist.search_squares(CLASSIC, strategy=solve)
    assert search.count() == 2
    assert (search.stats.setup_seconds, search.stats.search_seconds) == (7, 0)


def test_two_functions_of_one_name_stay_apart():
    right = formist.search_squares(CLASSIC, strategy=lambda *_: [FIRST, SECOND])
    wrong = formist.search_squares(CLASSIC, strategy=lambda *_: [FIRST])
    assert right.count() == 2
    with pytest.raises(formist.FormistError, match="lambda is at fault"):
        wrong.count()
    assert all(trial.strategy.isalpha() for trial in formist.compare("squares", ["AB", "BC"]))


def test_giving_up_is_not_a_proof_that_there_is_none(cli, saved):
    name = f"{saved('solve = lambda problem, effort: []', 'mine.py')}:solve"
    code, _, err = cli("squares", "-w", saved("\n".join(CLASSIC)), "-n", 1, "--strategy", name)
    assert (code, "gave up" in err) == (3, True)


def test_a_repeated_word_and_an_ignored_letter_are_faults(cli, saved):
    name = f"{saved('solve = lambda problem, effort: [[chr(65) * 2] * 2]', 'mine.py')}:solve"
    assert "AA is used twice" in cli("squares", "AA", "AB", "--strategy", name).err
    flags = "--grid", saved("..\n.B"), "--allow-repeats", "--strategy", name
    assert "does not fit" in cli("squares", "AA", "AB", "BB", "BA", *flags).err


def test_a_strategy_that_is_stopped_has_missed_nothing(cli, monkeypatch):
    expire_mid_search(monkeypatch)
    code, _, err = cli("squares", "-s", 6, "--count", "--timeout", 0.3, "--strategy", EXAMPLE)
    assert (code, "the count is partial" in err) == (3, True)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mine.py", "write it as mine.py:solve"),
        ("mine.py:other", "no function named 'other'"),
        ("gone.py:solve", "gone.py"),
        ("broken.py:solve", "SyntaxError"),
    ],
)
def test_a_strategy_that_does_not_load(cli, saved, name, message):
    saved("solve = print", "mine.py"), saved("def solve(:", "broken.py")
    code, _, err = cli("squares", *CLASSIC, "--strategy", name)
    assert (code, message in err) == (2, True)
