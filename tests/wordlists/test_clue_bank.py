"""The clues that ship, and the rules by which the build script makes them."""

from importlib import import_module

import pytest

from formist.wordlists.built_in import built_in_text
from formist.wordlists.english.clue_bank import clues_for
from support.paths import ROOT

PARTS = {
    "noun": "bell horn person hat wood fire act rim danger equipment",
    "verb": "cut chop sell make warn move go cause be eat",
    "adj": "small round",
    "adv": "usually quickly",
}
PARADIGMS = {
    ("cut", "verb"): [["cut"], ["cutting"], ["cuts"]],
    ("eat", "verb"): [["ate"], ["eaten"], ["eating"], ["eats"]],
}


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts" / "dictionaries")
    return import_module


@pytest.fixture
def sense(script):
    def make(spelling, part="noun", gloss="", tags=0, rank=0, synonyms=()):
        known = (spelling, part, tags, False, False, set(), rank, gloss, synonyms, gloss, "06")
        return script("wordnet_files").Sense(*known, set())

    return make


@pytest.fixture
def grammar(script, sense):
    senses = [sense(word, part) for part, words in PARTS.items() for word in words.split()]
    english = dict.fromkeys(["bells", "horns", "people", "acts", "hats", "chopped"], 50)
    return script("gloss_grammar").Grammar(senses, PARADIGMS, english, {})


def test_an_answer_is_found_however_it_is_spelt():
    assert clues_for("Café") == clues_for("CAFE") != ()
    assert clues_for("I see") == clues_for("ISEE") != ()
    assert clues_for("") == clues_for("qzx") == clues_for("idiot") == ()


def test_the_bank_has_the_written_clues_and_keeps_the_rules(script):
    bank = {x: clues for x, *clues in (x.split("\t") for x in built_in_text("clues").splitlines())}
    written = script("build_clues").read_written()
    assert {answer: bank.get(answer, []) for answer in written} == written
    fault = script("clue_rules").fault
    assert not [(x, clue) for x in list(bank)[::100] for clue in bank[x] if fault(x, clue)]


@pytest.mark.parametrize(
    ("answer", "clue", "cause"),
    [
        ("ATE", "Was eating", "shares a root"),
        ("ICEDTEA", "Cold tea", "shares a root"),
        ("ONIT", "Get on it", "holds the answer"),
        ("DOLT", "Idiot", "is unpleasant"),
        ("TIE", "See 5 Down", "reference"),
        ("POE", "Writer (1809-1849)", "enumeration"),
        ("CAT", "Pet " * 20 + "tiger", "too long"),
    ],
)
def test_a_faulty_written_clue_stops_the_build(script, answer, clue, cause):
    with pytest.raises(SystemExit, match=f"^{answer}: .*{cause}"):
        script("build_clues").require_fair({"DOG": ["Pet"], answer: [clue]})


@pytest.mark.parametrize(
    ("text", "plural"),
    [
        ("a small bell that warns", "small bells that warn"),
        ("someone who makes and sells hats", "people who make and sell hats"),
        ("a bell or horn on a rim", "bells or horns on a rim"),
        ("a bell that warns of danger and sells hats", ""),
        ("a bell with its rim", ""),
        ("equipment for a fire", ""),
    ],
)
def test_a_definition_is_made_plural_or_given_up(grammar, text, plural):
    assert grammar.as_plural(text) == plural


@pytest.mark.parametrize(
    ("text", "form", "inflected"),
    [
        ("cut or chop wood", "present", "cuts or chops wood"),
        ("cut, chop, or eat", "past", "cut, chopped, or ate"),
        ("quickly eat", "participle", "quickly eaten"),
        ("be small", "gerund", "being small"),
        ("cause to move or go", "present", "causes to move or go"),
        ("cut wood or make a fire", "past", ""),
    ],
)
def test_a_definition_takes_the_tense_or_is_given_up(grammar, text, form, inflected):
    assert grammar.as_verb(text, form) == inflected


def test_a_definition_is_cut_only_where_it_is_whole(grammar):
    assert grammar.without_aside("a small round bell, usually of wood") == "a small round bell"
    assert grammar.without_aside("a bell that is usually small") == ""


@pytest.mark.parametrize(
    ("word", "meanings", "clues"),
    [
        ("horn", [("a warning device", 9), ("an antler", 2)], ["Warning device"]),
        ("horns", [("a small bell", 9)], ["Small bells"]),
        ("horn", [("a warning device", 0), ("an antler", 0)], []),
        ("horn", [("a device like a foghorn", 9)], []),
        ("horn", [("a device; an offensive word", 9), ("an antler", 8)], []),
        ("nato", [("a defense pact", 0)], ["Defense pact: Abbr."]),
    ],
)
def test_only_a_clear_and_decent_commonest_sense_gives_a_clue(
    script, sense, grammar, word, meanings, clues
):
    spelling = {"nato": "NATO"}.get(word, "horn")
    senses = [sense(spelling, "noun", x, tags, rank) for rank, (x, tags) in enumerate(meanings)]
    zipf = dict.fromkeys(" ".join(["bells abbr", *(gloss for gloss, _ in meanings)]).split(), 5)
    english = {"horn": 70, "horns": 70}
    maker = script("wordnet_clues").ClueMaker(senses, [], grammar, english, zipf)
    assert maker.clues(word, 60) == clues
