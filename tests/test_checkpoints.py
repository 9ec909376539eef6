import os
import random
import resource
import shutil
import sqlite3
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest
from brute import CLASSIC
from small_as_large import as_if_large

import formist
from formist.search.running import checkpoint

FIXTURES = Path(__file__).parent / "fixtures"
# The search of which version-1.checkpoint is the first half.
VERSION_1 = {"wordlist": FIXTURES / "three-letters.txt", "double": True}
LONG = ["squares", "-s", 7, "--min-score", 30, "-f", "lines"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.checkpoint"


@pytest.fixture
def half_done(path):
    return shutil.copy(FIXTURES / "version-1.checkpoint", path)


@pytest.mark.parametrize("strategy", ["join", "propagate"])
def test_a_version_1_file_carries_on_with_either_kernel(half_done, strategy):
    everything = formist.search_squares(**VERSION_1)
    expected = sorted(everything)
    resumed = formist.search_squares(**VERSION_1, checkpoint=half_done, strategy=strategy)
    next(resumed)
    assert 0.2 < resumed.progress < 0.8
    resumed.close()
    assert formist.word_squares(**VERSION_1, checkpoint=half_done, strategy=strategy) == [
        fill.rows for fill in expected
    ]
    finished = formist.search_squares(**VERSION_1, checkpoint=half_done)
    assert (sorted(finished), finished.stats.nodes) == (expected, 0)


@pytest.mark.parametrize(
    "options",
    [
        {"size": 3},
        {"size": 3, "seed": 4, "strategy": "propagate"},
        {"size": 3, "containing": "era", "allow_repeats": True},
        {"size": 3, "best": 5},
        {"size": "2x3", "limit": 40},
    ],
    ids=str,
)
def test_stopped_again_and_again_it_gives_the_output_of_one_run(path, options, monkeypatch):
    words, rng = formist.load_lexicon(min_score=85), random.Random(1)
    record = checkpoint.Ledger.record

    def record_and_sometimes_stop(*arguments):
        record(*arguments)
        if rng.random() < 0.1:
            search.stop()

    monkeypatch.setattr(checkpoint.Ledger, "record", record_and_sometimes_stop)
    with as_if_large(unit_work=2e4):
        expected = list(formist.search_squares(words, **options))
        for _ in range(500):
            search = formist.search_squares(
                words, **options, checkpoint=path, jobs=rng.randint(1, 3)
            )
            found = list(search)
            if search.status != "stopped":
                break
    assert found == expected != []


def test_a_count_of_fills_resumes(path):
    words, grid = formist.load_lexicon(min_score=85), ["#...", "....", "....", "...#"]
    with as_if_large(unit_work=1e5):
        first = formist.fill(grid, words, checkpoint=path, timeout=0.05, strategy="propagate")
        assert first.count() <= (total := formist.fill(grid, words).count())
    assert formist.fill(grid, words, checkpoint=path).count() == total > 0


def test_killed_at_random_moments(cli, spawn, path, tmp_path):
    rng, command = random.Random(2), [*LONG, "--checkpoint", path, "-o", "out.txt"]
    for _ in range(3):
        process = spawn(*command, "-j", 1)
        time.sleep(rng.uniform(0.3, 1.2))
        process.kill()
        process.wait()
    assert cli(*command).code == 0
    assert (tmp_path / "out.txt").read_text() == cli(*LONG).out != ""


def test_a_time_out_leaves_the_output_file_alone(cli, saved, path):
    target = saved("precious", "out.txt")
    code, _, err = cli(
        "squares", "-s", 6, "--double", "--timeout", 1, "--checkpoint", path, "-o", target
    )
    assert (code, target.read_text()) == (3, "precious")
    assert "carries on" in err


def test_a_full_disk(cli, spawn, path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    command = ["squares", "-s", 4, "--min-score", 85, "--checkpoint", path]
    process = spawn(
        *command, preexec_fn=small_disk, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    )
    _, err = process.communicate()
    assert process.returncode == 4
    assert "run the same command again" in err
    assert cli(*command) == cli(*command[:-2])


def run_sql(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda path: path.write_text("my notes\n" * 200), "damaged, or not a checkpoint"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (run_sql("PRAGMA application_id = 7"), "not a Formist checkpoint"),
        (run_sql("PRAGMA user_version = 2"), "newer Formist"),
        (run_sql("UPDATE results SET letters = replace(letters, 'A', 'E')"), "checksum"),
        (run_sql("DELETE FROM jobs"), "checksum"),
        (run_sql("UPDATE jobs SET state = replace(state, 'true', 'false')"), "checksum"),
        (run_sql("DROP TABLE results"), "damaged"),
        (run_sql("UPDATE search SET fingerprint = 'x'"), "another problem"),
        (run_sql("UPDATE search SET mode = 'a count'"), "another search"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_untouched(cli, half_done, change, message):
    change(half_done)
    before = half_done.read_bytes()
    code, out, err = cli(
        "squares", "-w", VERSION_1["wordlist"], "--double", "--checkpoint", half_done
    )
    assert (code, out, half_done.read_bytes()) == (2, "", before)
    assert message in err


def test_other_words_are_another_problem(half_done):
    with pytest.raises(formist.InputError, match="another problem"):
        formist.word_squares(**VERSION_1, ban="are", checkpoint=half_done)


def test_a_checkpoint_in_use_is_refused(spawn, half_done):
    with formist.search_squares(**VERSION_1, checkpoint=half_done) as search:
        assert list(islice(search, 1))
        rival = spawn("squares", "-w", VERSION_1["wordlist"], "--double", "--checkpoint", half_done)
        assert "in use" in rival.communicate()[1]
        assert rival.returncode == 2


def test_plain_strategies_are_refused(cli, path):
    assert (
        "join or propagate"
        in cli("squares", *CLASSIC, "--checkpoint", path, "--strategy", "csp").err
    )
