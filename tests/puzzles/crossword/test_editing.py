"""What the library offers an editor: live advice, regions, turns and copies."""

import warnings
from itertools import product
from random import Random

import pytest

import formist
from formist import Crossword, DoesNotFit, Grid, Lexicon
from formist.base.effort import Effort
from formist.base.formats import by_suffix
from formist.printing.options import SheetOptions
from formist.puzzles.crisscross.copying import criss_cross_copies
from formist.puzzles.crossword.editing import Adviser, with_enumerations
from formist.puzzles.crossword.regions import region_alone
from formist.puzzles.wordfind.copying import word_find_copies
from formist.puzzles.wordfind.formats import word_find_formats
from formist.search.strategies.propagate import index
from formist.search.strategies.propagate.diagnosis import Diagnosis


def random_lexicon(random):
    words = ["".join(x) for length in (2, 3, 4) for x in product("ABC", repeat=length)]
    return Lexicon({word: random.randint(1, 9) for word in random.sample(words, 70)})


def random_crossword(random, cells):
    """Every cell lies in a slot. A bar may part a row."""
    while True:
        rows = ["".join(random.choices(cells, k=4)) for _ in range(3)]
        bars = frozenset([(random.randrange(3), 1)] * (random.random() < 0.3))
        crossword = Crossword(Grid(Grid.parse(rows).cells, bars))
        if set().union(*crossword.slots.values()) == set(crossword.grid.places()) != set():
            return crossword


@pytest.mark.parametrize("seed", range(8))
def test_live_advice_agrees_with_a_fresh_search(seed):
    random = Random(seed)
    lexicon = random_lexicon(random)
    for _ in range(25):  # One index serves them all. D is in no word.
        crossword = random_crossword(random, random.choice(["......AB#", "..AABBCC#", "...ABCD#"]))
        search = formist.fill(crossword, lexicon, all=True)
        fills, typed = list(search), set(map(crossword.answer, crossword.slots))
        # A search lets other slots hope for an unlisted entry, so its advice is then less strict.
        for number, slot in enumerate(crossword.slots):
            words, total, alone = Adviser(crossword, lexicon).suggestions(slot, 1000)
            offered, fresh = [] if alone else words, list(search.candidates(slot))
            assert {fill.words[number] for fill in fills} <= set(offered) <= set(fresh)
            own = [x for x in lexicon.look_up(crossword.answer(slot)) if x not in typed]
            assert not alone or "." not in crossword.answer(slot) or words == own
            assert total == len(words) and (offered == fresh or search.unlisted)
        found = Adviser(crossword, lexicon).obstacles(0)
        assert bool(found) == (not fills)
        dead = [{x for x in each if len(x.slots) == 1} for each in (found, search.obstacles(0))]
        assert dead[0] == dead[1] or (search.unlisted and dead[0] > dead[1])


def test_a_reused_index_gives_the_library_s_candidates():
    lexicon = Lexicon(["cat", "cab", "ore", "web", "cow", "are", "teb", "beb", "at", "to"])
    for top, bottom in product(["...", "C..", "CAT", "CAW", "Z..", "#.."], ["...", "WEB"]):
        search = formist.fill([top, "...", bottom], lexicon)
        quick = Diagnosis(search.problems[0], lexicon)
        for number, slot in enumerate(search.crossword.slots):
            assert quick.candidates(number) == list(search.candidates(slot))


def test_blocks_and_unlisted_entries_keep_the_index():
    lexicon = random_lexicon(Random(0))
    unlisted = next(word for word in map("".join, product("ABC", repeat=4)) if word not in lexicon)
    models = []
    for top in "....", "#...", unlisted:
        Adviser(Crossword.parse([top, "....", "...."]), lexicon, True).suggestions("1D", 1)
        models.append(index._latest[0][1])
    assert models[0] is models[1] is models[2]


