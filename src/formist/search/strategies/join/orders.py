"""The orders of slots that the join kernel considers, the likeliest to be quick first."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from formist.problem import Problem

# How many rows, and then how many columns, to place before going on with the rows.
OPENINGS = ((0, 0), (2, 99), (2, 1), (1, 1), (2, 2), (3, 1), (3, 2), (3, 99))


def reading_order(problem: Problem) -> list[int]:
    return list(range(len(problem.slots)))


def orders(problem: Problem) -> list[tuple[int, ...]]:
    """Backward comes first, since in most languages the ends of words constrain most."""
    lines = problem.across + problem.down
    rows, columns = range(problem.across), range(problem.across, lines)
    diagonals = range(lines, len(problem.slots))
    sides = [(rows, columns)]
    if columns and not problem.transposable:
        sides.append((columns, rows))
    weaves = [_weaves(first[::step], second[::step]) for step in (-1, 1) for first, second in sides]
    known = [s for s, cells in enumerate(problem.slots) if _is_known(problem, cells)]
    woven = chain.from_iterable(zip(*weaves))
    return list(
        dict.fromkeys(tuple(dict.fromkeys([*known, *order, *diagonals])) for order in woven)
    )


def _is_known(problem: Problem, cells: Sequence[int]) -> bool:
    return all(len(problem.choices[cell]) == 1 for cell in cells)


def _weaves(first: Sequence[int], second: Sequence[int]) -> Iterator[list[int]]:
    for rows, columns in OPENINGS:
        yield [*first[:rows], *second[:columns], *first[rows:], *second[columns:]]
    for head in (0, 1):
        pairs = zip_longest(first[head:], second)
        yield [*first[:head], *(slot for pair in pairs for slot in pair if slot is not None)]
