"""Turns a puzzle's file into another format, with no search."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from formist.base import limits
from formist.base.errors import InputError, listed, warn
from formist.base.files import FilePath, name_of
from formist.base.formats import format_to_write, suffix_of
from formist.base.keywords import with_switches
from formist.base.messages import option
from formist.base.overwriting import about_to_write, require_not_output
from formist.printing.options import SheetOptions
from formist.puzzles.crisscross.recognising import as_criss_cross
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.files.reading import read_crossword
from formist.puzzles.crossword.formats import (
    ACROSS_LITE,
    SHEETS,
    crossword_formats,
    wants_enumerations,
)
from formist.puzzles.files import formats_of, saved_word_finds
from formist.puzzles.losses import result_file
from formist.puzzles.shared.own_words import check_auto_clues, with_auto_clues
from formist.puzzles.wordfind.puzzle import WordFind
from formist.text.captions import caption, checked_clue
from formist.text.words import normalise
from formist.wordlists.given import read_words
from formist.wordlists.options import ListOptions

if TYPE_CHECKING:
    from formist.puzzles.crossword.finishing import ClueSource


@with_switches
def convert(
    puzzle: FilePath,
    output: FilePath,
    *,
    title: str | None = None,
    author: str | None = None,
    clues: "ClueSource | None" = None,
    auto_clues: bool = False,
    paper: str = "a4",
    font: FilePath | None = None,
    large_print: bool = False,
    no_key: bool = False,
    lower_case: bool = False,
    manuscript: bool = False,
    contact: str | Iterable[str] = (),
    encoding: str = "utf-8",
    language: str | None = None,
) -> None:
    """Write the puzzle in one file to another, in the format that its suffix names.

    Nothing changes but what is asked for, and a warning names whatever that format cannot hold.
    Each argument is the `formist convert` flag of that name.
    """
    sheet = SheetOptions(
        paper=paper,
        font=font,
        large_print=large_print,
        no_key=no_key,
        lower_case=lower_case,
        language=language,
        manuscript=manuscript,
        contact=contact,
    )
    lists, suffix = ListOptions(encoding=encoding, language=language), suffix_of(output)
    given = {"title": title, "author": author, "clues": clues, "auto_clues": auto_clues or None}
    additions: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    with about_to_write({option("output", "-o") + f" {name_of(output)}": output}):
        require_not_output(puzzle)
        if word_finds := saved_word_finds(puzzle):
            changed = _changed_word_finds(word_finds, lists, additions)
            content: object = changed if len(changed) > 1 else changed[0]
        else:
            if lower_case:
                raise InputError(option("lower_case") + " is for a word-find")
            crossword = read_crossword(puzzle, lists.decoding, limits.CROSSWORD_SIDE)[0]
            if suffix in SHEETS and not manuscript:
                crossword = as_criss_cross(crossword, language) or crossword
            content = _changed_crossword(crossword, lists, suffix, additions)
        formats, content = formats_of(content, sheet)
        format = format_to_write(output, formats)
        # Only this kind of text has clues. It has no bars.
        is_clued = isinstance(content, Crossword) and content.clues and not content.grid.is_barred
        if format.suffix == ".txt" and is_clued:
            format = next(x for x in crossword_formats(sheet) if x.suffix == ACROSS_LITE)
        sheet.check_manuscript(isinstance(content, Crossword) and suffix == ".pdf")
        if not word_finds:
            sheet.check_printing(format.suffix, suffix in SHEETS)
        data = format.write(content)
    with result_file(output) as file:
        file.write(data)


def _changed_crossword(
    crossword: Crossword, lists: ListOptions, suffix: str, additions: Mapping[str, Any]
) -> Crossword:
    if not additions:
        return crossword
    from formist.puzzles.crossword.finishing import Finishing

    has_new_clues = bool(additions.keys() - {"title", "author"})
    enumerating = has_new_clues and wants_enumerations(suffix, crossword)
    return Finishing(read_words(None, lists), **additions).finished(
        crossword, crossword, enumerating
    )


def _changed_word_finds(
    puzzles: Sequence[WordFind], lists: ListOptions, additions: Mapping[str, Any]
) -> list[WordFind]:
    if "author" in additions:
        raise InputError(option("author") + " is for a crossword, and this is a word-find")
    if "title" in additions:
        puzzles = [replace(x, title=caption(additions["title"], "the title")) for x in puzzles]
    if "clues" in additions:
        puzzles = _with_given_clues(puzzles, lists, additions["clues"])
    return _with_our_clues(puzzles) if "auto_clues" in additions else list(puzzles)


def _with_our_clues(puzzles: Sequence[WordFind]) -> list[WordFind]:
    check_auto_clues(True, puzzles[0].language)
    shown = [{x.word: x.display for x in p.placements if x.word not in p.secrets} for p in puzzles]
    spellings = {word: spelling for words in shown for word, spelling in words.items()}
    clues = with_auto_clues(spellings, {word: p.clues[word] for p in puzzles for word in p.clues})
    if bare := [spelling for word, spelling in spellings.items() if word not in clues]:
        warn(f"Formist has no clue for these, so write your own: {listed(bare)}")
    return [
        replace(
            puzzle, clues={word: clues[word] for word in words if word in clues} | {**puzzle.clues}
        )
        for puzzle, words in zip(puzzles, shown)
    ]


def _with_given_clues(
    puzzles: Sequence[WordFind], lists: ListOptions, source: "ClueSource"
) -> list[WordFind]:
    from formist.puzzles.crossword.files.slot_clues import given_clues

    lists = replace(lists, language=lists.language or puzzles[0].language)
    given = given_clues(source, read_words(None, lists))
    clues = {word: checked_clue(word, x.clue) for word, x in given.by_answer.items() if x.clue}

    def clued(puzzle: WordFind) -> dict[str, str]:
        """A grid may spell a word without its accents."""
        spelt = ((x.word, y) for x in puzzle.placements for y in (x.word, normal(x.display)))
        return {word: spelling for word, spelling in spelt if spelling in clues}

    def normal(text: str) -> str:
        return normalise(text, lists.decoding.orthography)

    used = {spelling for puzzle in puzzles for spelling in clued(puzzle).values()}
    if strays := [*given.by_slot, *(word for word in clues if word not in used)]:
        warn(f"these clues match no word, and are left out: {listed(strays)}")
    return [
        replace(x, clues={**x.clues, **{word: clues[key] for word, key in clued(x).items()}})
        for x in puzzles
    ]
