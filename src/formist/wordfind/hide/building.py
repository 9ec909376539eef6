"""Makes a puzzle, or says why not. Every budget counts steps, so a seed always gives one puzzle."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

from formist import limits
from formist.effort import Effort, OutOfEffort
from formist.errors import DoesNotFit, InputError, SearchStopped, counted, quoted
from formist.grid import Grid
from formist.message import Message, option
from formist.wordfind.hide.board import Board
from formist.wordfind.hide.filler import Filler
from formist.wordfind.hide.frame import Frame
from formist.wordfind.hide.message import with_message
from formist.wordfind.hide.packing import SHORTEST, Packer, Stock, out_of_reach
from formist.wordfind.hide.placement import Placement, listed, message_letters
from formist.wordfind.hide.placing import Placer
from formist.wordfind.hide.puzzle import WordFind
from formist.wordfind.hide.room import comfortable_side, plainly_too_small
from formist.wordfind.hide.watchlist import watching
from formist.wordfind.match import DIRECTIONS

BASE_STEPS = 200
STEPS_A_WORD = 10
ROUNDS_A_SIZE = 2  # before an automatic size grows
PACKED_SIDE = 10


@dataclass(frozen=True)
class Order:
    """What is asked for. `words` and `pack` map each word to its typed spelling."""

    words: Mapping[str, str]
    pack: Mapping[str, str] | None
    directions: tuple[str, ...]
    wrap: bool
    message: str
    title: str
    seed: int
    blocklist: frozenset[str]


def build(order: Order, shape: Grid | None, timeout: float) -> WordFind:
    """A puzzle of this shape, or with none, of a comfortable size."""
    effort = Effort(timeout)
    effort.start()
    if shape is None:
        side = comfortable_side(order.words, len(message_letters(order.message)))
        if order.pack is not None:
            side = max(side, PACKED_SIDE)
        while side < limits.HIDE_SIDE and order.pack is None:
            with suppress(DoesNotFit):
                if puzzle := _Builder(order, Grid.blank(side, side), effort).run(ROUNDS_A_SIZE):
                    return puzzle
            side += 1 + side // 10
        shape = Grid.blank(min(side, limits.HIDE_SIDE), min(side, limits.HIDE_SIDE))
    puzzle = _Builder(order, shape, effort).run(None)
    assert puzzle is not None
    return puzzle


class _Builder:
    def __init__(self, order: Order, shape: Grid, effort: Effort) -> None:
        self._order, self._effort, self._random = order, effort, Random(order.seed)
        self._frame = Frame(shape, order.wrap, order.directions)
        self._message = message_letters(order.message)
        self._check_lengths()
        self._stock = None if order.pack is None else self._checked_stock(order.pack)
        blank = Board(self._frame, watching(order.blocklist, order.words))
        self._placer = Placer(blank, list(order.words), len(self._message), self._random, effort)
        self._budget = BASE_STEPS + STEPS_A_WORD * len(order.words)
        self._gave_up = False  # on a layout that might have been finished, which spoils a proof

    def run(self, rounds: int | None) -> WordFind | None:
        """The puzzle, or None if `rounds` are not enough."""
        try:
            for layout in self._layouts(rounds):
                if board := self._finish(layout):
                    return self._puzzle(board)
        except OutOfEffort:
            raise self._out_of_time() from None
        return None

    def _layouts(self, rounds: int | None) -> Iterator[Board]:
        if plainly_too_small(self._frame, self._order.words, len(self._message)):
            raise self._impossible()
        for number in count() if rounds is None else range(rounds):
            budget = self._budget << min(number, 40)
            yield from self._placer.backtrack(budget, tight=number > 0)
            if self._placer.exhausted and not self._gave_up:
                raise self._impossible()
            yield from self._placer.mend(2 * budget)

    def _finish(self, layout: Board) -> Board | None:
        random, effort = self._random, self._effort
        if self._stock:
            self._gave_up = True
            return Packer(layout, self._stock, random, effort).pack(self._message)
        board = with_message(layout, self._message, random, effort)
        if board and not Filler(self._order.words, random).fill(board, effort):
            self._gave_up = True
            return None
        return board

    def _puzzle(self, board: Board) -> WordFind:
        order = self._order
        packed = sorted(board.laid.keys() - order.words.keys())
        spellings = {**order.words, **{word: (order.pack or {})[word] for word in packed}}
        placements = tuple(
            Placement(word, laid.direction, self._frame.places(laid.run), display)
            for word, display in spellings.items()
            for laid in [board.laid[word]]
        )
        return WordFind(
            board.grid(),
            placements,
            order.seed,
            order.title,
            order.message,
            order.wrap,
            order.directions,
            order.blocklist,
        )

    def _check_lengths(self) -> None:
        frame, words = self._frame, self._order.words
        too_long = {n for n in set(map(len, words)) if not frame.has_room(n)}
        if long := sorted((w for w in words if len(w) in too_long), key=len, reverse=True):
            going = "" if self._every_way else f" going {','.join(frame.directions)}"
            others = f" (so are {listed([words[w] for w in long[1:]])})" if long[1:] else ""
            raise InputError(
                f"{quoted(words[long[0]])} has {counted(len(long[0]), 'letter')}, and is too long "
                f"for {frame}{going}{others}: make the grid larger, or leave the word out"
            )
        if len(self._message) > len(frame.cells):
            raise InputError(
                f"the message has {len(self._message):,} letters, "
                f"but {frame} has only {counted(len(frame.cells), 'cell')}"
            )

    def _checked_stock(self, words: Mapping[str, str]) -> Stock:
        frame, own = self._frame, self._order.words
        stock = Stock((word for word in words if word not in own), frame)
        if not stock.lengths:
            raise InputError(
                option("pack")
                + f" has no further word of {SHORTEST} or more letters that fits {frame}"
            )
        if stock.letters + sum(map(len, own)) + len(self._message) < len(frame.cells):
            raise DoesNotFit(
                f"the words have too few letters to pack {frame}: "
                "give " + option("pack") + " a longer list, or make the grid smaller"
            )
        stranded = out_of_reach(frame, min([stock.lengths[0], *map(len, own)])).bit_count()
        if stranded > len(self._message):
            raise DoesNotFit(
                f"{frame} cannot be packed, since no word can reach {counted(stranded, 'cell')}: "
                "widen the shape, or give a longer message"
            )
        return stock

    @property
    def _every_way(self) -> bool:
        return len(self._frame.directions) == len(DIRECTIONS)

    def _left_out(self) -> list[str]:
        return [self._order.words[word] for word in self._placer.left_out]

    def _impossible(self) -> DoesNotFit:
        with suppress(OutOfEffort):  # only to name fewer words: the answer is already certain
            next(self._placer.mend(self._budget), None)
        words = self._left_out()
        cause = "the message would double a word, or spell a rude one"
        if words:
            cause = f"the best try had no room for {listed(words)}"
        return DoesNotFit(f"the words cannot fit {self._frame}: {cause}; " + self._advice(), words)

    def _out_of_time(self) -> SearchStopped:
        state, advice = "the words fit, but the other cells were not finished", self._advice()
        if words := self._left_out():
            state = f"the best try had no room for {listed(words)}"
        elif self._stock:
            advice = "try a longer list for " + option("pack") + ", or a smaller grid"
        return SearchStopped(
            f"stopped by {self._effort.stop_reason}, though a puzzle may exist: {state}; "
            + advice
            + ", or "
            + option("timeout", "a longer --timeout")
        )

    def _advice(self) -> Message:
        frame = self._frame
        side = comfortable_side(self._order.words, len(self._message))
        side = max(side, frame.height + 1, frame.width + 1)
        changes = {
            "a larger mask": len(frame.cells) < frame.size,
            option("size", "-s") + f" {side}": len(frame.cells) == frame.size
            and side <= limits.HIDE_SIDE,
            "fewer words": True,
            "more " + option("directions"): not self._every_way,
            "another message": bool(self._message),
        }
        first, *others = (change for change, helps in changes.items() if helps)
        return Message("try ", first, *(", or " + change for change in others))
