"""What an editor would say of a crossword: of its grid, its entries and its clues."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations, filterfalse
from math import inf
from typing import NamedTuple

from formist.base import limits
from formist.base.errors import counted, quoted
from formist.base.messages import option
from formist.puzzles.crossword import legality
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.enumerating import ending_enumeration, lengths_in
from formist.puzzles.crossword.legality import Counts, Style, Symmetry
from formist.puzzles.crossword.review.giveaways import Morphology, giveaway
from formist.puzzles.crossword.review.references import only_refers, references
from formist.text.cells import EMPTY, WILD, Place, is_letter
from formist.text.languages import language_named
from formist.text.letters import length_of
from formist.text.styled import flattened
from formist.text.words import Orthography, is_word, normalise
from formist.wordlists.given import GivenWords
from formist.wordlists.lexicon import Lexicon
from formist.wordlists.listed import EVERY_LENGTH
from formist.wordlists.quality.scale import PASSABLE, is_usual_scale
from formist.wordlists.quality.unwanted import blocked_among, unpleasant_among
from formist.wordlists.sources import ListText

LOWEST_SHOWN = 5
SMALLEST_CAPPED = 5  # No size under that of a mini has usual counts.

_ENTRY_KINDS = ("unlisted", "unpleasant", "junk")
_ENUMERATION = re.compile(r"\([\d\s,.-]*+\)\s*+$")
_PLAIN_MARKS = str.maketrans("‘’“”‐‑–—", "''\"\"----")


class Finding(NamedTuple):
    """One thing to put right. `cells` has the places at fault, where it is not whole slots."""

    kind: str
    slots: tuple[str, ...]
    message: str
    cells: tuple[Place, ...] = ()


class ScoredEntry(NamedTuple):
    slot: str
    word: str
    score: float


@dataclass(frozen=True)
class Review:
    """A crossword's counts and findings.

    `style` names the rules that were applied. `threes` counts the entries of three cells, and
    `lengths` those of each length. `caps` is the most that an American grid of this size should
    have. `lowest` and `mean_score` cover the entries that are in a list. `marks` counts the
    `shaded` cells, `given` letters, `linked` clues and `formatted` clues, where there are any.
    """

    style: Style
    height: int
    width: int
    words: int
    blocks: int
    threes: int
    cheaters: int
    caps: Counts | None
    lengths: Mapping[int, int]
    lowest: tuple[ScoredEntry, ...]
    mean_score: float | None
    findings: tuple[Finding, ...]
    marks: Mapping[str, int] = field(default_factory=dict)


def whole_entries(crossword: Crossword, language: str | None = None) -> dict[str, str]:
    """The slots that have no open cell, and their answers with each rebus in full."""
    return {
        name: normalise(crossword.answer(name), Orthography(language=language))
        for name in crossword.slots
        if not _open_cells(crossword, name)
    }


def part_for_review(whole: Lexicon, entries: Iterable[str]) -> Lexicon:
    """A small list that gives the same review, sooner. The best word is there to show the scale."""
    needed = [*entries, whole._best_word or ""]
    return Lexicon._of_normal({word: whole[word] for word in needed if word in whole})


def review(
    crossword: Crossword, style: Style, given: GivenWords, has_clues: bool, symmetry: Symmetry
) -> Review:
    grid, entries = crossword.grid, whole_entries(crossword, given.options.language)
    entries |= _listed_apart(crossword, entries, given)
    scores, is_scaled = _looked_up(set(entries.values()), given)
    morphology = Morphology(given)
    findings = [
        *_grid_findings(crossword, style, symmetry),
        *_repeats_and_dupes(entries, morphology),
        *_entry_findings(entries, scores, is_scaled, given),
        *_empty_slots(crossword),
        *(_clue_findings(crossword, entries, morphology) if has_clues else ()),
    ]
    scored = [ScoredEntry(n, word, scores[word]) for n, word in entries.items() if word in scores]
    is_capped = style == Style.AMERICAN and min(grid.height, grid.width) >= SMALLEST_CAPPED
    return Review(
        style,
        grid.height,
        grid.width,
        *legality.counts(grid),
        cheaters=len(legality.cheaters(grid)),
        caps=legality.caps(grid.height, grid.width) if is_capped else None,
        lengths=dict(sorted(Counter(map(len, crossword.slots.values())).items())),
        lowest=tuple(sorted(scored, key=lambda entry: entry.score)[:LOWEST_SHOWN]),
        mean_score=sum(entry.score for entry in scored) / len(scored) if scored else None,
        findings=tuple(findings),
        marks=_marks(crossword),
    )


def _marks(crossword: Crossword) -> dict[str, int]:
    styled = (any(run.style for run in crossword.clue_runs(name)) for name in crossword.formatting)
    counts = {
        "shaded": len(crossword.shading),
        "given": len(crossword.given_texts()),
        "linked": len(crossword.links),
        "formatted": sum(styled),
    }
    return {kind: count for kind, count in counts.items() if count}


def _listed_apart(
    crossword: Crossword, entries: Mapping[str, str], given: GivenWords
) -> dict[str, str]:
    """The entries that the list has with a digraph's letters in two cells, as it has ski-jas."""
    if not language_named(given.options.language).digraphs:
        return {}
    spaced = {name: " ".join(map(crossword.text_at, crossword.slots[name])) for name in entries}
    apart = {name: normalise(text, given.orthography) for name, text in spaced.items()}
    apart = {name: word for name, word in apart.items() if word != entries[name]}
    listed = _looked_up(apart.values(), given)[0] if apart else {}
    return {name: word for name, word in apart.items() if word in listed}


