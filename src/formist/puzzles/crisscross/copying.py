"""Makes a class set from a finished criss-cross, which stays its first copy."""

from dataclasses import replace

from formist.puzzles.crisscross.likeness import Look
from formist.puzzles.crisscross.making import crisscross
from formist.puzzles.crisscross.puzzle import CrissCross
from formist.puzzles.crossword.auto_clues import noted
from formist.puzzles.shared.own_words import drops_accents
from formist.text.languages import plain_code
from formist.text.words import Orthography, normalise


def criss_cross_copies(
    puzzle: CrissCross, copies: int, size: str | None = None
) -> list[CrissCross]:
    if copies == 1:
        return [puzzle]
    spellings = {puzzle.answer(name): puzzle.spelling(name) for name in puzzle.slots}
    language = puzzle.language
    ways = Orthography(False, language), Orthography(True, language)
    if any(
        word not in (normalise(typed, way) for way in ways) for word, typed in spellings.items()
    ):
        language = plain_code(language)  # The browser may have kept it from release 0.2.
    made = crisscross(
        [spelling for word, spelling in spellings.items() if word not in puzzle.secrets],
        size=size,
        title=puzzle.title,
        clues={puzzle.spelling(name): clue for name, clue in puzzle.clues.items()},
        secret=[spelling for word, spelling in spellings.items() if word in puzzle.secrets],
        copies=copies,
        fold_accents=drops_accents(spellings, language),
        language=language,
        seed=puzzle.seed,
    )
    look = Look.of(puzzle.grid)
    made.remove(max(made, key=lambda x: (x.grid == puzzle.grid, look.likeness(Look.of(x.grid)))))
    if puzzle.notes:  # They may say which clues are ours, and each copy numbers those differently.
        made = [noted(replace(copy, notes=puzzle.notes)) for copy in made]
    return [puzzle, *made]
