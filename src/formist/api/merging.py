"""Merges word lists. A word has the last score that any list gives it, or else the default."""

from collections.abc import Container, Iterable, Sequence

from formist.formats.lists.wordlist import ListedWord, Scores
from formist.lexicon import DEFAULT_SCORE


def merged_scores(lists: Iterable[Scores]) -> dict[str, float]:
    """Every word of the lists, with its score."""
    unscored: list[str] = []
    scored: dict[str, float] = {}
    for more in lists:
        unscored += more.unscored
        scored = scored | more.scored if scored else more.scored
    return dict.fromkeys(unscored, DEFAULT_SCORE) | scored if unscored else scored


def merged_spellings(
    lists: Sequence[Iterable[ListedWord]], left_out: Container[str], min_score: float, most: int
) -> dict[str, str]:
    """The words that score at least `min_score`, in order, each as it was first written.

    This is slower than `merged_scores`, so it stops once the last list has added more than
    `most` words. Earlier lists are read whole, because a later one may lower their scores.
    """
    spellings: dict[str, str] = {}
    scores: dict[str, float] = {}
    kept: dict[str, str] = {}
    for number, listed in enumerate(lists, 1):
        kept_here = 0
        for word, spelling, score in listed:
            if word in left_out:
                continue
            first = spellings.setdefault(word, " ".join(spelling.split()))
            if score is not None:
                scores[word] = score
            if scores.get(word, DEFAULT_SCORE) < min_score:
                kept.pop(word, None)
            elif word not in kept:
                kept[word] = first
                kept_here += 1
            if kept_here > most and number == len(lists):
                break
    return kept
