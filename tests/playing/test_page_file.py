"""What a page's file holds, and what is refused, without a browser."""

import re
from dataclasses import replace

import pytest

import formist
from formist import Crossword, FormistWarning, InputError
from formist.playing.keys import key_rules
from formist.playing.labels import PageLabels, page_labels_in
from formist.text.languages import LANGUAGES

WORDS = "quince", "mulberry", "greengage"


@pytest.mark.parametrize("command", ["hide", "crisscross"])
def test_a_page_is_small_and_shows_no_answer_in_its_source(cli, tmp_path, command):
    assert cli(command, *WORDS, "--seed", 1, "-o", "fruit.html").code == 0
    source = (tmp_path / "fruit.html").read_text("utf-8")
    assert len(source) < 50_000
    assert not re.search("|".join([*WORDS, "https?:"]), source, re.IGNORECASE)


@pytest.mark.parametrize("command", ["hide", "crisscross"])
def test_a_page_holds_no_class_set(cli, tmp_path, command):
    outcome = cli(command, *WORDS, "--copies", 2, "-o", "class.html")
    assert outcome.code == 2
    assert "a .html file holds one puzzle" in outcome.err
    assert not (tmp_path / "class.html").exists()


def test_a_page_holds_no_book(tmp_path):
    with pytest.raises(InputError, match=r"\.pdf"):
        formist.book({"Fruit": WORDS, "Pets": ["cat", "dog"]}).save(tmp_path / "book.html")


def test_a_crossword_must_be_filled_and_its_missing_clues_are_named(tmp_path):
    with pytest.raises(InputError, match="2 empty cells: fill it first"):
        formist.save_puzzle(Crossword.parse(["A.", "[BC]D"]), tmp_path / "x.html")
    crossword = replace(Crossword.parse(["AB", "CD"]), clues={"1A": "x"}, links={"1A": ("2D",)})
    with pytest.warns(FormistWarning, match="no clue for 2 slots: 3A, 1D$"):
        formist.save_puzzle(crossword, tmp_path / "x.html")


@pytest.mark.parametrize(
    ("answers", "language", "key", "letters"),
    [
        ("CAFE", None, "é", "E"),
        ("CAFÉ", None, "é", "É"),
        ("AERGER", "de", "ä", "AE"),
        ("AÑO", "es", "ñ", "Ñ"),
        ("AÑO", "es", "á", "A"),
        ("İĞNE", "tr", "i", "İ"),
        ("ΓΑΤΑ", None, "ά", "Α"),
        ("עצ", "he", "ץ", "צ"),
        ("עץ", "he", "ץ", "ץ"),
        ("ネコ", "ja", "っ", "ツ"),
        ("قطة", "ar", "\u0650", ""),
    ],
)
def test_a_key_gives_the_letters_that_the_grid_would_hold(answers, language, key, letters):
    assert key_rules(answers, language)["respelt"].get(key, key.upper()) == letters


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_each_language_has_every_label_with_its_blanks(language):
    labels = page_labels_in(language)
    assert labels.solved != PageLabels().solved
    assert [x.count("{}") for x in labels] == [x.count("{}") for x in PageLabels()]
