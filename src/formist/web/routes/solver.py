"""Solving a pasted word-find, and saving what was found as a sheet or as a page to play."""

from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

import formist
from formist import Grid, InputError, WordFind
from formist.base import limits
from formist.printing.rendering import drawn_formats
from formist.puzzles.wordfind.find import parse_grid_and_words
from formist.puzzles.wordfind.formats import match_formats, word_find_formats
from formist.puzzles.wordfind.match import DIRECTIONS, Match
from formist.puzzles.wordfind.placement import Placement
from formist.puzzles.wordfind.sheets.handout import draw_matches
from formist.text.cells import Place
from formist.text.languages import language_code
from formist.text.letters import spelt_out
from formist.web.action import Action
from formist.web.downloads import download, format_in, sheet_in
from formist.web.lexicons import ANY_SCORE, lexicon_for
from formist.web.routes.word_box import WordBox
from formist.web.routes.wordfinds import WordFindRequest
from formist.web.schema import Document, one_of
from formist.web.work import Work

SOLVE_SIDE = 100
SHOWN_MATCHES = 5_000

Text = Annotated[str, Meta(min_length=1, max_length=limits.SPELLING_LENGTH)]


class MatchFields(Struct):
    word: Text
    direction: str
    cells: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=limits.WORD_LENGTH)]


class SolverRequest(WordFindRequest):
    grid: str = ""
    min_length: int = 3
    cells: tuple[tuple[Text, ...], ...] = ()
    matches: Annotated[tuple[MatchFields, ...], Meta(max_length=SHOWN_MATCHES)] = ()


def solve(request: SolverRequest, _: Work) -> Document:
    grid, listed = parse_grid_and_words(request.grid, "the grid", request.orthography, SOLVE_SIDE)
    typed = [*WordBox(request).clues(), *request.words] or list(listed)
    if len(typed) > limits.HIDE_WORDS:
        raise InputError(f"there are more words than the limit of {limits.HIDE_WORDS:,}")
    lexicon = None if typed else lexicon_for(request, "english")
    matches = formist.find(
        grid,
        typed or lexicon,
        wrap=request.wrap,
        directions=request.chosen_directions,
        min_length=request.min_length,
        min_score=ANY_SCORE,
        fold_accents=request.fold_accents,
        language=request.language,
    )
    if request.format is not None:
        one_of("format", request.format, ("pdf", "svg"))
        format = format_in(request, match_formats(sheet_in(request)))
        return download(format.write(matches), "", "solution", format)
    shown = [match._asdict() for match in islice(matches, SHOWN_MATCHES)]
    return {
        "rows": grid.rows,
        "cells": grid.cells,
        "matches": shown,
        "count": matches.count(),
        "absent": matches.absent,
    }


def save(request: SolverRequest, _: Work) -> Document:
    """It draws the matches that it is sent, since another search might find others."""
    sheet, (grid, matches) = sheet_in(request), _solution(request)

    def draw(suffix: str, found: list[Match]) -> bytes:
        return draw_matches(suffix, grid, found, sheet)

    if one_of("format", request.format, ("pdf", "svg", "html")) != "html":
        drawn = format_in(request, drawn_formats(draw))
        return download(drawn.write(matches), "", "solution", drawn)
    if not matches:
        raise InputError("no word is in the grid, so there is nothing to play")
    once = {match.word: match for match in matches}.values()
    placements = tuple(Placement(*match, spelt_out(match.word)) for match in once)
    language = language_code(request.language)
    puzzle = WordFind(grid, placements, wrap=request.wrap, language=language)
    page = format_in(request, word_find_formats(sheet, as_set=False))
    return download(page.write([puzzle]), "", "word-find", page)


def _solution(request: SolverRequest) -> tuple[Grid, list[Match]]:
    cells = request.cells
    if len({*map(len, cells)}) != 1 or not cells[0]:
        raise InputError('"cells" must have rows of one length')
    height, width = len(cells), len(cells[0])
    limits.require_sides(height, width, SOLVE_SIDE)
    places = (place for match in request.matches for place in match.cells)
    if not all(0 <= row < height and 0 <= column < width for row, column in places):
        raise InputError('"matches" must lie inside the grid')
    return Grid(cells), [
        Match(each.word, one_of("direction", each.direction, DIRECTIONS), each.cells)
        for each in request.matches
    ]


ACTIONS = {
    "wordfind/solve": Action(solve, "grid", "searches"),
    "wordfind/solution": Action(save, "cells format"),
}
