"""What the crossword editor shows while its constructor types: candidates, dead slots, findings."""

from contextlib import suppress

import formist
from formist import Crossword, SearchStopped, Status
from formist.base.effort import Effort
from formist.puzzles.crossword.editing import Adviser
from formist.puzzles.crossword.review.findings import part_for_review, whole_entries
from formist.web.action import Action
from formist.web.lexicons import lexicon_for, whole_lexicon
from formist.web.routes.crosswords import CrosswordRequest, crossword_in
from formist.web.schema import Document, one_of
from formist.web.wording import in_page_words
from formist.web.work import Work

SHOWN_CANDIDATES = 100
PROVING_SECONDS = 10
LIVE_SECONDS = 1  # This limits the search for obstacles that runs while the user types.


def candidates(request: CrosswordRequest, _: Work) -> Document:
    adviser, slot = _asked_about_slot(request)
    words, total, alone = adviser.suggestions(slot, SHOWN_CANDIDATES)
    source = lexicon_for(request)
    unlisted = any(word not in source for word in words)
    scores = whole_lexicon(request) if unlisted else source
    scored = [(word, scores.get(word, 0)) for word in words]
    return {"candidates": scored, "count": total, "alone": alone, "unlisted": unlisted}


def proofs(request: CrosswordRequest, work: Work) -> Document:
    """A word that is in neither list was not proved either way in time."""
    (adviser, slot), source = _asked_about_slot(request), lexicon_for(request)
    fillable: list[tuple[str, float]] = []
    dead: list[str] = []
    work.progress = lambda: {"fillable": list(fillable), "dead": list(dead)}
    with suppress(SearchStopped), Effort(PROVING_SECONDS).enforced():
        for word, fills in adviser.proofs(slot, SHOWN_CANDIDATES):
            if fills:
                fillable.append((word, source.get(word, 0)))
            else:
                dead.append(word)
        return work.progress() | {"status": Status.FINISHED}
    return work.progress() | {"status": Status.STOPPED}


def obstacles(request: CrosswordRequest, _: Work) -> Document:
    found = _adviser(crossword_in(request), request).obstacles(LIVE_SECONDS)
    return {"obstacles": [obstacle._asdict() for obstacle in found]}


def _asked_about_slot(request: CrosswordRequest) -> tuple[Adviser, str]:
    crossword = crossword_in(request)
    adviser = _adviser(crossword, request)
    return adviser, one_of("slot", request.slot, crossword.slots)


def _adviser(crossword: Crossword, request: CrosswordRequest) -> Adviser:
    return Adviser(crossword, lexicon_for(request), **request.rules)


def check(request: CrosswordRequest, work: Work) -> Document:
    crossword, whole = crossword_in(request), whole_lexicon(request)
    entries = whole_entries(crossword, request.language)
    listed = part_for_review(whole, entries.values())
    review = formist.check(
        crossword,
        listed,
        style=request.style,
        symmetry=request.symmetry,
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
    "crossword/proofs": Action(proofs, "crossword slot", streamed=True),
    "crossword/obstacles": Action(obstacles, "crossword"),
    "crossword/check": Action(check, "crossword"),
}
