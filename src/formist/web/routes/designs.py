"""Designing grids for a theme, or one grid with as many of the user's words as will fit."""

from collections.abc import Sequence
from dataclasses import replace

import formist
from formist import Crossword, Grid, InputError
from formist.base.errors import warn
from formist.base.messages import option
from formist.puzzles.shared.solutions import relaxed_wishes
from formist.web.action import Action
from formist.web.lexicons import ANY_SCORE, lexicon_for
from formist.web.routes.crosswords import CrosswordRequest, our_clues_for
from formist.web.routes.filling import MOST_POLISH_SECONDS, ending, mean_finder
from formist.web.routes.word_box import WordBox
from formist.web.schema import Document, how_many
from formist.web.work import Work
from formist.wordlists.reading.typed import without_markers

DESIGNS, MOST_DESIGNS = 4, 20
MOST_WORDS = 2000  # The browser keeps them with the puzzle.


def design(request: CrosswordRequest, work: Work) -> Document:
    box = WordBox(request)
    listed = box.read()
    spellings, clues = [x.spelling for x in listed], {x.word: x.clue for x in listed if x.clue}
    if len(listed) > MOST_WORDS:
        raise InputError(option("text") + f" has more than the limit of {MOST_WORDS:,} words")
    if request.prefer and not listed:
        raise InputError("type or paste some words under " + option("text"))
    seconds = how_many("polish", request.polish, 0, MOST_POLISH_SECONDS)
    search = formist.design(
        without_markers([*request.theme]) + ([] if request.prefer else spellings),
        lexicon_for(request),
        size=request.size or "",
        style=request.style or "american",
        symmetry=request.symmetry,
        max_words=request.max_words,
        prefer=spellings if request.prefer else None,
        auto_clues=request.auto_clues,
        min_score=ANY_SCORE,
        limit=1 if request.prefer else how_many("limit", request.limit, DESIGNS, MOST_DESIGNS),
        polish=seconds if seconds and request.prefer else None,
        seed=request.seed,
        **request.rules,
    )
    mean_of, designs = mean_finder(request), list[Document]()

    def described(rows: Sequence[str]) -> Document:
        filled = Crossword(Grid.parse(rows))
        answers = {name: filled.answer(name) for name in filled.slots}
        own = {name: clues[word] for name, word in answers.items() if word in clues}
        ours = our_clues_for(replace(filled, clues=own)) if request.auto_clues else {}
        counts = {"words": len(answers), "score": mean_of(filled)}
        return {"rows": rows, **counts, "clues": own | ours, "our_clues": [*ours]}

    asked: Document = {"theme": search.theme, "title": box.title}
    asked["entries"] = [{"word": x.word, "spelling": x.spelling, "clue": x.clue} for x in listed]

    def so_far() -> Document:
        best = None if designs else search.preferring
        return {"designs": [described(best.rows)] if best else list(designs), **asked}

    work.progress = so_far
    with work.watch(search):
        for found in search:
            designs.append(described(found.rows))
    for message in relaxed_wishes(search, "design"):
        warn(message)
    return so_far() | ending(search) | {"seed": search.seed}


ACTIONS = {"crossword/design": Action(design, "size", "searches", streamed=True)}