def _looked_up(entries: Collection[str], given: GivenWords) -> tuple[dict[str, float], bool]:
    """The listed entries' scores, and whether the list is on the usual scale."""
    words = [word for word in entries if is_word(word) and length_of(word) <= limits.WORD_LENGTH]
    # Only the whole of a list shows its scale, but that of a built-in one is known.
    is_built_in = all(isinstance(each, ListText) and each.built_in for each in given.lists)
    is_known = is_built_in and not given.rescoring
    lexicon = given.lexicon(set(map(length_of, words)) if is_known else EVERY_LENGTH, words)
    listed = filterfalse(lexicon._unlisted.__contains__, lexicon)
    is_scaled = is_known or is_usual_scale(max(lexicon.scores(listed), default=0))
    absent = lexicon._unlisted.difference(given.typed)
    return {word: lexicon[word] for word in words if word not in absent}, is_scaled


def _entry_findings(
    entries: Mapping[str, str], scores: Mapping[str, float], is_scaled: bool, given: GivenWords
) -> list[Finding]:
    words, options = set(entries.values()), given.options
    blocked = blocked_among(words, options.language)
    unpleasant = unpleasant_among(words, options.language)
    # A minimum of the user's own says what is too low.
    has_junk = is_scaled and options.min_score <= 0

    def objections(word: str) -> Iterator[tuple[str, str]]:
        score = inf if word in given.typed else scores.get(word, inf)
        if word not in scores and word not in given.banned:
            yield "unlisted", "is not in the list" + " as a plain word" * bool(options.plain_words)
        if word in given.banned:
            yield "unlisted", "is banned"
        elif score < options.min_score:
            floor = option("min_score") + f" {options.min_score:g}"
            yield "unlisted", f"scores {score:g}, which is under " + floor
        elif word in blocked:
            yield "unpleasant", "is an obscenity or a slur"
        elif word in unpleasant:
            yield "unpleasant", "may put solvers off"
        elif has_junk and score < PASSABLE:
            yield "junk", f"scores {score:g}, and under {PASSABLE} is junk"

    findings = (
        Finding(kind, (name,), f"{word} " + cause)
        for name, word in entries.items()
        for kind, cause in objections(word)
    )
    return sorted(findings, key=lambda finding: _ENTRY_KINDS.index(finding.kind))


def _open_cells(crossword: Crossword, name: str) -> tuple[Place, ...]:
    run, grid = crossword.slots[name], crossword.grid
    return tuple(p for p in run if not (crossword.rebus.get(p) or is_letter(grid[p])))


def _grid_findings(crossword: Crossword, style: Style, symmetry: Symmetry) -> Iterator[Finding]:
    for breach in legality.breaches(crossword.grid, style, symmetry=symmetry):
        cells = set(breach.cells)
        slots = (
            name
            for name, run in crossword.slots.items()
            if (run == breach.run if breach.run else not cells.isdisjoint(run))
        )
        yield Finding(breach.kind, tuple(slots), breach.message, breach.cells)


