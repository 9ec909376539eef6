"""Making, editing and saving word-finds."""

from dataclasses import replace
from typing import Literal

from msgspec import structs

import formist
from formist import InputError, SearchStopped, WordFind
from formist.base import limits
from formist.base.errors import listed, warn
from formist.base.messages import option
from formist.puzzles.wordfind.copying import is_folded, word_find_copies
from formist.puzzles.wordfind.files.opening import parse_saved_word_find
from formist.puzzles.wordfind.files.saved import dump
from formist.puzzles.wordfind.formats import word_find_formats
from formist.puzzles.wordfind.hide import mask_of, rules_of
from formist.puzzles.wordfind.making.masks import MASKS
from formist.puzzles.wordfind.making.request import MaskName
from formist.text.captions import caption, checked_clue
from formist.text.cells import Place
from formist.web.action import Action
from formist.web.downloads import download, format_in, sheet_in
from formist.web.lexicons import lexicon_for
from formist.web.routes.word_box import WordBox, brief_in
from formist.web.schema import Document, Request, how_many, one_of
from formist.web.work import Work, unnoted


class WordFindRequest(Request):
    saved: str = ""
    mask: str | None = None
    directions: list[str] | None = None
    wrap: bool = False
    message: str = ""
    pack: bool = False
    action: Literal["open", "add", "move", "turn", "remove", "letter", "follow"] = "open"
    word: str = ""
    clue: str = ""
    letter: str = ""
    start: Place | None = None
    direction: str | None = None

    @property
    def chosen_directions(self) -> list[str] | None:
        """The directions. An empty list would mean all of them to the library."""
        if self.directions == []:
            raise InputError("choose at least one direction under " + option("directions"))
        return self.directions


def make(request: WordFindRequest, _: Work) -> Document:
    mask = None if request.mask is None else MaskName(one_of("mask", request.mask, MASKS))
    try:
        puzzle = formist.hide(
            **brief_in(request),
            mask=mask,
            directions=request.chosen_directions,
            wrap=request.wrap,
            message=request.message,
            pack=lexicon_for(request, "english") if request.pack else None,
        )
    except SearchStopped:
        changes = "a larger " + option("size") + ", more " + option("directions")
        raise SearchStopped(
            "time ran out before every word was placed, though a puzzle may exist: try again, "
            "or with " + changes + " or fewer " + option("words")
        ) from None
    return _view(puzzle) | {"heading": WordBox(request).title}


def edit(request: WordFindRequest, _: Work) -> Document:
    puzzle = parse_saved_word_find(request.saved, request.name)
    box = _box_of(puzzle, request)
    action, word, boxed = request.action, request.word, {"text": box.text}
    start, direction = request.start, request.direction
    if action == "letter":
        if start is None:
            raise InputError('"start" is required')
        puzzle = puzzle.set_letter(start, request.letter)
    elif action == "move":
        puzzle = puzzle.move(word, start, direction)
    elif action == "turn":
        puzzle = puzzle.turn(word, direction)
    elif action == "remove":
        old = puzzle.placement(word)
        puzzle, boxed = puzzle.remove(word), box.without_word(old.word, old.display)
    elif action == "follow":
        puzzle = _following(puzzle, box, request.fold_accents)
    elif action == "add":
        clue, folding = request.clue, request.fold_accents
        puzzle = puzzle.add(word, start, direction, clue=clue, fold_accents=folding)
        new = puzzle.placements[-1]
        if request.text is not None:
            boxed = box.with_word(new.word, new.display, puzzle.clues.get(new.word, ""))
    return _view(puzzle) | (boxed if request.text is not None else {})


def _following(puzzle: WordFind, box: WordBox, fold_accents: bool) -> WordFind:
    """The puzzle with the box's words and clues. The words that it has already stay in place."""
    entries = {each.word: each for each in box.read() if each.word not in puzzle.secrets}
    if not 0 < len(entries) <= limits.HIDE_WORDS:
        raise InputError(option("words") + f" must have from 1 to {limits.HIDE_WORDS:,} words")
    puzzle, hidden = replace(puzzle, clues={}), {each.word for each in puzzle.placements}
    for word in sorted(hidden - entries.keys() - puzzle.secrets):
        puzzle = puzzle.remove(word)
    shown, clues = [], dict[str, str]()
    for word, spelling, _, clue in entries.values():
        if word not in hidden:
            puzzle = puzzle.add(spelling, fold_accents=fold_accents)
        placement = puzzle.placement(word) if word in hidden else puzzle.placements[-1]
        shown.append(placement._replace(display=caption(spelling, "the word")))
        clues |= {placement.word: checked_clue(placement.word, clue)} if clue else {}
    secret = [each for each in puzzle.placements if each.word in puzzle.secrets]
    if clues and (bare := [each.display for each in shown if each.word not in clues]):
        warn(f"these words have no clue, so the sheet lists the words themselves: {listed(bare)}")
    return replace(puzzle, placements=(*shown, *secret), clues=clues)


def save(request: WordFindRequest, _: Work) -> Document:
    puzzle = _titled(request)
    format = format_in(request, word_find_formats(sheet_in(request), as_set=False))
    return download(format.write([puzzle]), puzzle.title, "word-find", format)


def save_copies(request: WordFindRequest, _: Work) -> Document:
    puzzle = _titled(request)
    format = format_in(request, word_find_formats(sheet_in(request), as_set=True))
    pack = lexicon_for(request, "english") if request.pack else None
    with unnoted():  # The first copy gave the same warnings.
        copies = word_find_copies(
            puzzle,
            how_many("copies", request.copies, 1, limits.COPIES),
            fold_accents=request.fold_accents,
            pack=pack,
            own_words=_box_of(puzzle, request).words(),
        )
    return download(format.write(copies), puzzle.title, "word-finds", format)


def _box_of(puzzle: WordFind, request: WordFindRequest) -> WordBox:
    """A saved puzzle keeps the rules that it was made with, and so do the words in its box."""
    if request.language == puzzle.language:
        request = structs.replace(request, language=rules_of(puzzle))
    return WordBox(request)


def _titled(request: WordFindRequest) -> WordFind:
    puzzle, title = parse_saved_word_find(request.saved, request.name), request.title
    return puzzle if title is None else replace(puzzle, title=caption(title, "the title"))


def _view(puzzle: WordFind) -> Document:
    # `saved` travels as text, since JavaScript would round a large seed.
    return {
        "saved": dump(puzzle),
        "problems": [flaw._asdict() for flaw in puzzle.flaws()],
        "message_cells": puzzle.message_cells,
        "folded": is_folded(puzzle),
        "mask": mask_of(puzzle),
    }


ACTIONS = {
    "wordfind/make": Action(make, "", "searches"),
    "wordfind/edit": Action(edit, "saved action"),
    "wordfind/save": Action(save, "saved format"),
    "wordfind/copies": Action(save_copies, "saved format", "searches"),
}
