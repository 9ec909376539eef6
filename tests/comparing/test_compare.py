import json
import os
import re
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

import formist
from formist.base import extras
from formist.base.results import StopReason
from formist.comparing import measuring
from formist.puzzles.wordfind.solving.matches import FINDERS
from formist.search.strategies.backtrack import backtrack
from formist.search.strategies.registry import STRATEGIES
from support.brute import CLASSIC
from support.clocks import expire_mid_search, slow_the_clock
from support.paths import INPUTS

BATS = INPUTS / "bats.txt"


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    slow_the_clock(monkeypatch)
    monkeypatch.setattr(measuring, "GRACE_SECONDS", 600)


def records(outcome):
    assert outcome.code == 0, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_all_strategies_agree_on_500_words(cli):
    problem = "-s 4 --min-score 85 --list-lengths 500"
    trials = records(cli("compare", "squares", *problem.split(), "-f", "json"))
    assert [trial["strategy"] for trial in trials] == list(STRATEGIES)
    assert all(trial["finished"] and trial["nodes"] and trial["peak_megabytes"] for trial in trials)
    assert len({trial["found"] for trial in trials}) == 1
    assert trials[0]["found"] >= 10
    assert min(trial["ratio"] for trial in trials) == 1


def test_the_table_shows_refusals_and_what_a_node_is(cli):
    code, out, _ = cli("compare", "squares", "ab", "cd", "ac", "bd", "--double")
    assert code == 0
    assert "queue: does not solve double squares" in out
    assert f"csp: {STRATEGIES['csp'].node}" in out


def test_a_slow_strategy_is_shown_as_stopped(cli, monkeypatch):
    expire_mid_search(monkeypatch)
    code, out, _ = cli("compare", "squares", "-s", 6, "--strategy", "backtrack", "--timeout", 0.2)
    assert code == 0
    assert "backtrack: stopped by the time limit of 0.2 s" in out


def test_with_and_without_the_prefilter():
    on, off = formist.compare("squares", [*CLASSIC, "QUIZ"], strategy="backtrack", prefilter="both")
    assert (on.prefilter, off.prefilter, on.found, off.found) == (True, False, 2, 2)
    assert on.nodes < off.nodes


def test_limited_runs_need_not_give_the_same_results():
    assert {trial.status for trial in formist.compare("squares", CLASSIC, limit=1)} == {"limit"}


def test_find(cli):
    trials = records(cli("compare", "find", BATS, "bat", "--sizes", "10,20", "-f", "json"))
    assert [trial["strategy"] for trial in trials] == list(FINDERS) * 2
    assert [trial["found"] for trial in trials if trial["size"] == "20"] == [94] * len(FINDERS)
    assert trials[0]["found"] < 94


def test_a_sweep_may_reach_the_whole_problem_but_not_pass_it(cli):
    trials = records(cli("compare", "squares", *CLASSIC, "--list-lengths", 6, "-f", "json"))
    assert {trial["found"] for trial in trials} == {2}
    code, _, err = cli("compare", "find", BATS, "bat", "--sizes", 21)
    assert code == 2
    assert "the grid is 20x20" in err


def test_charts(cli):
    sweep = "compare", "squares", *CLASSIC, "do", "of", "--sizes", "2-4", "--strategy", "join"
    assert cli(*sweep, "--prefilter", "both", "-o", "chart.svg").code == 0
    assert {"join", "join, no prefilter", "size"} <= set(
        ElementTree.parse("chart.svg").getroot().itertext()
    )
    assert cli(*sweep, "-o", "chart.png").code == 0
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")


def test_a_missing_extra_names_its_command(cli, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    code, _, err = cli("compare", "squares", *CLASSIC, "-o", "chart.svg")
    assert code == 2
    assert 'pip install ".[plot]"' in err


def one_short(problem, effort):
    return list(backtrack(problem, effort))[1:]


def one_twice(problem, effort):
    return list(backtrack(problem, effort))[:1] * 2


def made_up(problem, effort):
    return [["AAAA"] * 4] * 2


def crashing(problem, effort):
    os._exit(9)


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (one_short, "DISAGREE: join and mine found 2 results against 1"),
        (one_twice, "not the same ones"),
        (made_up, "the strategy gave AAAA, which is not a word"),
        (crashing, "mine failed: its process died"),
    ],
)
def test_a_wrong_strategy_fails_loudly(cli, search, message):
    formist.register_strategy("mine", search)
    code, out, err = cli("compare", "squares", *CLASSIC, "--strategy", "join", "--strategy", "mine")
    assert (code, message in err, message in out) == (4, True, True)
    assert re.search(r"(?m)^join +finished +2 .*\nmine +(wrong|failed) ", out)


def test_a_fill_is_checked_even_with_no_other_strategy_to_disagree():
    formist.register_strategy("mine", lambda problem, effort: [["AA", "AA"]])
    with pytest.raises(formist.FormistError, match="AA AA is wrong: AA is used twice"):
        formist.compare("squares", ["AA", "AB"], strategy="mine")


def test_a_stopped_strategy_may_not_have_found_more_than_there_are():
    def stopped_after_too_many(problem, effort):
        yield from list(backtrack(problem, effort)) * 2
        effort.stop(StopReason.REQUEST)
        while True:
            effort.tick()

    formist.register_strategy("mine", stopped_after_too_many)
    with pytest.raises(formist.FormistError, match="2 results against 4") as raised:
        formist.compare("squares", CLASSIC, strategy=["backtrack", "mine"])
    assert [trial.status for trial in raised.value.comparison] == ["finished", "wrong"]


def test_a_strategy_that_ignores_the_clock_is_killed(monkeypatch):
    monkeypatch.setattr(measuring, "GRACE_SECONDS", 0.1)
    formist.register_strategy("asleep", lambda problem, effort: time.sleep(600))
    (trial,) = formist.compare("squares", CLASSIC, strategy="asleep", timeout=0.1)
    assert trial.status == "stopped"


def test_a_built_in_name_cannot_be_taken():
    with pytest.raises(formist.InputError, match="taken"):
        formist.register_strategy("join", backtrack)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--strategy magic", "choose from"),
        ("--strategy queue --double", "queue does not solve"),
        ("--list-lengths 7", "only 6 words"),
        ("--list-lengths many", "many"),
        ("--sizes 4 -s 4", "contradict"),
        ("--strategy auto", "name one"),
        ("--vary order", "as in order=static,fewest"),
        ("--vary colour=red", "none of these strategies has; textbook has propagation"),
        ("--vary order=best", "order is one of static, fewest, weighted, not 'best'"),
        ("--strategy join --vary order=fewest", "none of these strategies"),
        ("--strategy join:order=fewest", "has no switch 'order'"),
        ("--repeat 0", "from 1 to"),
        ("--seeds 1-999999999999", "past the limit"),
        ("--seeds 1-1000 --repeat 1000", "past the limit"),
        ("--plot cactus", "--plot is for a chart"),
    ],
)
def test_bad_input(cli, arguments, message):
    code, _, err = cli("compare", "squares", *CLASSIC, *arguments.split())
    assert code == 2
    assert message in err
