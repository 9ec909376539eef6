"""Making, editing, solving and saving word-finds."""

from itertools import islice

import formist
from formist import InputError, SearchStopped, WordFind
from formist.api.find import parse_grid_and_words
from formist.api.formats import Holds
from formist.api.hide import retitled
from formist.api.puzzles import SAVED_WORD_FIND, parse_saved_word_find, render_puzzle
from formist.api.vocabulary import limits
from formist.web.fields import Document, Fields, download
from formist.web.lists import ANY_SCORE, lexicon_for
from formist.web.work import Work

SOLVE_SIDE = 100
SHOWN_MATCHES = 5_000


def make(fields: Fields, _: Work) -> Document:
    pack = lexicon_for(fields, "english") if fields.get("pack", bool, False) else None
    try:
        puzzle = formist.hide(
            fields.texts("words"),
            size=fields.optional("size", str),
            directions=_directions(fields),
            wrap=fields.get("wrap", bool, False),
            message=fields.get("message", str, ""),
            title=fields.get("title", str, ""),
            seed=fields.optional("seed", int),
            pack=pack,
            clues=fields.labels("clues"),
            ban=fields.texts("ban"),
            language=fields.optional("language", str),
        )
    except SearchStopped:
        raise SearchStopped(
            "time ran out before every word was placed, though a puzzle may exist: "
            "try again, or with a larger size, more directions or fewer words"
        ) from None
    return _view(puzzle)


def edit(fields: Fields, _: Work) -> Document:
    puzzle = _puzzle(fields)
    action = fields.choice("action", "open", "add", "move", "remove", "letter")
    if action == "letter":
        puzzle = puzzle.set_letter(fields.place("start"), fields.get("letter", str))
    elif action == "remove":
        puzzle = puzzle.remove(fields.get("word", str))
    elif action != "open":
        start = fields.place("start") if "start" in fields else None
        where = fields.get("word", str), start, fields.optional("direction", str)
        clue = fields.get("clue", str, "")
        puzzle = puzzle.add(*where, clue=clue) if action == "add" else puzzle.move(*where)
    return _view(puzzle)


def save(fields: Fields, _: Work) -> Document:
    puzzle, format = _puzzle(fields), fields.format("format", Holds.WORD_FIND)
    puzzle = retitled(puzzle, fields.get("title", str, puzzle.title))
    data = render_puzzle(puzzle, format, paper=fields.get("paper", str, "a4"))
    return download(data, puzzle.title, "word-find", format)


def solve(fields: Fields, _: Work) -> Document:
    language = fields.optional("language", str)
    grid, listed = parse_grid_and_words(
        fields.get("grid", str), "the grid", language=language, side=SOLVE_SIDE
    )
    typed = fields.texts("words") or list(listed)
    if len(typed) > limits.HIDE_WORDS:
        raise InputError(f"there are more words than the limit of {limits.HIDE_WORDS:,}")
    lexicon = None if typed else lexicon_for(fields, "english")
    matches = formist.find(
        grid,
        typed or lexicon,
        wrap=fields.get("wrap", bool, False),
        directions=_directions(fields),
        min_length=fields.get("min_length", int, 3),
        min_score=ANY_SCORE,
        language=language,
    )
    shown = [match._asdict() for match in islice(matches, SHOWN_MATCHES)]
    return {
        "rows": grid.rows,
        "cells": grid.cells,
        "matches": shown,
        "count": matches.count(),
        "absent": matches.absent,
    }


def _directions(fields: Fields) -> list[str] | None:
    if "directions" in fields and not fields.texts("directions"):
        raise InputError("choose at least one direction")
    return fields.texts("directions") or None


def _puzzle(fields: Fields) -> WordFind:
    name = fields.get("name", str, "the puzzle")
    return parse_saved_word_find(fields.get("saved", str), name)


def _view(puzzle: WordFind) -> Document:
    # `saved` travels as text, since JavaScript would round a large seed.
    return {
        "saved": render_puzzle(puzzle, SAVED_WORD_FIND).decode(),
        "problems": [flaw._asdict() for flaw in puzzle.flaws()],
        "message_cells": puzzle.message_cells,
    }
