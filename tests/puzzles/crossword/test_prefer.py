"""`--prefer`, and the words that score far above the rest, against a listing of every fill."""

import json
import random
import signal
from itertools import product

import pytest

import formist
from formist.base.effort import Effort
from formist.problem.checker import faults
from formist.problem.prizes import prized_by_length, standing_out
from formist.search.running import improving, preferring, wishing
from formist.search.strategies.propagate.packing import Packer
from support.clocks import count_looks, slow_the_clock
from support.large_alphabets import letters, spread_words
from support.paths import ROOT

PATTERNS = (
    ["...", "...", "..."],
    ["...#", "....", "#..."],
    ["AB.", "...", "..#"],
    ["...", ".#.", "..."],
    ["..*", "...", "*.."],
)
RULES = (
    {},
    {"allow_repeats": True},
    {"max_shared_substring": 2},
    {"containing": ["BCA"]},
    {"slot": {"1D": ["ABA", "AB", "BC", "CAB", "ACC", "CC"]}},
    {"ban": ["ABC", "CAB"]},
)
AMERICAN = ROOT / "docs/examples/american.txt"


def length_in(found, preferred):
    return sum(len(word) for word in found.words if word in preferred)


def random_lists(rng, alphabet="ABC"):
    words = ["".join(each) for n in (2, 3, 4) for each in product(alphabet, repeat=n)]
    return [word for word in words if rng.random() < 0.6], rng.sample(words[:60], 14)


@pytest.mark.filterwarnings("ignore::formist.FormistWarning")
@pytest.mark.parametrize(("pattern", "rules"), list(product(PATTERNS, RULES)))
def test_it_proves_the_most_that_any_fill_has(pattern, rules, monkeypatch):
    slow_the_clock(monkeypatch)
    rng = random.Random(f"{pattern} {rules}")
    words, preferred = random_lists(rng)
    fills = list(formist.fill(pattern, words + preferred, all=True, **rules))
    search = formist.fill(pattern, words, prefer=preferred, jobs=rng.choice([1, 2]), **rules)
    found = list(search)
    assert len(found) == bool(fills)
    if fills:
        assert found[0].rows in {each.rows for each in fills}
        most = max(length_in(each, preferred) for each in fills)
        assert length_in(found[0], preferred) == search.preferring.length == most
        assert search.preferring.proved


@pytest.mark.parametrize("size", [70, 3])
def test_it_takes_large_alphabets_and_letters_of_several_code_points(size, monkeypatch):
    slow_the_clock(monkeypatch)
    rng = random.Random(size)
    alphabet = letters(size) if size > 3 else ["कि", "का", "म"]
    words, preferred = random_lists(rng, alphabet[:3])
    words += spread_words(rng, alphabet, 3)
    fills = formist.fill(PATTERNS[0], words + preferred, all=True)
    most = max(sum(word in preferred for word in each.words) for each in fills)
    search = formist.fill(PATTERNS[0], words, prefer=preferred)
    assert sum(word in preferred for word in next(search).words) == most
    assert search.preferring.length == 3 * most


def test_junk_is_not_the_price_of_a_preferred_word():
    scores = {"AB": 60, "CD": 60, "AC": 60, "BD": 60, "ZW": 10, "XZ": 10, "YW": 10}
    search = formist.fill(["..", ".."], scores, prefer=["xy"])
    assert "XY" not in next(search).words
    assert (search.preferring.proved, search.preferring.proved_among_clean) == (False, True)


def test_a_dupe_comes_in_only_where_it_must():
    search = formist.fill(["...#...."], ["ore", "care"], prefer=["ores"])
    assert next(search).words == ("ORE", "ORES")
    assert search.relaxed == {"dupes": ["ORE", "ORES"]}
    assert next(formist.fill(["...#...."], ["ore", "zoo"], prefer=["ores"])).words[0] == "ZOO"
    strict = formist.fill(["...#...."], ["ore", "care"], prefer=["ores"], no_dupes=True)
    assert next(strict).words == ("ORE", "CARE")


