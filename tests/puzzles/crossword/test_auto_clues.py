"""Clues from the bank, for fills, designs, criss-crosses and word-finds."""

import json
from dataclasses import replace

import pytest

import formist
from formist import Crossword, FormistWarning, InputError
from formist.puzzles.crossword.auto_clues import auto_clued
from formist.wordlists.english import clue_bank
from formist.wordlists.english.clue_bank import clues_for

FARM = ["CAT", "ORE", "WEB"]
WORDS = ["cat", "ore", "web", "cow", "are", "teb"]
BANK = {"CAT": "Pet", "ORE": "Rock\tMine find", "WEB": "Net", "COW": "Mooer", "ARE": "Exist"}
SOURCES = "(model-written, or made from WordNet)"

pytestmark = pytest.mark.filterwarnings("ignore::formist.FormistWarning")


@pytest.fixture
def bank(monkeypatch):
    monkeypatch.setattr(clue_bank, "_bank", lambda: small)
    small = dict(BANK)
    return small


def finished(grid, words=None, **keywords):
    search = formist.fill(grid, words, auto_clues=True, **keywords)
    return search.puzzle(next(search))


def test_a_design_around_a_list_is_fully_clued_and_passes_check(cli, saved):
    trip = saved("Word,Clue\nZorba,Our guide\nolive,What we picked\n", "trip.csv")
    flags = ["--containing", "zorba", "--containing", "olive", "--style", "british", "-s", 7]
    code, _, err = cli("design", *flags, "--clues", trip, "--auto-clues", "-o", "trip.ipuz")
    puzzle = formist.load_puzzle("trip.ipuz")
    clues = {puzzle.answer(name): puzzle.clues[name] for name in puzzle.slots}
    assert (code, clues.pop("ZORBA"), clues.pop("OLIVE")) == (0, "Our guide", "What we picked")
    assert all(clue in clues_for(word) for word, clue in clues.items())
    assert "no clue" not in err
    assert puzzle.notes.removesuffix(".") in err
    assert not [x for x in formist.check(puzzle, ["zorba"]).findings if "clue" in x.kind]


@pytest.mark.parametrize(
    ("keywords", "count"),
    [
        ({}, 0),
        ({"words": ["teb"]}, 1),
        ({"containing": ["teb"]}, 1),
        ({"prefer": ["teb"], "polish": 0.1}, 1),
        ({"clues": {"teb": "Mine"}}, 1),
        ({"clues": {"teb": ""}}, 0),
        ({"slot": {"3D": ["teb"]}}, 1),
    ],
)
def test_only_the_users_own_words_may_lack_a_clue(bank, keywords, count):
    lists = [dict.fromkeys(WORDS, 50)]
    search = formist.fill(["CAT", "...", "..."], wordlist=lists, auto_clues=True, **keywords)
    assert len(list(search)) == count


def test_a_design_takes_no_word_that_cannot_be_clued(bank):
    words = dict.fromkeys(WORDS, 50)
    designs = [formist.design((), words, size=4, auto_clues=x) for x in (False, True)]
    assert ["TEB" in search.problems[0].domains[0].words for search in designs] == [True, False]


def test_the_users_clues_win_and_are_never_repeated(bank):
    own = Crossword.parse(FARM)
    with pytest.warns(FormistWarning, match="no clue for these, so write your own: 3D TEB"):
        puzzle = finished(replace(own, clues={"1A": "rock."}, notes="Hi"), clues={"web": "Mine"})
    ours = {"4A": "Mine find", "1D": "Mooer", "2D": "Exist"}
    assert puzzle.clues == {"1A": "rock.", "5A": "Mine"} | ours
    assert puzzle.notes == f"Hi\nFormist supplied the clues for 4A, 1D, 2D {SOURCES}."


def test_answers_that_share_a_clue_are_told_apart(bank):
    bank |= {"WEB": "Rock", "COW": "Pet", "ARE": "Pet", "TEB": "Odd"}
    puzzle = auto_clued(Crossword.parse(FARM))
    assert list(puzzle.clues.values()) == [
        *("Pet", "Mine find", "Rock", "Pet (first letter: C)", "Pet (first letter: A)", "Odd")
    ]
    assert puzzle.notes == f"Formist supplied all the clues {SOURCES}."


def test_the_note_follows_a_rewritten_clue(bank):
    search = formist.fill(finished(FARM), clues={"1A": "Mouser"})
    notes = search.puzzle(next(search)).notes
    assert notes == f"Formist supplied all the clues but those for 1A, 3D {SOURCES}."


def test_open_linked_and_skipped_slots_are_left_bare(bank):
    bank |= {"CATWEB": "Both"}
    puzzle = replace(Crossword.parse(["CAT", "OR.", "WEB"]), links={"1A": ("5A",)})
    assert auto_clued(puzzle, skip=["2D"]).clues == {"1A": "Both", "1D": "Mooer"}