def _repeats_and_dupes(entries: Mapping[str, str], morphology: Morphology) -> Iterator[Finding]:
    slots_of: dict[str, list[str]] = defaultdict(list)
    for name, word in entries.items():
        slots_of[word].append(name)
    for word, slots in slots_of.items():
        if len(slots) > 1:
            yield Finding("repeat", tuple(slots), f"{word} is used {len(slots)} times")
    roots = {word: morphology.roots(word) for word in slots_of}
    for word, other in combinations(slots_of, 2):
        if shared := roots[word] & roots[other]:
            message = f"{word} and {other} share {min(sorted(shared), key=len)}"
            yield Finding("dupe", (*slots_of[word], *slots_of[other]), message)


def _empty_slots(crossword: Crossword) -> Iterator[Finding]:
    for name in crossword.slots:
        if cells := _open_cells(crossword, name):
            message = f"{crossword.answer(name)} has {counted(len(cells), 'cell')} to fill"
            if any(crossword.grid[place] == WILD for place in cells):
                message += f"; a fill leaves {WILD} cells open, so make them {EMPTY}"
            yield Finding("empty", (name,), message, cells)


def _clue_findings(
    crossword: Crossword, entries: Mapping[str, str], morphology: Morphology
) -> Iterator[Finding]:
    clues = {name: _wording(flattened(crossword.clue_runs(name))) for name in crossword.slots}
    for name, clue in clues.items():
        if not clue and name not in crossword.link_starts:
            yield Finding("no-clue", (name,), f"{crossword.whole_answer(name)} has no clue")
    for name in entries:
        words = [entries.get(part, "") for part in crossword.linked(name)]
        for word in dict.fromkeys(filter(None, ["".join(words), *words])):
            if held := giveaway(crossword.clues.get(name, ""), word, morphology):
                message = f"the clue for {''.join(words)} has {quoted(held)}"
                yield Finding("clue-holds-answer", (name,), message)
                break
    yield from _bad_links(crossword, clues)
    yield from _repeated_clues(clues)
    yield from _bad_references(clues)


def _bad_links(crossword: Crossword, clues: Mapping[str, str]) -> Iterator[Finding]:
    for name in crossword.links:
        slots, cells = (
            crossword.linked(name),
            sum(len(crossword.slots[x]) for x in crossword.linked(name)),
        )
        said = crossword.enumerations.get(name) or ending_enumeration(crossword.clues.get(name, ""))
        if said and sum(lengths_in(said)) not in (cells, length_of(crossword.whole_answer(name))):
            message = f"the enumeration is {quoted(said)}, but the linked slots have {cells} cells"
            yield Finding("bad-link", slots, message)
    for name, first in crossword.link_starts.items():
        meant = {slot for slots in references(clues[name]).values() for slot in slots}
        starts = {start for start, rest in crossword.links.items() if name in rest}
        if meant and only_refers(clues[name]) and meant.isdisjoint(starts):
            yield Finding(
                "bad-link", (name,), f"it goes on from {first}, but its clue points elsewhere"
            )


def _wording(clue: str) -> str:
    """A clue without its enumeration, which a setter's program may give before it is written."""
    return " ".join(_ENUMERATION.sub("", clue).translate(_PLAIN_MARKS).split())


def _repeated_clues(clues: Mapping[str, str]) -> Iterator[Finding]:
    slots_of: dict[str, list[str]] = defaultdict(list)
    for name, clue in clues.items():
        # A dash or dots mark an entry that goes on from another.
        if clue.strip("-.…* ") and not only_refers(clue):
            slots_of[clue.casefold().removesuffix(".")].append(name)
    for slots in slots_of.values():
        if len(slots) > 1:
            message = f"the clue {quoted(clues[slots[0]])} is used {len(slots)} times"
            yield Finding("repeated-clue", tuple(slots), message)


def _bad_references(clues: Mapping[str, str]) -> Iterator[Finding]:
    for name, clue in clues.items():
        for text, slots in references(clue).items():
            if not (meant := slots & clues.keys()):
                message = f"the clue refers to {text}, and the grid has no such slot"
                yield Finding("bad-reference", (name,), message)
            elif meant == {name} and only_refers(clue):
                yield Finding("bad-reference", (name,), "the clue refers to itself")
