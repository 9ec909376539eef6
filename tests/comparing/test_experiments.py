"""Many runs: their order, their records, their summary, and what a failure costs."""

import csv
import json
import os
import shlex
import signal
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import pytest

import formist
from formist.base import extras
from formist.comparing import experiment, isolation, measuring
from formist.comparing.quantiles import quantile, seconds
from formist.search.strategies.backtrack import backtrack
from support.brute import CLASSIC
from support.clocks import slow_the_clock

WORDS = ["cat", "ore", "web", "cow", "are", "teb", "cot"]
TRIAL = formist.Trial("join", True, "a word", "finished")


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    slow_the_clock(monkeypatch)
    monkeypatch.setattr(measuring, "GRACE_SECONDS", 600)


def rows_of(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_every_combination_runs_and_others_run_once(cli):
    flags = "--vary", "propagation=none,arc", "--vary", "order=static,fewest", "-f", "json"
    named = "--strategy", "textbook", "--strategy", "join"
    _, out, _ = cli("compare", "squares", *CLASSIC, *named, *flags, "--prefilter", "off")
    records = [json.loads(line) for line in out.splitlines()]
    assert [" ".join(each["settings"].values()) for each in records] == [
        *("none static", "none fewest", "arc static", "arc fewest", "")
    ]
    assert records[0]["nodes"] > records[2]["nodes"]
    assert all(each["cpu_seconds"] > 0 and each["found"] == 2 for each in records)


def test_a_function_is_given_the_switches_that_it_has(cli, saved):
    def mine(problem, effort, depth=0):
        effort.tick(1000 * depth)
        return backtrack(problem, effort)

    vary = {"depth": [1, 2], "order": "fewest"}
    trials = formist.compare("squares", CLASSIC, strategy=[mine, "textbook"], vary=vary)
    assert [(x.label, x.nodes // 1000) for x in trials] == [
        *(("mine, depth=1", 1), ("mine, depth=2", 2), ("textbook, order=fewest", 0))
    ]
    name = f"{saved('def solve(problem, effort, **kept): raise ValueError(kept)', 'a.py')}:solve"
    _, _, err = cli("compare", "squares", *CLASSIC, "--strategy", name, "--vary", "n=3,0.5,x")
    assert all(f"{{'n': {value}}}" in err for value in ("3", "0.5", "'x'"))


def test_runs_take_turns_over_instances_seeds_and_repeats(cli, saved):
    grids = saved("C..\n...\n...", "a.txt").name, saved("...\n...\n..B", "b.txt").name
    flags = "--strategy", "join", "--strategy", "propagate", "--repeat", 2, "-o", "runs.csv"
    code, out, _ = cli("compare", "fill", *grids, *WORDS, "--seed", 4, "--seed", "7-8", *flags)
    rows = rows_of("runs.csv")
    runs = Counter((x["instance"], x["strategy"], x["seed"], x["repeat"]) for x in rows)
    assert (code, len(runs), set(runs.values())) == (0, 2 * 2 * 3 * 2, {1})
    assert [x["strategy"][0] for x in rows] == list("jppj" * 6)
    assert {x["seed"] for x in rows} == {"4", "7", "8"}
    assert "2 instances" in out and out.count(" 12/12 ") == 2


def test_a_seed_reaches_the_search():
    asked = {"size": 4, "min_score": 100, "limit": 1, "strategy": "textbook:propagation=forward"}
    trials = formist.compare("squares", seeds=range(4), repeat=2, **asked)
    nodes = [trial.nodes for trial in trials]
    assert nodes[:4] == nodes[4:] and len(set(nodes)) > 1


@pytest.mark.parametrize(
    "arguments",
    [
        "squares --sizes 3 --min-score 100 --list-lengths 90 --prefilter off --ban the --double",
        "fill 'my grid.txt' cat ore web cow are teb cot --best 1 --slot 1A=own.txt --seeds 3",
        "squares -s 3x3 -w own.txt --no-header --allow-repeats -n 1",
    ],
)
def test_a_records_command_runs_it_again(cli, saved, arguments):
    saved("C..\n...\n...", "my grid.txt"), saved("cow\ncat\nare\ntea", "own.txt")
    flags = "--strategy", "textbook:values=random", "--vary", "order=fewest", "-f", "json"
    first = json.loads(cli("compare", *shlex.split(arguments), *flags).out)
    again = json.loads(cli(*shlex.split(first["command"])[1:], "-f", "json").out)
    timed = [key for key in first if key.endswith(("seconds", "bytes"))]
    assert first | dict.fromkeys(timed) == again | dict.fromkeys(timed)


def test_words_in_memory_have_no_command():
    (trial,) = formist.compare("squares", dict.fromkeys(CLASSIC, 50), strategy="join")
    assert (trial.found, trial.command) == (2, "")


def test_a_piped_list_serves_a_whole_sweep(spawn):
    flags = "--sizes", "2,4", "--strategy", "join", "--timeout", 0, "-f", "json"
    process = spawn("compare", "squares", "-w", "-", *flags, stdin=-1)
    out, _ = process.communicate("\n".join([*CLASSIC, "AT", "TO"]))
    assert [json.loads(line)["found"] for line in out.splitlines()] == [1, 2]


def raising(problem, effort):
    print("thinking")
    raise ValueError("=SUM(A1)")


def giving_up(problem, effort):
    return []


@pytest.mark.parametrize("registered", [True, False])
def test_a_failure_is_a_row(registered):
    strategies = [raising, giving_up]
    if registered:
        for each in strategies:
            formist.register_strategy(each.__name__, each)
        strategies = [each.__name__ for each in strategies]
    trials = formist.compare("squares", CLASSIC, strategy=[*strategies, "join"], limit=1)
    assert [trial.status for trial in trials] == ["failed", "stopped", "limit"]
    assert "ValueError: =SUM(A1)" in str(trials) and "gave up" in trials[1].note


@pytest.mark.parametrize("fork", [True, False])
@pytest.mark.parametrize("status", ["failed", "stopped"])
def test_a_killed_run_keeps_what_it_had_found(cli, monkeypatch, status, fork):
    def killed(problem, effort):
        yield from backtrack(problem, effort)
        if status == "failed":
            os.kill(os.getpid(), signal.SIGTERM)
        Path("asleep").touch()
        time.sleep(600)

    def impatient(*task):  # The limit runs out once the strategy hangs, and no sooner.
        def receive(seconds):
            while not Path("asleep").exists():
                with suppress(TimeoutError):
                    return real(0.02)
            raise TimeoutError

        with isolation.isolated(*task) as real:
            yield receive

    monkeypatch.setattr(isolation, "_may_fork", lambda: fork)
    monkeypatch.setattr(measuring, "isolated", contextmanager(impatient))
    (trial,) = formist.compare("squares", CLASSIC, strategy=killed, timeout=600)
    assert (trial.status, trial.found, trial.nodes > 0) == (status, 2, True)


def test_ctrl_c_keeps_the_runs_that_have_ended(cli, monkeypatch):
    def interrupted(*arguments):
        if next(calls) == 3:
            raise KeyboardInterrupt
        return measuring.measured(*arguments)

    calls = count()
    monkeypatch.setattr(experiment, "measured", interrupted)
    flags = "--strategy", "join", "--repeat", 9, "-o", "runs.csv"
    code, _, err = cli("compare", "squares", *CLASSIC, *flags)
    assert (code, len(rows_of("runs.csv")), "Ctrl-C" in err) == (130, 3, True)


def test_text_stays_text(cli, saved):
    formist.register_strategy("raising", raising)
    grid = saved("C..\n...\n...", "=1+1.txt").name
    arguments = "compare", "fill", grid, *WORDS, "--strategy", "raising", "--strategy", "join"
    cli(*arguments, "-o", "runs.csv")
    assert {row["instance"] for row in rows_of("runs.csv")} == {"'=1+1.txt"}
    code, out, err = cli(*arguments, "-f", "lines")
    assert (code, len(out.splitlines()), "thinking" in err) == (4, 2, True)


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ([1, 2, -5], (2, False)),
        ([1, -5, -5], (5, True)),
        ([1, 3, -5, -5], (4, True)),
        ([-1, 2, 3], (2, True)),
        ([4, 1, 2, 3], (2.5, False)),
    ],
)
def test_a_stopped_run_makes_a_median_a_lower_bound(times, expected):
    """A negative time is that of a stopped run."""
    status = {True: "finished", False: "stopped"}
    trials = [replace(TRIAL, search_seconds=abs(x), status=status[x > 0]) for x in times]
    assert quantile(trials, seconds) == expected