def test_an_enumeration_alone_is_no_clue(bank):
    puzzle = replace(Crossword.parse(FARM), clues={"1A": "(3)", "4A": "(1984)"})
    assert [auto_clued(puzzle).clues[name] for name in ("1A", "4A")] == ["Pet", "(1984)"]


def test_the_clue_of_a_chosen_answer_gives_way_to_ours(bank):
    unsolved = replace(Crossword.parse(["CAT", "...", "..."]), clues={"1A": "Tom", "1D": "Bull"})
    with pytest.warns(FormistWarning, match="their clues are left out: 1D 'Bull'$"):
        clues = finished(unsolved, WORDS).clues
    assert (clues["1A"], clues["1D"]) == ("Tom", "Mooer")


@pytest.mark.parametrize("name", ["out.json", "out.jsonl"])
def test_json_has_the_clues_of_each_fill(cli, saved, bank, tmp_path, name):
    bank |= {"CAT": "Pet {}"}
    code, _, err = cli(
        "fill", saved("...\n...\n...\n"), *WORDS, "--all", "--auto-clues", "-o", name
    )
    text = (tmp_path / name).read_text()
    fills = json.loads(text) if name == "out.json" else map(json.loads, text.splitlines())
    assert (code, sorted(x["clues"]["1A"] for x in fills)) == (0, ["Mooer", "Pet {}"]), err


def test_text_has_the_clues_of_each_fill(cli, saved, bank):
    out = cli("fill", saved("...\n...\n...\n"), *WORDS, "--all", "--auto-clues")[1]
    assert "\nClues\n  1A Pet\n  4A Rock\n  5A Net\n  1D Mooer\n  2D Exist\n" in out
    assert "\nClues\n  1A Mooer\n" in out


def test_no_fill_is_not_taken_for_a_proof_about_the_whole_list(cli, saved, bank):
    words = saved("\n".join(WORDS), "words.txt")
    code, _, err = cli("fill", saved("...\n...\n...\n"), "-w", words, "--auto-clues")
    assert (code, "no fill from the words that --auto-clues can clue" in err) == (1, True)


def test_a_criss_cross_clues_all_but_its_secrets_and_unknown_words(bank):
    with pytest.warns(FormistWarning, match="Formist supplied the clues for cat "):
        puzzle = formist.crisscross(
            ["cat", "cow", "tweb"], clues={"cow": "Ours"}, secret=["web"], auto_clues=True, seed=1
        )
    clues = {puzzle.answer(name): clue for name, clue in puzzle.clues.items()}
    assert (clues, puzzle.word_bank) == ({"CAT": "Pet", "COW": "Ours"}, ["tweb"])
    (name,) = (name for name in puzzle.slots if puzzle.answer(name) == "CAT")
    assert puzzle.notes == f"Formist supplied the clues for {name} {SOURCES}."


def test_a_word_find_clues_all_but_its_secrets_and_unknown_words(bank):
    with pytest.warns(FormistWarning, match="lists the words themselves: tweb$"):
        puzzles = formist.hide(["cat", "tweb"], secret=["ore"], auto_clues=True, copies=2)
    assert [puzzle.clues for puzzle in puzzles] == [{"CAT": "Pet"}] * 2
    assert formist.hide(["cat"], clues={"cat": "Tom"}, auto_clues=True).clues == {"CAT": "Tom"}


@pytest.mark.parametrize("make", [formist.hide, formist.crisscross, formist.design, formist.fill])
def test_another_language_is_refused(make):
    with pytest.raises(InputError, match="only English clues"):
        make(["ROJOSOSCUROSYYA"], wordlist=[{"red": 50}], language="es", auto_clues=True)


def test_words_shows_the_clues(cli, saved, bank):
    asked = ["words", "...", "-w", saved("ore;60\nteb;50\n"), "--clues"]
    assert cli(*asked)[1] == "ORE  60  Rock | Mine find\nTEB  50\n"
    assert cli(*asked, "-f", "lines")[1] == "ORE\tRock\tMine find\nTEB\n"
    records = map(json.loads, cli(*asked, "-f", "json")[1].splitlines())
    assert [record["clues"] for record in records] == [["Rock", "Mine find"], []]
    assert cli(*asked, "--language", "es")[0] == 2


@pytest.mark.parametrize("name", ["out.txt", "out.json"])
def test_a_report_has_the_users_clues_too_and_reads_back(cli, saved, bank, tmp_path, name):
    flags = ["--clues", saved("teb: Mine", "mine.txt"), "--auto-clues", "-o", name]
    assert cli("fill", saved("\n".join(FARM)), *flags)[0] == 0
    assert "Mine" in (tmp_path / name).read_text()
    code, out, err = cli("fill", name, "-f", "lines")
    assert (code, out, "not its clues" in err) == (0, "CAT ORE WEB\n", True)


def test_a_criss_cross_has_its_clues_in_json(cli, bank):
    record = json.loads(cli("crisscross", "cat", "cow", "--auto-clues", "-f", "json")[1])
    assert sorted(record["clues"].values()) == ["Mooer", "Pet"]