def test_letters_of_several_code_points_get_advice():
    lexicon = Lexicon(["किता", "किब", "ताल"])
    adviser = Adviser(Crossword.parse(["कि ."]), lexicon, no_dupes=True)
    assert adviser.suggestions("1A", 9).words == ["किता", "किब"]
    assert dict(adviser.proofs("1A", 9)) == {"किता": True, "किब": True}


@pytest.mark.parametrize("rules", [{}, {"max_shared_substring": 2}, {"no_dupes": True}])
@pytest.mark.filterwarnings("ignore:dupes, but given")
def test_proofs_agree_with_every_fill(rules):
    random, seen = Random(1), set()
    words = ["".join(x) for length in (2, 3, 4) for x in product("EST", repeat=length)]
    lexicon = Lexicon({word: random.randint(1, 9) for word in random.sample(words, 85)})
    for _ in range(30):
        crossword = random_crossword(random, random.choice(["......ES#", "...EESST#"]))
        fills = list(formist.fill(crossword, lexicon, all=True, **rules))
        adviser = Adviser(crossword, lexicon, **rules)
        for number, slot in enumerate(crossword.slots):
            offered, used = adviser.suggestions(slot, 999).words, {x.words[number] for x in fills}
            proofs = dict(adviser.proofs(slot, 999))
            assert proofs == {word: word in used for word in offered} and used <= set(offered)
            # A dead end makes room for the next word.
            few = [word for word, leads in adviser.proofs(slot, 2) if leads]
            assert few == [word for word in offered if word in used][:2]
            seen.update(proofs.values())
    assert seen == {True, False}


def test_suggestions_keep_the_rules_and_typed_dupes_are_excused():
    lexicon = Lexicon(["cats", "dogs", "scat", "hens", "fuck"])
    crossword = Crossword.parse(["CAT#", "####", "....", "####", "DOG#", "####", "DOGS"])

    def offered(**rules):
        adviser = Adviser(crossword, lexicon, **rules)
        words, total, _ = adviser.suggestions("2A", 9)
        assert dict(adviser.proofs("2A", 9)) == dict.fromkeys(words, True) and total == len(words)
        return words

    assert offered() == ["CATS", "HENS", "SCAT"]
    assert offered(no_dupes=True) == ["HENS", "SCAT"]
    assert offered(no_dupes=True, language="de")[0] == "CATS"
    assert offered(max_shared_substring=2) == ["HENS"]


@pytest.mark.parametrize(
    ("rows", "ending"),
    [
        (["C..", "A##", "T##"], "together"),
        (["ORE#", "####", "O..S"], "or be dupes"),
        (["O...", ".###", ".###"], "together without a dupe"),
    ],
)
def test_dupes_are_blamed_only_if_they_are_the_cause(rows, ending):
    crossword, lexicon = Crossword.parse(rows), Lexicon(["cat", "ore", "ores"])
    search = formist.fill(crossword, lexicon, no_dupes=True)
    assert not list(search)
    for found in search.obstacles(), Adviser(crossword, lexicon, no_dupes=True).obstacles(0):
        assert found[0].reason.endswith(ending)


def brute_refills(crossword, region, lexicon):
    """Each way to fill the region, if its slots can be completed with no word used twice."""
    grid, runs = crossword.grid, crossword.slots.values()
    touched = [run for run in runs if not region.isdisjoint(run)]
    whole = [run for run in runs if run not in touched and "." not in map(grid.__getitem__, run)]
    cells = sorted(region) + sorted({p for run in touched for p in run if grid[p] == "."} - region)
    for letters in product("ABC", repeat=len(cells)):
        chosen = dict(zip(cells, letters))
        words = ["".join(chosen.get(p, grid[p]) for p in run) for run in touched + whole]
        if all(x in lexicon for x in words[: len(touched)]) and len(set(words)) == len(words):
            yield letters[: len(region)]