def test_preferred_words_are_the_users_own():
    scores = {"TEA": 60, "ORE": 60, "CARE": 60, "ENEMA": 10, "PLANT": 60}
    search = formist.fill(["...#....#....."], scores, prefer=["ore", "ores", "enema"])
    assert next(search).words == ("ORE", "ORES", "ENEMA")
    assert not search.relaxed


def test_a_preferred_word_does_not_make_junk_of_a_list_with_low_scores():
    search = formist.fill(["...#...."], {"cat": 3, "mole": 9, "vole": 2}, prefer=["owl"])
    assert next(search).words[0] == "OWL"
    assert not search.relaxed


def test_only_an_english_list_gives_up_a_preferred_word_to_be_pleasant():
    grid, words = [".....", ".####"], ["enema", "zzzzz", "zq"]
    english = formist.load_lexicon("crossword").of_length(5)[:1200]
    foreign = ["".join(each) for each in product("JKQVX", repeat=5)][:1200]
    for rest, used in (english, ()), (foreign, ("EH",)):
        others = [word for word in rest if word[0] != "E"]
        search = formist.fill(grid, dict.fromkeys(words + others, 50), prefer=["eh"])
        assert next(search) and search.preferring.used == used


def test_polishing_goes_on_to_the_other_entries(monkeypatch):
    slow_the_clock(monkeypatch)
    monkeypatch.setattr(wishing.WishingJob, "_refilled", lambda job, problem, found, kept: found)
    scores = {"ZZZZ": 90, "EEEE": 89, "EEES": 89, "EEET": 89, "EEE": 89}
    search = formist.fill(["...#...."], scores, prefer=["owl"], polish=30)
    assert next(search).words == ("OWL", "ZZZZ")


@pytest.fixture(scope="module")
def planted():
    """A 15×15 problem, its first fill, and prized words that another fill shows to fit together."""
    first, other = (formist.fill(AMERICAN, seed=seed, strategy="propagate") for seed in (1, 2))
    prized = set(random.Random(0).sample(next(other).words, 25))
    return first.problems[0], next(first.batches()).letters, prized


def test_a_budget_of_work_packs_a_large_grid_the_same_way_each_time(planted, monkeypatch):
    problem, first, prized = planted
    rescored, prizes = prized_by_length(problem, prized)
    one, two = (improving.packed(rescored, prizes, first, Effort(), work=600e6) for _ in range(2))
    assert one == two
    assert not faults(problem, problem.fill(one.letters))
    assert length_in(problem.fill(one.letters), prized) >= 0.8 * sum(map(len, prized))


def test_a_search_that_runs_out_of_time_claims_no_proof(monkeypatch):
    count_looks(monkeypatch, 200)
    monkeypatch.setattr(preferring, "DEFAULT_SECONDS", 0.5)
    words = formist.load_lexicon("crossword").of_length(5)[::40]
    search = formist.fill(["....."] * 5, prefer=words, timeout=0, jobs=1)
    assert len(list(search)) == 1
    assert search.status is formist.Status.LIMIT
    assert not (search.preferring.proved or search.preferring.proved_among_clean)


def test_ctrl_c_keeps_the_best_so_far(cli, monkeypatch):
    finished = Packer._finished

    def interrupted(packer, *arguments):
        if (found := finished(packer, *arguments)) and packer._scored(found).gain > 20:
            signal.raise_signal(signal.SIGINT)
        return found

    monkeypatch.setattr(Packer, "_finished", interrupted)
    birds = ROOT / "docs/examples/birds.txt"
    flags = "--prefer", birds, "--polish", 600, "-j", 1, "-f", "json"
    code, out, err = cli("fill", AMERICAN, *flags)
    assert code == 130
    assert sum(map(len, json.loads(out)["preferred"])) > 20
    assert "stopped by Ctrl-C; the fill has" in err


def test_the_command_names_the_words_used_and_left_out(cli, saved):
    grid, birds = saved("...#...|...\n", "grid.txt"), saved("owl\nEmu\nsea gull\n", "birds.txt")
    flags = "cat", "dog", "hen", "--prefer", birds
    code, out, err = cli("fill", grid, *flags, "-f", "json")
    assert (code, sorted(json.loads(out)["preferred"])) == (0, ["EMU", "OWL"])
    assert "2 of 3 preferred words, with 6 letters, which is proved the most" in err
    assert "left out: SEAGULL" in err
    code, out, err = cli("fill", grid, *flags, "--ban", "owl", "-f", "json")
    assert json.loads(out)["preferred"] == ["EMU"]
    assert "preferred, but banned" in err


