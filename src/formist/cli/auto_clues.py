"""The flag `--auto-clues`, and the clues that it adds to the text and JSON of fills."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from formist.base.formats import Format
from formist.cli import flags

if TYPE_CHECKING:  # The commands that need only the flag start sooner without these.
    from formist import Crossword, Fill
    from formist.puzzles.shared.solutions import Writer
    from formist.search.running.run import Batch

flag = flags.flag("--auto-clues", help="Give each entry that has no clue one of Formist's.")


def with_clues(
    writer: "Writer", finish: Callable[..., "Crossword"], format: Format[Any]
) -> "Writer":
    """The writer, but adding each fill's clues. `finish` is a search's `puzzle` method.

    As text, the writer must give a chunk for each fill. As JSON, it gives each a line.
    """

    def write(batches: Iterable["Batch"]) -> Iterator[str]:
        waiting: deque[Fill] = deque()

        def watched() -> Iterator["Batch"]:
            for batch in batches:
                waiting.extend(batch.fills())
                yield batch

        def next_clues() -> Mapping[str, str]:
            puzzle = finish(waiting.popleft(), enumerations=False)
            return {name: puzzle.clues[name] for name in puzzle.slots if puzzle.clues.get(name)}

        for chunk in map(str, writer(watched())):
            if format.style == "text":
                yield chunk + _as_text(next_clues())
            else:
                lines = chunk.split("\n")
                yield "\n".join(_in_json(x, next_clues()) if "}" in x else x for x in lines)

    return write if format.style in ("text", "json", "document") else writer


def _as_text(clues: Mapping[str, str]) -> str:
    """These are lines that `--clues` reads."""
    lines = (f"{name:>4} {' '.join(clue.split())}\n" for name, clue in clues.items())
    return "\nClues\n" + "".join(lines) if clues else ""


def _in_json(line: str, clues: Mapping[str, str]) -> str:
    import json

    start, _, end = line.rpartition("}")
    return f'{start}, "clues": {json.dumps(clues, ensure_ascii=False)}}}{end}'
