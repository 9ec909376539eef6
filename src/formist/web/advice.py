"""What the crossword editor shows while its constructor types: candidates, dead slots, findings."""

import formist
from formist import Lexicon
from formist.api.editing import live_obstacles, suggestions, whole_entries
from formist.web.documents import crossword_in
from formist.web.fields import Document, Fields
from formist.web.lists import ANY_SCORE, lexicon_for, whole_lexicon
from formist.web.wording import in_page_words
from formist.web.work import Work

SHOWN_CANDIDATES = 100
LIVE_SECONDS = 1  # This limits the search for obstacles that runs while the user types.


def candidates(fields: Fields, work: Work) -> Document:
    crossword, source = crossword_in(fields), lexicon_for(fields, "crossword")
    search = work.watch(formist.fill(crossword, source, min_score=ANY_SCORE))
    slot = fields.choice("slot", *crossword.slots)
    best, total, alone = suggestions(search, slot, source, SHOWN_CANDIDATES)
    # Typed entries join the list with a default score, which must not pass for their own.
    typed = set(search.unlisted.values())
    if slot in search.unlisted:
        whole = whole_lexicon(fields, "crossword")
        best = [(word, whole.get(word, 0)) for word, _ in best]
    elif strays := [pair for pair in best if pair[0] in typed]:
        best, total = [pair for pair in best if pair not in strays], total - len(strays)
    return {"candidates": best, "count": total, "alone": alone, "unlisted": slot in search.unlisted}


def obstacles(fields: Fields, work: Work) -> Document:
    crossword, source = crossword_in(fields), lexicon_for(fields, "crossword")
    search = work.watch(formist.fill(crossword, source, min_score=ANY_SCORE))
    return {"obstacles": [each._asdict() for each in live_obstacles(search, source, LIVE_SECONDS)]}


def check(fields: Fields, work: Work) -> Document:
    crossword, whole = crossword_in(fields), whole_lexicon(fields, "crossword")
    entries = whole_entries(crossword)
    # The review looks only these words up, and would otherwise filter the whole list.
    listed = Lexicon({word: whole[word] for word in entries.values() if word in whole})
    review = formist.check(
        crossword,
        listed,
        style=fields.optional("style", str),
        min_score=fields.score("min_score"),
        ban=fields.texts("ban"),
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
