"""What the classroom's and the solver's routes do that the library does not."""

import json
import warnings
from base64 import b64encode
from itertools import product

import pytest

from formist.printing.drawing import MARGIN
from formist.puzzles.crisscross.copying import criss_cross_copies
from formist.puzzles.crossword.sheets.handout import NUMBERED_CELL
from formist.puzzles.wordfind.files.opening import parse_saved_word_find
from formist.web import work
from formist.web.app import ACTIONS
from formist.web.routes.crisscrosses import CrissCrossRequest, _puzzle
from formist.web.schema import checked, parse_json

FARM = "tractor barn harvest meadow rooster stable orchard pasture plough shepherd scarecrow calf"


def ask(route, **fields):
    """The reply, as a page gets it."""
    document = parse_json(json.dumps(fields).encode())
    with work.noting_warnings():
        return json.loads(json.dumps(work.Work().run(lambda x: ACTIONS[route].run(document, x))[1]))


def word_find_in(reply):
    return parse_saved_word_find(reply["saved"], "the reply")


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("cat dog hen", {}),
        ("cat\tdog\nhen\towl", {}),
        ("cat\ndog", {"reading": "phrases"}),
        ("Word,Score\ncat,60\ndog,70", {}),
        ("Word,Kind,Clue\ncat,noun,It purrs", {}),
        ("It purrs a lot,cat\nIt barks,dog", {}),
        ("otter It floats.\nheron A tall bird.", {}),
        ("Week 5\nName: ____\n1. cat\n2. dog", {}),
        ("cat,60\ndog,70\nTotal,130", {}),
        ("pets\ncat\ndog", {"lines": {"pets": "title"}}),
    ],
)
@pytest.mark.parametrize("clue", ["", 'It hunts, and says "yip": twice', "7"])
def test_any_box_takes_an_added_word_and_loses_a_removed_one(text, fields, clue):
    box = {"text": text, **fields}
    reply = made = ask("wordfind/make", **box, size="9", seed=1)
    first = word_find_in(made).placements[0].word
    for change in (
        {"action": "add", "word": "red fox", "clue": clue},
        {"action": "remove", "word": first},
    ):
        reply = ask("wordfind/edit", **box, saved=reply["saved"], **change)
        box = reply.get("layout", {x: box[x] for x in box if x != "text"}) | {"text": reply["text"]}
        puzzle, table = word_find_in(reply), ask("lists/layout", **box)
        listed = [(x["spelling"], x["clue"]) for x in table["entries"]]
        assert listed == [(x.display, puzzle.clues.get(x.word, "")) for x in puzzle.placements]
        assert table["title"] == made["heading"]


def test_the_table_of_a_long_file_names_what_is_skipped_far_down():
    words = map("".join, product("bcdfghjk", repeat=3))
    data = b64encode("\n".join([*words, "r2d2"]).encode()).decode()
    table = ask("lists/layout", data=data)
    assert (len(table["rows"]), table["more"], table["words"]) == (20, True, 512)
    assert "'r2d2' on line 513" in table["notes"][0]


def test_a_table_of_words_keeps_quoted_and_empty_cells_in_their_columns():
    table = ask("lists/layout", text='cat,dog,"hen, owl"\nyak,,emu\nant,bee,fly')
    cells = [row["cells"] for row in table["rows"]]
    assert cells[:2] == [["cat", "dog", "hen, owl"], ["yak", "", "emu"]]
    assert table["columns"] == ["word"] * 3


def test_a_set_in_large_print_is_not_refused_for_a_copy_that_was_never_shown():
    puzzle = ask("crisscross/make", words=FARM.split(), seed=1)["crisscross"]
    inches = (len(puzzle["rows"][0]) * NUMBERED_CELL + 2 * MARGIN + 9) / 72  # It only just fits.
    sheet = {"crisscross": puzzle, "format": "svg", "large_print": True}
    reply = ask("crisscross/copies", **sheet, paper=f"{inches:.2f}x14in", copies=8)
    assert "are not those of small print: #" in reply["notes"][0], reply.get("error")
    refused = ask("crisscross/copies", **sheet, paper=f"{inches - 0.3:.2f}x14in", copies=8)
    assert f"a grid of {len(puzzle['rows'])}x{len(puzzle['rows'][0])} is" in refused["error"]


def test_each_copy_says_which_of_its_clues_are_ours():
    text = "planet\ncomet: It has a tail\nmeteor: It falls"
    fields = ask("crisscross/make", text=text, auto_clues=True, seed=1)["crisscross"]
    first = _puzzle(checked({"crisscross": fields}, CrissCrossRequest).crisscross)
    with warnings.catch_warnings(action="ignore"):
        copies = criss_cross_copies(first, 4)
    for copy in copies:
        [slot] = (name for name in copy.slots if copy.answer(name) == "PLANET")
        assert copy.notes.startswith(f"Formist supplied the clues for {slot} ")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"cells": [["A", "T"], ["O"]]}, "rows of one length"),
        ({"cells": []}, "rows of one length"),
        ({"cells": [["A"]]}, "inside the grid"),
        ({"matches": []}, "nothing to play"),
        ({"matches": [{"word": "A", "direction": "UP", "cells": [[0, 0]]}]}, "is one of E"),
    ],
)
def test_a_solution_that_makes_no_sense_is_refused(change, error):
    solved = ask("wordfind/solve", grid="AT\nOX", words=["at"]) | {"format": "html"}
    assert "data" in ask("wordfind/solution", **solved)
    assert error in ask("wordfind/solution", **solved | change)["error"]
