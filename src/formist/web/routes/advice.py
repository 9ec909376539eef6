"""What the crossword editor shows while its constructor types: candidates, dead slots, findings."""

import formist
from formist import InputError
from formist.puzzles.crossword.editing import live_obstacles, suggestions
from formist.puzzles.crossword.review.findings import part_for_review, whole_entries
from formist.web.action import Action
from formist.web.lexicons import lexicon_for, whole_lexicon
from formist.web.routes.crosswords import CrosswordRequest, crossword_in
from formist.web.schema import Document, one_of
from formist.web.wording import in_page_words
from formist.web.work import Work

SHOWN_CANDIDATES = 100
LIVE_SECONDS = 1  # This limits the search for obstacles that runs while the user types.


def candidates(request: CrosswordRequest, _: Work) -> Document:
    crossword, source = crossword_in(request), lexicon_for(request)
    if not crossword.slots:
        raise InputError("the grid has no run of two or more cells")
    slot = one_of("slot", request.slot, crossword.slots)
    words, total, alone = suggestions(crossword, slot, source, SHOWN_CANDIDATES)
    unlisted = any(word not in source for word in words)
    scores = whole_lexicon(request) if unlisted else source
    scored = [(word, scores.get(word, 0)) for word in words]
    return {"candidates": scored, "count": total, "alone": alone, "unlisted": unlisted}


def obstacles(request: CrosswordRequest, _: Work) -> Document:
    found = live_obstacles(crossword_in(request), lexicon_for(request), LIVE_SECONDS)
    return {"obstacles": [obstacle._asdict() for obstacle in found]}


def check(request: CrosswordRequest, work: Work) -> Document:
    crossword, whole = crossword_in(request), whole_lexicon(request)
    entries = whole_entries(crossword, request.language)
    listed = part_for_review(whole, entries.values())
    review = formist.check(
        crossword,
        listed,
        style=request.style,
        min_score=request.min_score,
        ban=request.ban,
        language=request.language,
    )
    return {
        **{key: getattr(review, key) for key in ("style", "words", "blocks", "threes")},
        "caps": review.caps and review.caps._asdict(),
        "mean_score": review.mean_score,
        "scores": {slot: listed[word] for slot, word in entries.items() if word in listed},
        "findings": [
            finding._asdict() | {"message": in_page_words(finding.message, work.controls)}
            for finding in review.findings
        ],
    }


ACTIONS = {
    "crossword/candidates": Action(candidates, "crossword slot"),
    "crossword/obstacles": Action(obstacles, "crossword"),
    "crossword/check": Action(check, "crossword"),
}
