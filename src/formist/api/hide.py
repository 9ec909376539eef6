"""Makes, saves and opens word-find puzzles."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from formist import limits
from formist.api.sizes import Size, parse_size
from formist.api.sources import GridSource, ListSource, Words, WordSources, built_in_path
from formist.errors import InputError, quoted, warn
from formist.formats.files import FilePath
from formist.formats.lists.wordlist import Entry
from formist.formats.puzzles import wordfind_json
from formist.grid import BLOCK, Grid
from formist.lexicon import DEFAULT_SCORE, checked_score
from formist.wordfind.hide.building import Order, build
from formist.wordfind.hide.placement import caption, checked_message
from formist.wordfind.hide.puzzle import WordFind
from formist.wordfind.hide.remarks import remarks
from formist.wordfind.match import parse_directions
from formist.words import is_word, typed_word, upper

DEFAULT_TIMEOUT = 10
PAPERS = ("a4", "letter")
DRAWN = (".svg", ".pdf")
SAVED = {".txt": "text", ".json": "json", ".jsonl": "json", ".svg": ".svg", ".pdf": ".pdf"}


def hide(
    words: Words | None = None,
    *,
    size: Size | None = None,
    mask: GridSource | None = None,
    directions: str | Iterable[str] | None = None,
    wrap: bool = False,
    message: str = "",
    title: str = "",
    pack: ListSource | None = None,
    wordlist: ListSource | Iterable[ListSource] | None = None,
    min_score: float = 0,
    ban: Iterable[str] = (),
    plain_words: bool = False,
    encoding: str = "utf-8",
    fold_accents: bool = False,
    seed: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> WordFind:
    """A puzzle that holds every word once. Each argument is the `formist hide` flag of that name.

    Raises `DoesNotFit` if there is no such puzzle, and `SearchStopped` if time runs out first.
    """
    limits.require_seed(seed)
    limits.require_seconds("--timeout", timeout)
    sources = WordSources(words, wordlist, min_score, ban, plain_words, encoding, fold_accents)
    message = checked_message(message)
    shape = _shape(size, None if mask is None else sources.grid(mask))
    order = Order(
        words=_own_words(sources, required=pack is None),
        pack=None if pack is None else _spellings(replace(sources, words=None, wordlist=[pack])),
        directions=parse_directions(directions),
        wrap=bool(wrap),
        message=upper(message, True) if fold_accents and not message.isascii() else message,
        title=caption(title, "the title"),
        seed=int.from_bytes(os.urandom(4)) if seed is None else seed,
        blocklist=blocklist(),
    )
    puzzle = build(order, shape, timeout)
    for remark in remarks(puzzle):
        warn(remark)
    return puzzle


def render(
    puzzle: WordFind, format: str, *, paper: str, lower_case: bool, font: FilePath | None
) -> bytes:
    if paper not in PAPERS:
        raise InputError(f"--paper is {' or '.join(PAPERS)}, not {quoted(str(paper))}")
    if format in DRAWN:
        from formist.formats.print.wordfind_sheet import draw_puzzle  # it imports ReportLab

        return draw_puzzle(
            format,
            puzzle.grid,
            puzzle.placements,
            puzzle.words,
            title=puzzle.title,
            paper=paper,
            lower_case=lower_case,
            font=font,
        )
    if format in ("json", "document"):
        return wordfind_json.dump(puzzle).encode()
    rows = [[cell.lower() if lower_case else cell for cell in row] for row in puzzle.grid.cells]
    if format == "lines":
        return (" ".join(map("".join, rows)) + "\n").encode()
    grid = "\n".join(" ".join(row).replace(BLOCK, " ").rstrip() for row in rows)
    return (
        "\n\n".join(filter(None, [puzzle.title, grid, "\n".join(puzzle.words)])) + "\n"
    ).encode()


@cache
def blocklist() -> frozenset[str]:
    return frozenset(built_in_path("blocklist").read_text("utf-8").upper().split())


def _own_words(sources: WordSources, required: bool) -> dict[str, str]:
    words = _spellings(sources, limits.HIDE_WORDS)
    if required and not words:
        if sources.typed or sources.lists:
            raise InputError("no words are left to hide after --min-score, --ban and --plain-words")
        raise InputError("there are no words to hide: type some, or give a list with -w")
    if len(words) > limits.HIDE_WORDS:
        raise InputError(
            f"there are more words than the limit of {limits.HIDE_WORDS:,} for one puzzle; "
            "to choose from a long list, give it with --pack"
        )
    return {word: caption(spelling, "the word") for word, spelling in words.items()}


def _spellings(sources: WordSources, most: int = limits.LIST_WORDS) -> dict[str, str]:
    """The typed words and then the listed ones, each as it was first written.

    The last list is read only until there are more than `most`.
    """
    typed = {word: text for word, text in sources.typed.items() if word not in sources.banned}
    spellings: dict[str, str] = {}
    scores: dict[str, float] = {}
    kept: dict[str, str] = {}
    for number, source in enumerate(sources.lists, 1):
        kept_here = 0
        for word, spelling, score in _entries(sources, source):
            if word in typed or word in sources.banned:
                continue
            first = spellings.setdefault(word, " ".join(spelling.split()))
            if score is not None:
                scores[word] = score
            if scores.get(word, DEFAULT_SCORE) < sources.min_score:
                kept.pop(word, None)
            elif word not in kept:
                kept[word] = first
                kept_here += 1
            if kept_here > most and number == len(sources.lists):
                break
    return typed | kept


def _entries(sources: WordSources, source: ListSource) -> Iterator[Entry]:
    if isinstance(source, Mapping):
        for text, score in source.items():
            yield Entry(typed_word(text, sources.fold_accents), text, checked_score(text, score))
    elif isinstance(source, str | os.PathLike):
        yield from sources.open(source).entries()
    else:
        raise InputError("a list is a path, a built-in name, or a mapping from words to scores")


def _shape(size: Size | None, mask: Grid | None) -> Grid | None:
    sides = None if size is None else parse_size(size, 1, limits.HIDE_SIDE)
    if mask is None:
        return sides and Grid.blank(*sides)
    if max(mask.height, mask.width) > limits.HIDE_SIDE:
        raise InputError(f"the mask's sides are past the limit of {limits.HIDE_SIDE}")
    if sides not in (None, (mask.height, mask.width)):
        raise InputError(
            f"--size {size} and --mask contradict each other: "
            f"the mask is {mask.height}x{mask.width}"
        )
    if not (cells := [mask[place] for place in mask.places()]):
        raise InputError("the mask is all blocks: mark the cells to use with .")
    if any(map(is_word, cells)):
        warn("the mask's letters are not kept: every cell but # is filled afresh")
    return mask