@pytest.mark.parametrize(
    "flags", ["--all", "-n 2", "--best 1", "--count", "--checkpoint saved", "--candidates 1A"]
)
def test_it_refuses_what_asks_for_more_than_one_fill(flags, cli, saved):
    code, _, err = cli("fill", saved("...\n", "grid.txt"), "--prefer", saved("owl"), *flags.split())
    assert code == 2
    assert "--prefer" in err and "contradict" in err


@pytest.mark.parametrize("source", [[], 3])
def test_it_refuses_a_list_without_words(source):
    with pytest.raises(formist.InputError, match="prefer"):
        formist.fill(["..."], ["cat"], prefer=source)


@pytest.mark.parametrize(
    ("rest", "top", "ordinary"),
    [([0], 3, 0), ([50], 100, 50), ([20, 50], 100, 50), ([50], 60, None), ([1, 60], 100, None)],
)
def test_words_stand_out_only_past_a_wide_gap(rest, top, ordinary):
    words = ["".join(each) for each in product("ABCD", repeat=3)]
    scores = {word: rest[n % len(rest)] for n, word in enumerate(words)} | {"BAD": top}
    prizes = standing_out(formist.fill(["..."], scores).problems[0])
    assert (prizes and prizes.ordinary) == ordinary


@pytest.mark.parametrize("seed", range(6))
def test_fills_seek_out_words_that_stand_out(seed, monkeypatch):
    slow_the_clock(monkeypatch)
    rng = random.Random(seed)
    words, _ = random_lists(rng, "ABCD")
    scores = dict.fromkeys(words, 1) | dict.fromkeys(rng.sample(words[:60], 4), 1000)
    pattern = ["...#", "....", "#..."]
    best = list(formist.fill(pattern, scores, best=3, strategy="propagate"))
    assert list(formist.fill(pattern, scores, best=3)) == best
    few = list(formist.fill(pattern, scores, limit=5))
    assert few[0].score == best[0].score
    assert len(set(few)) == 5


@pytest.mark.parametrize("asked", [{"best": 1}, {"polish": 600}])
def test_best_and_polish_pack_words_that_stand_out(asked, monkeypatch):
    listed = formist.load_lexicon("crossword").of_length(5)
    scores = dict.fromkeys(listed, 1) | dict.fromkeys(listed[::100], 1000)
    count_looks(monkeypatch, 100)
    search = formist.fill(["....."] * 5, scores, timeout=20, jobs=1, **asked)
    packers = []
    monkeypatch.setattr(Packer, "_afresh", lambda *_: packers.append(search.stop()) or iter([None]))
    list(search)
    assert packers


@pytest.mark.parametrize("also", [(), ("--clues", "list.txt")])
def test_the_lists_clues_go_into_the_puzzle(cli, saved, also):
    saved("Word,Clue\nball,Round toy\nlady,Lord's partner\nzebra,Striped grazer\n")
    grid = saved("BALL\nAREA\nLEAD\nLADY\n", "grid.txt")
    flags = "--prefer", "list.txt", "--allow-repeats", "-o", "out.ipuz"
    code, _, err = cli("fill", grid, *flags, *also)
    clues = formist.load_puzzle(grid.with_name("out.ipuz")).clues
    assert code == 0 and (clues["1A"], clues["4D"]) == ("Round toy", "Lord's partner")
    assert "left out: ZEBRA" in err and "match no" not in err and "looks like clues" not in err
    assert err.count("skipped the header") == 1


def test_its_json_reads_back_as_a_grid(cli, saved):
    grid = saved("BALL\nAREA\nLEAD\nLADY\n", "grid.txt")
    cli("fill", grid, "--prefer", saved("ball"), "--allow-repeats", "-o", "out.json")
    assert cli("fill", "out.json", "--allow-repeats", "-f", "lines").out == "BALL AREA LEAD LADY\n"