def test_a_region_s_fills_equal_brute_force():
    fillable = 0
    for seed in range(150):
        random = Random(seed)
        lexicon, crossword = random_lexicon(random), random_crossword(random, "...ABC#")
        region = set(random.sample(list(crossword.grid.places()), 2))
        fills = formist.fill(region_alone(crossword, region), lexicon, all=True)
        found = [tuple(Grid.parse(x.rows)[place] for place in sorted(region)) for x in fills]
        assert sorted(found) == sorted(set(brute_refills(crossword, region, lexicon))), seed
        fillable += bool(found)
    assert fillable > 30


def test_enumerations_are_added_where_a_clue_has_none():
    crossword = Crossword(Grid.parse(["ZAP", "###", "QAT"]), clues={"1A": "One", "2A": "Two (1,2)"})
    assert with_enumerations(crossword, ["za-p"]).clues == {"1A": "One (2-1)", "2A": "Two (1,2)"}


WORDS = ["planet", "comet", "moon", "orbit", "crater", "rocket"]


@pytest.mark.parametrize("seed", range(5))
def test_a_turn_changes_one_word_s_direction_and_nothing_else(seed):
    puzzle = formist.hide(WORDS, size=10, seed=seed)
    for old in puzzle.placements:
        turned = puzzle.turn(old.word)
        assert turned.placement(old.word).direction != old.direction
        assert set(puzzle.placements) - set(turned.placements) == {old}
        assert not turned.flaws()


def test_a_turn_keeps_a_cell_if_it_can_and_says_when_there_is_no_room():
    puzzle = formist.hide(["abc"], size=9, seed=1).move("abc", (0, 0), "E")
    assert puzzle.turn("abc", "N").placement("abc").cells == ((2, 2), (1, 2), (0, 2))
    with pytest.raises(DoesNotFit, match="ABC has no room going S"):
        formist.hide(["abc"], size="2x5", seed=1).turn("abc", "S")


@pytest.mark.filterwarnings("ignore:.*no clue")
def test_copies_of_an_edited_word_find_have_its_words_and_rules():
    options = {"mask": "diamond", "size": 13, "message": "hi", "directions": "E,S", "seed": 3}
    puzzle = formist.hide(["crêpe", "moon"], secret=["owl"], fold_accents=True, **options)
    puzzle = puzzle.add("comet", clue="It has a tail").remove("moon")
    first, *others = copies = word_find_copies(puzzle, 4)
    assert first is puzzle and len({copy.grid for copy in copies}) == 4
    assert copies == word_find_copies(puzzle, 4)
    for copy in others:
        assert {each.word for each in copy.placements} == {"CREPE", "OWL", "COMET"}
        assert list(copy.grid.places()) == list(puzzle.grid.places())
        for part in "clues", "secrets", "message", "directions":
            assert getattr(copy, part) == getattr(puzzle, part)


def test_copies_of_a_packed_word_find_are_packed_afresh():
    pack = formist.load_lexicon(min_score=80)
    puzzle = formist.hide(["moon"], size=6, pack=pack, seed=1)
    _, copy = word_find_copies(puzzle, 2, pack=pack, own_words={"MOON"})
    assert "moon" in copy.words and set(copy.words) != set(puzzle.words)


def test_copies_of_a_criss_cross_have_its_clues():
    with warnings.catch_warnings(action="ignore"):
        puzzle = formist.crisscross(WORDS, clues={"moon": "It waxes"}, secret=["sun"], seed=1)
        copies = criss_cross_copies(puzzle, 3)
    assert copies[0] is puzzle and len({copy.grid for copy in copies}) == 3
    for copy in copies:
        assert [(copy.answer(x), clue) for x, clue in copy.clues.items()] == [("MOON", "It waxes")]
        assert (copy.word_bank, copy.secrets) == (puzzle.word_bank, {"SUN"})


@pytest.mark.parametrize("suffix", [".pdf", ".svg"])
def test_laying_sheets_out_can_be_stopped(suffix):
    puzzle, effort = formist.hide(WORDS, seed=1), Effort()
    effort.stop(formist.StopReason.REQUEST)
    with pytest.raises(formist.SearchStopped), effort.enforced():
        by_suffix(word_find_formats(SheetOptions(), as_set=False))[suffix].write([puzzle])
