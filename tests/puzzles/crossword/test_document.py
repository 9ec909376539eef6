"""Linked clues, formatting, shading and given letters on a `Crossword`."""

from dataclasses import replace

import pytest

from formist import Crossword, InputError, Run, save_puzzle
from formist.text.styled import as_markup, plain

ITALIC = frozenset({"i"})
MINI = Crossword.parse(["CAT", "U#O", "PEP"])


def test_a_linked_clue_has_every_number_and_the_rest_point_to_it():
    crossword = replace(MINI, clues={"1A": "Feline summit"}, links={"1A": ("2D", "3A")})
    listed = [(x.label, plain(x.runs)) for way in "AD" for x in crossword.listed_clues(way)]
    assert listed == [
        ("1, 2 Down, 3", "Feline summit"),
        ("3", "See 1"),
        ("1", ""),
        ("2", "See 1 Across"),
    ]


@pytest.mark.parametrize(
    ("clue", "markup"),
    [
        ("A <b> & Jaws", "A &lt;b&gt; &amp; <i>Jaws</i>"),
        ("A <b> & Jaws (3)", "A &lt;b&gt; &amp; <i>Jaws</i> (3)"),
        ("Reworded", "Reworded"),
    ],
)
def test_formatting_outlasts_an_enumeration_but_not_a_rewording(clue, markup):
    formatting = {"1A": (Run("A <b> & "), Run("Jaws", ITALIC))}
    crossword = replace(MINI, clues={"1A": clue}, formatting=formatting)
    assert as_markup(crossword.clue_runs("1A")) == markup


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"shading": {(0, 0): 'red"/>'}}, "give one like #DCDCDC"),
        ({"given": [(0, 0)]}, "given must be a set"),
        ({"links": {"1A": "2D"}}, "tuples of other slots"),
        ({"links": {"1A": ("9D",)}}, "different slots of the grid"),
        ({"links": {"1A": ("1A",)}}, "different slots of the grid"),
        ({"formatting": {"1A": ("text",)}}, "tuples of Runs"),
        ({"formatting": {"1A": (Run("x", frozenset({"script"})),)}}, "a frozenset of any of"),
    ],
)
def test_fields_of_the_wrong_shape_are_refused(tmp_path, fields, message):
    with pytest.raises(InputError, match=message):
        save_puzzle(replace(MINI, **fields), tmp_path / "x.ipuz")
