"""Writes the review of a crossword as text, lines or JSON."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill

from formist.base.errors import counted
from formist.base.formats import text_formats
from formist.base.formulas import without_formulas
from formist.base.records import json_lines
from formist.puzzles.crossword.legality import Style
from formist.puzzles.crossword.review.findings import Review

WIDTH = 100
LABEL_WIDTH = 10
STYLE_NAMES = {Style.AMERICAN: "American", Style.BRITISH: "British lattice", Style.BARRED: "barred"}
# An unfinished puzzle has these in most of its slots, so the text names the slots together.
GATHERED = {"empty": "not filled", "no-clue": "without a clue"}
MARKS = {
    "shaded": "shaded cell",
    "given": "given letter",
    "linked": "linked clue",
    "formatted": "formatted clue",
}


def as_text(review: Review) -> str:
    rows = {
        "grid": f"{review.height}×{review.width}, by the {STYLE_NAMES[review.style]} rules",
        "counts": _counts(review),
        "lengths": ", ".join(f"{count} of {length}" for length, count in review.lengths.items()),
    }
    if review.marks:
        rows["marks"] = ", ".join(counted(n, MARKS[kind]) for kind, n in review.marks.items())
    caps, counts = review.caps, (review.words, review.blocks, review.threes)
    if caps and any(count > cap for count, cap in zip(counts, caps)):
        rows["usual"] = "at most {} words, {} blocks and {} three-letter entries".format(*caps)
    if review.mean_score is not None:
        lowest = ", ".join(f"{slot} {word} {score:g}" for slot, word, score in review.lowest)
        rows["scores"] = f"mean {review.mean_score:.1f}; lowest {lowest}"
    lines = [_wrapped(f"{label:<{LABEL_WIDTH}}{text}", LABEL_WIDTH) for label, text in rows.items()]
    verdict = counted(len(review.findings), "finding") if review.findings else "no findings"
    return "\n".join([*lines, "", verdict, *_finding_lines(review), ""])


def as_lines(review: Review) -> str:
    """A finding a line: its kind, its slots and its message, with tabs between them."""
    lines = (f"{x.kind}\t{' '.join(x.slots)}\t{x.message}\n" for x in review.findings)
    return without_formulas("".join(lines))


def as_json(review: Review) -> Iterator[str]:
    record = {
        "words": review.words,
        "blocks": review.blocks,
        "findings": [finding._asdict() for finding in review.findings],
        "style": review.style,
        "height": review.height,
        "width": review.width,
        "threes": review.threes,
        "cheaters": review.cheaters,
        "caps": review.caps and review.caps._asdict(),
        "lengths": review.lengths,
        "mean_score": review.mean_score,
        "lowest": [entry._asdict() for entry in review.lowest],
        **({"marks": review.marks} if review.marks else {}),
    }
    return json_lines([record])


def _counts(review: Review) -> str:
    parts = [
        counted(review.words, "word"),
        counted(review.blocks, "block"),
        counted(review.threes, "three-letter entry", "three-letter entries"),
        counted(review.cheaters, "cheater square"),
    ]
    return ", ".join(parts)


def _finding_lines(review: Review) -> Iterator[str]:
    indent = max((len(finding.kind) for finding in review.findings), default=0) + 2
    for kind, group in groupby(review.findings, key=lambda finding: finding.kind):
        findings = list(group)
        if kind in GATHERED and len(findings) > 1:
            slots = " ".join(slot for finding in findings for slot in finding.slots)
            named = "every slot" if len(findings) == review.words else slots
            texts = [f"{named}: {GATHERED[kind]}"]
        else:
            texts = [f"{' '.join(x.slots)}: " * bool(x.slots) + x.message for x in findings]
        yield from (_wrapped(f"{kind:<{indent}}{text}", indent) for text in texts)


def _wrapped(line: str, indent: int) -> str:
    return fill(line, WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


# There is only ever one review, so a document needs no list around it.
REVIEW_FORMATS = text_formats(as_text, as_lines, as_json, as_json)