def test_the_summary():
    def runs(strategy, *times):
        return [
            replace(TRIAL, strategy=strategy, search_seconds=x, cpu_seconds=x / 2, nodes=10 * x)
            for x in times
        ]

    slow = [replace(each, status="stopped") for each in runs("slow", 9, 9)]
    failed = replace(TRIAL, strategy="slow", status="failed", note="it broke")
    lines = str(formist.Comparison([*runs("join", 1, 2, 3, 4, 5), *slow, failed])).splitlines()
    assert [" ".join(line.split()) for line in lines[:4]] == [
        "strategy solved found time spread set-up cpu nodes ratio",
        "join 5/5 0 3.000 s 2.000 to 4.000 0.000 s 1.500 s 30 1.0×",
        "slow 0/3 0 >9.000 s >9.000 to >9.000 0.000 s >4.500 s >90 >3.0×",
        "it broke",
    ]


@pytest.mark.parametrize(
    ("plot", "texts"),
    [
        ("time", {"<$a$>", "seconds, set-up and search", "stopped early: a lower bound"}),
        ("nodes", {"<$a$>", "nodes, as each strategy counts them"}),
        ("cactus", {"<$a$> (2)", "runs solved, of 3"}),
        ("cactus-nodes", {"<$a$> (2)", "nodes, as each strategy counts them"}),
    ],
)
def test_each_plot(plot, texts, tmp_path):
    runs = [replace(TRIAL, strategy="<$a$>", search_seconds=x, nodes=x - 1) for x in (1, 2, 3)]
    formist.Comparison([*runs[:2], replace(runs[2], status="stopped")]).save(
        tmp_path / "a.svg", plot
    )
    assert texts <= set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_without_its_extra_cpsat_is_left_out(cli, monkeypatch):
    monkeypatch.setitem(extras.MODULES, "cpsat", ["no_such_module"])
    code, out, _ = cli("compare", "squares", *CLASSIC)
    assert (code, "join" in out, "cpsat" in out) == (0, True, False)
    for command in ["squares"], ["compare", "squares"]:
        code, _, err = cli(*command, *CLASSIC, "--strategy", "cpsat")
        assert (code, 'pip install ".[cpsat]"' in err) == (2, True)
