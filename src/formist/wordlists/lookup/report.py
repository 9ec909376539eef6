"""Writes words and their scores as text, lines or JSON."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from formist.base.formats import Format, report_formats


def as_text(scores: Mapping[str, float]) -> str:
    return "".join(f"{word}  {score}\n" for word, score in scores.items())


def as_lines(scores: Mapping[str, float]) -> str:
    return "".join(f"{word}\n" for word in scores)


def _records(scores: Mapping[str, float]) -> Iterator[object]:
    return ({"word": word, "score": score} for word, score in scores.items())


WORD_FORMATS = report_formats(as_text, as_lines, _records)


def formats_with_clues(
    clues_for: Callable[[str], Sequence[str]],
) -> list[Format[Mapping[str, float]]]:
    """The same formats, with each word's clues beside it. In lines, tabs come between them."""

    def text(scores: Mapping[str, float]) -> Iterator[str]:
        for word, score in scores.items():
            yield f"{word}  {score}  {' | '.join(clues_for(word))}".rstrip() + "\n"

    def lines(scores: Mapping[str, float]) -> Iterator[str]:
        return ("\t".join([word, *clues_for(word)]) + "\n" for word in scores)

    def records(scores: Mapping[str, float]) -> Iterator[object]:
        return ({"word": x, "score": score, "clues": clues_for(x)} for x, score in scores.items())

    return report_formats(text, lines, records)
