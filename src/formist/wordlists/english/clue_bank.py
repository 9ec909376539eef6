"""The clues that ship with the package, which a model wrote or a script made from WordNet."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

from formist.base.effort import steadily
from formist.base.errors import InputError, listed
from formist.base.messages import option
from formist.text.languages import bare_code
from formist.text.words import Orthography, normalise
from formist.wordlists.built_in import built_in_text
from formist.wordlists.lexicon import Lexicon

SOURCES = "model-written, or made from WordNet"


@cache
def _bank() -> Mapping[str, str]:
    """Each line of the file has an answer and then its clues, with tabs between."""
    return dict(line.split("\t", 1) for line in built_in_text("clues").splitlines())


def clues_for(answer: str) -> tuple[str, ...]:
    """Formist's clues for an English word or phrase, best first. There may be none."""
    if not isinstance(answer, str):
        raise InputError("the answer to clue must be text")
    word = normalise(answer, Orthography(fold_accents=True))
    return tuple(_bank()[word].split("\t")) if word in _bank() else ()


def require_english_clues(language: str | None, keyword: str = "auto_clues") -> None:
    if (code := bare_code(language)) not in (None, "en"):
        raise InputError(
            option(keyword)
            + " has only English clues, so it cannot serve "
            + option("language")
            + f" {code}"
        )


def clued_part(lexicon: Lexicon, own: Collection[str]) -> Lexicon:
    """The words that have a clue in the bank, and the user's `own`."""
    bank = _bank()
    kept = [word for word in steadily(lexicon) if word in bank or word in own]
    return Lexicon._of_normal(dict(zip(kept, lexicon.scores(kept))), lexicon._unlisted)


def chosen_clues(answers: Mapping[str, str], taken: Iterable[str]) -> dict[str, str]:
    """A clue for each answer that has any, under its key. All differ, also from those `taken`."""
    used, chosen = set(map(wording, taken)), {}
    # An answer with one clue chooses first, since the others can give way.
    for key in sorted(answers, key=lambda key: len(clues_for(answers[key]))):
        if clue := next((x for x in _choices(answers[key]) if wording(x) not in used), None):
            chosen[key] = clue
            used.add(wording(clue))
    return {key: chosen[key] for key in answers if key in chosen}


def is_ours(clue: str, answer: str) -> bool:
    return wording(clue) in map(wording, _choices(answer))


def wording(clue: str) -> str:
    """What two clues share if they differ only in case, marks or an enumeration."""
    return "".join(filter(str.isalpha, clue.casefold()))


def _choices(answer: str) -> Iterator[str]:
    """Synonyms may share their only clue, and then a letter tells them apart."""
    yield from (clues := clues_for(answer))
    for clue in clues:
        yield f"{clue} (first letter: {answer[0]})"
        yield f"{clue} (last letter: {answer[-1]})"


def whose_clues(ours: Collection[str], others: Collection[str]) -> str:
    """Say which clues are from the bank. It names the `ours` or the `others`, if they are fewer."""
    if len(ours) <= len(others):
        return f"Formist supplied the clues for {listed(ours, len(ours))} ({SOURCES})"
    but = f" but those for {listed(others, len(others))}" if others else ""
    return f"Formist supplied all the clues{but} ({SOURCES})"
