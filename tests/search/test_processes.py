"""Searches in forked children, comparisons without fork, and a missing solver."""

import multiprocessing
import os
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import formist
from formist.problem import problem as problem_module
from formist.search.running import choice
from formist.search.strategies import registry
from formist.search.strategies.backtrack import backtrack
from support.brute import CLASSIC
from support.forking import forking, in_child
from support.paths import INPUTS


@forking
def test_a_running_search_stays_with_the_parent_and_a_new_one_works():
    with formist.search_squares(size=5, double=True, jobs=2) as search:
        next(search)
        assert "start a new search there" in in_child(lambda: sum(1 for _ in search))
        assert in_child(lambda: formist.search_squares(CLASSIC, jobs=2).count()) == 2
        assert next(search.batches()).size


@forking
def test_a_search_that_has_not_begun_runs_in_the_child():
    assert in_child(formist.search_squares(CLASSIC, jobs=2).count) == 2


@forking
def test_a_child_does_not_wait_for_a_property_that_a_parents_thread_is_computing(monkeypatch):
    (problem,) = formist.search_squares(CLASSIC).problems
    alphabet_of, begun, released = problem_module.alphabet_of, threading.Event(), threading.Event()

    def held_up(domains):
        if not begun.is_set():
            begun.set()
            released.wait()
        return alphabet_of(domains)

    monkeypatch.setattr(problem_module, "alphabet_of", held_up)
    thread = threading.Thread(target=lambda: replace(problem).alphabet)
    thread.start()
    begun.wait()
    try:
        assert in_child(lambda: len(formist.word_squares(CLASSIC))) == 2
    finally:
        released.set()
        thread.join()


@forking
def test_a_daemonic_child_can_compare():
    assert in_child(lambda: formist.compare("squares", CLASSIC, strategy="join")[0].found) == 2


def test_a_script_without_a_main_guard_compares_its_own_strategy_under_spawn():
    script = f"""
import formist, multiprocessing
from formist.search.strategies.backtrack import backtrack
multiprocessing.set_start_method("spawn")
def noisy(problem, effort):
    print("searching")
    return backtrack(problem, effort)
formist.register_strategy("mine", lambda *given: noisy(*given), refusal=lambda problem: None)
print(formist.compare("squares", {list(CLASSIC)}, strategy="mine")[0].found)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "2\n", done.stderr


@pytest.fixture
def no_fork(monkeypatch):
    monkeypatch.setattr(multiprocessing, "get_all_start_methods", lambda: ["spawn"])


def test_find_is_compared_without_fork(no_fork):
    grid = INPUTS / "bats.txt"
    assert formist.compare("find", grid, ["bat"], strategy="trie")[0].found == 94


def test_without_fork_a_strategy_may_be_killed_or_die(no_fork):
    formist.register_strategy("asleep", lambda problem, effort: threading.Event().wait())
    assert (
        formist.compare("squares", CLASSIC, strategy="asleep", timeout=0.01)[0].status == "stopped"
    )
    formist.register_strategy("dying", lambda problem, effort: os._exit(9))
    (trial,) = formist.compare("squares", CLASSIC, strategy="dying")
    assert (trial.status, "its process died" in trial.note) == ("failed", True)


def test_a_strategy_that_cannot_be_sent_is_refused(no_fork):
    lock = threading.Lock()
    formist.register_strategy("mine", lambda *given: lock and backtrack(*given))
    with pytest.raises(formist.InputError, match=r"mine .* cannot be sent to a new process"):
        formist.compare("squares", CLASSIC, strategy="mine")


def test_csp_says_what_to_install(cli, monkeypatch):
    monkeypatch.setattr(registry, "find_spec", lambda name: None)
    code, _, err = cli("squares", *CLASSIC, "--strategy", "csp")
    assert (code, "pip install python-constraint2" in err) == (2, True)
    assert formist.compare("squares", CLASSIC)[2].status == "refused"
    monkeypatch.setattr(choice, "FALLBACKS", ("csp",))
    with pytest.raises(formist.InputError, match="pip install python-constraint2"):
        list(formist.solve({tuple(range(40)): ["a" * 40]}))
