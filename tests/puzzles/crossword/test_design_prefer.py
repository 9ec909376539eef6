"""`design --prefer` chooses the blocks around the preferred words."""

import json
import signal
from itertools import pairwise, product

import pytest

import formist
from formist.puzzles.crossword.design import preferring
from support.clocks import count_looks
from support.grid_rules import entries, require_american, require_british, require_theme

SPACE = ["TELESCOPE", "ECLIPSE", "METEOR", "COMET"]


@pytest.fixture(scope="module")
def clean():
    return formist.load_lexicon("crossword", min_score=50)


@pytest.fixture(autouse=True)
def counted_time(monkeypatch):
    """A search gets a fixed number of looks at the clock, however fast the machine is."""
    count_looks(monkeypatch, 1_000)
    monkeypatch.setattr(preferring, "monotonic", lambda: 0)
    monkeypatch.setattr(preferring._PackingJob, "_time_allowed", lambda job: 1e-9)


def designed(words, prefer, theme=(), **options):
    search = formist.design(theme, words, prefer=prefer, seed=1, jobs=1, timeout=0, **options)
    (found,) = search
    assert search.status is formist.Status.LIMIT
    assert search.preferring.rows == found.rows
    assert sorted(search.preferring.used) == sorted(set(entries(found.rows)) & set(prefer))
    return found, search.preferring


@pytest.mark.parametrize(
    "options", [{}, {"style": "british"}, {"symmetry": "mirror"}, {"symmetry": "none"}]
)
def test_every_word_goes_into_a_clean_grid(clean, options):
    found, result = designed(clean, [*SPACE, "IO"], size=11, **options)
    assert (result.left_out, result.length, result.proved) == (("IO",), 27, True)
    assert not formist.check(found.rows, clean, **options).findings
    if "symmetry" not in options:
        (require_british if options else require_american)(found.rows)


def test_a_lattice_stays_one(clean, monkeypatch):
    monkeypatch.setattr(preferring, "DEFAULT_SECONDS", 0.1)
    found, result = designed(clean, clean.of_length(6)[::400], size=13, style="british")
    rows = ["".join("#" if cell == "#" else "." for cell in row) for row in found.rows]
    assert not any(
        a[n : n + 2] + b[n : n + 2] == "...." for a, b in pairwise(rows) for n in range(12)
    )
    assert len(result.used) > 3


def test_an_unlisted_word_goes_in_around_a_theme(clean):
    found, result = designed(clean, ["ZELDON", "COMET"], ["bag of tricks"], size=11)
    require_theme(found.rows, ["BAGOFTRICKS"])
    assert not result.left_out


def test_it_picks_and_claims_no_proof(clean, monkeypatch):
    monkeypatch.setattr(preferring, "DEFAULT_SECONDS", 0.3)
    words = clean.of_length(5)[::500][:12]
    _, result = designed(clean, words, size=5)
    assert len(result.used) >= 2 and result.left_out
    assert not (result.proved or result.proved_among_clean)


def test_preferred_words_keep_the_rules(clean, monkeypatch):
    monkeypatch.setattr(preferring, "DEFAULT_SECONDS", 0.3)
    _, result = designed(clean, ["PLANET", "PLANE"], size=7, max_shared_substring=4)
    assert result.used == ("PLANET",)


def test_letters_of_several_code_points():
    letters = ["कि", "मा", "रु"]
    words = {"".join(word): 50 for size in (3, 4, 5) for word in product(letters, repeat=size)}
    search = formist.design([], words, size=5, prefer=["किमारुमाकि", "रुरुमा"], seed=0, timeout=0)
    assert next(search) and search.preferring.length == 8


def test_ctrl_c_keeps_the_best_so_far(cli, saved, monkeypatch):
    offer = preferring.PreferringDesignJob._offer

    def interrupted(job, design):
        offer(job, design)
        if job.preferring.length > 10:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(preferring.PreferringDesignJob, "_offer", interrupted)
    flags = "--prefer", saved("\n".join([*SPACE, "io"])), "--polish", 600, "-j", 1, "-f", "json"
    code, out, err = cli("design", "-s", 9, "--seed", 1, *flags)
    record = json.loads(out)
    assert code == 130 and sum(map(len, record["preferred"])) > 10
    assert set(record["preferred"]) <= set(record["words"])
    assert "stopped by Ctrl-C; the design has" in err and "left out: " in err


def test_it_gives_one_design(cli, saved):
    code, _, err = cli("design", "--prefer", saved("owl"), "-n", 2, "-s", 4)
    assert code == 2 and "--prefer and --limit contradict" in err
