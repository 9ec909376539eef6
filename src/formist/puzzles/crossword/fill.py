"""Filling crosswords."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, Unpack

from formist.base import limits
from formist.base.effort import Effort, keep_time, paced
from formist.base.errors import InputError, SearchStopped
from formist.base.keywords import picked, with_keywords, with_switches
from formist.base.messages import contradiction, option
from formist.base.results import Fill, StopReason
from formist.problem.wishes import Levels
from formist.puzzles.crossword.document import Crossword, slot_named
from formist.puzzles.crossword.files.reading import read_crossword
from formist.puzzles.crossword.finishing import ClueSource, Finishing
from formist.puzzles.crossword.posing import fill_problem, slot_lengths, typed_entries
from formist.puzzles.shared.entry_rules import EntryKeywords, EntryRules
from formist.puzzles.shared.posed import SHARED, Posed, Posing
from formist.puzzles.shared.resuming import posed_for_checkpoint
from formist.puzzles.shared.solutions import SearchKeywords, check_how_many, check_varied
from formist.puzzles.shared.wishes import with_wishes
from formist.search.running.options import Options
from formist.search.running.run import Search
from formist.text.grid_files.sources import GridSource
from formist.wordlists.given import GivenWords, read_words
from formist.wordlists.options import ListOptions, Words
from formist.wordlists.sources import one_or_many

if TYPE_CHECKING:
    from formist.puzzles.crossword.explaining import Obstacle
    from formist.puzzles.crossword.preferred import PreferredWords
    from formist.puzzles.crossword.slot_lists import SlotLists

DEFAULT_TIMEOUT = 60
EXPLAINING_SECONDS = 5
QUICK_SECONDS = 0.03
INDEXING_GRACE = 0.3  # Even the briefest explanation has this long to find a dead slot.


class _Prepared(NamedTuple):
    """What reading the words gave."""

    posed: Posed
    given: GivenWords
    own_lists: Collection[str]  # These slots draw on lists of their own.
    finishing: Finishing


class FillSearch(Search):
    """A search for the fills of one crossword, which can also be asked about its slots.

    A fill keeps every typed entry. `unlisted` has those that are in no list, and `banned` those
    that are banned, each by its slot's name.
    """

    def __init__(
        self, crossword: Crossword, listing: Options, counting: Options, prepared: _Prepared | None
    ) -> None:
        posed = prepared and prepared.posed
        super().__init__(posed and posed.problems, listing, posed and posed.earlier_lists)
        self.crossword, self._counting, self._prepared = crossword, counting, prepared
        self._asking = Effort()
        self.unlisted: dict[str, str] = {}
        self.banned: dict[str, str] = {}
        if prepared:
            typed, given = typed_entries(crossword).items(), prepared.given
            unlisted = prepared.posed.lexicon._unlisted.difference(
                given.typed, listing.prefer or ()
            )
            self.unlisted = {
                n: x for n, x in typed if x in unlisted and n not in prepared.own_lists
            }
            self.banned = {name: word for name, word in typed if word in given.banned}

    @with_switches
    def puzzle(self, found: Fill, enumerations: bool = True) -> Crossword:
        """A fill as a puzzle to save, with its title, author, clues and phrases' enumerations."""
        filled = self.crossword.with_rows(found.rows)
        return self._read().finishing.finished(filled, self.crossword, enumerations)

    def _read(self) -> _Prepared:
        if self._prepared is None:
            raise SearchStopped("stopped while the words were being read")
        return self._prepared

    def count(self) -> int:
        """Count all the fills, or stop at `limit` if one was given."""
        self._switch(self._counting)
        return super().count()

    def stop(self) -> None:
        super().stop()
        self._asking.stop(StopReason.REQUEST)

    def candidates(self, slot: str) -> dict[str, float]:
        """The words that still fit a slot, such as `17A`, after propagation; best first.

        Raises `SearchStopped` if the time limit or `stop` ends it first.
        """
        from formist.search.strategies.propagate.diagnosis import Diagnosis

        index = list(self.crossword.slots).index(slot_named(self.crossword, slot))
        problem = self._first_problem()
        self._asking = Effort(self.options.timeout)
        lexicon, scored = problem.domains[index].lexicon, dict[str, float]()
        with self._asking.enforced("before the candidates were known", self.options.spent):
            for words in paced(Diagnosis(problem).candidates(index)):
                scored.update(zip(map(problem.proxies.decode, words), lexicon.scores(words)))
        return scored

    def obstacles(self, timeout: float = EXPLAINING_SECONDS) -> "list[Obstacle]":
        """Say why there is no fill.

        The list is empty if there is a fill, or if no small group of slots is found in time.
        """
        return self._obstacles(timeout, timeout and timeout + INDEXING_GRACE)

    def _obstacles(self, seeking: float, in_all: float) -> "list[Obstacle]":
        """A group is sought for `seeking` seconds. Indexing the words may take up to `in_all`."""
        from formist.puzzles.crossword.explaining import obstacles

        problem = self._first_problem()
        self._asking = Effort(in_all)
        with suppress(SearchStopped), self._asking.enforced():
            seeker = Effort(seeking)
            seeker.start()
            if self.left_out and (wishes := self.options.wishes):
                problem = (levels := Levels(problem, wishes)).problem(levels.last)
            found = obstacles(self.crossword, problem, seeker)
            return [self._with_its_lists(obstacle) for obstacle in found]
        keep_time()  # A caller whose own time ran out must not take this for a finding.
        return []

    def _with_its_lists(self, obstacle: "Obstacle") -> "Obstacle":
        reason = obstacle.reason
        if own := [name for name in obstacle.slots if name in self._read().own_lists]:
            reason += f" (from the list given for {', '.join(own)})"
        return obstacle._replace(reason=reason)


def quick_obstacles(search: FillSearch) -> "list[Obstacle]":
    """Say why an ended search found no fill, in not much more time than it took."""
    brief = QUICK_SECONDS + search.stats.search_seconds / 20
    return search._obstacles(min(brief, EXPLAINING_SECONDS), EXPLAINING_SECONDS)


class _Keywords(SearchKeywords, EntryKeywords):
    pass


@with_keywords(ListOptions, Options, EntryRules)
def fill(
    grid: GridSource | Crossword,
    words: Words | None = None,
    *,
    containing: Iterable[str] = (),
    prefer: "PreferredWords | None" = None,
    slot: "SlotLists | None" = None,
    all: bool = False,
    polish: float | None = None,
    varied: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    title: str | None = None,
    author: str | None = None,
    clues: ClueSource | None = None,
    auto_clues: bool = False,
    **keywords: Unpack[_Keywords],
) -> FillSearch:
    """A lazy search for a crossword's fills: one, unless `limit`, `all` or `best` asks for more.

    Each argument is the `formist fill` flag of that name.
    """
    lists, entry_rules = ListOptions.among(keywords), EntryRules(**picked(EntryKeywords, keywords))
    counting = Options.among(keywords, timeout=timeout or 0, good_words_first=True)
    limit, best, checkpoint = counting.limit, counting.best, counting.checkpoint
    limits.require_seed(seed)
    check_how_many(False, limit, all, best)
    check_refining(polish, varied, limit, all)
    if prefer is not None:
        check_preferring(counting, varied, all)
    listing = counting if all or best or limit else replace(counting, limit=1)
    listing = replace(listing, polish=polish, varied=varied)
    if timeout is None and not all and checkpoint is None:
        listing = replace(listing, timeout=DEFAULT_TIMEOUT + (polish or 0))
    crossword, phrases = read_crossword(grid, lists.decoding)[0], one_or_many(containing)
    if slot is not None:
        from formist.puzzles.crossword.slot_lists import checked_slot_lists, read_slot_lists

        slot = checked_slot_lists(crossword, slot)

    own_phrases: list[str] = []
    preferred: tuple[str, ...] = ()
    spellings: Sequence[str] = ()
    listed_clues: Mapping[str, str] = {}

    def pose(given: GivenWords) -> Posing:
        own_lists, own_phrases[:] = read_slot_lists(crossword, slot, given) if slot else ({}, [])
        required = given.required(phrases)
        insisted = [*typed_entries(crossword).values(), *required]
        own = [*insisted, *preferred]
        lexicon = finishing.usable(given.lexicon(set(slot_lengths(crossword).values()), own), own)
        own_phrases.extend(spellings)
        rules = entry_rules.posed(given, insisted, phrases + own_phrases)
        rules = replace(rules, required=required)
        return Posing(
            {SHARED: lexicon, **own_lists},
            lambda lexicons: [fill_problem(crossword, lexicons[SHARED], rules, seed, lexicons)],
            slot,
        )

    try:
        with Effort(listing.timeout).enforced() as reading:
            given = read_words(words, lists, "crossword")
            if prefer is not None:
                from formist.puzzles.crossword.preferred import fitted_wishes, read_preferred

                read = read_preferred(prefer, given, listing.allow_rude)
                preferred, spellings, listed_clues = read
                listing = replace(listing, prefer=preferred)
            typed = [*phrases, *spellings]
            finishing = Finishing(
                given,
                typed,
                listed_clues,
                title=title,
                author=author,
                clues=clues,
                auto_clues=auto_clues,
            )
            posed = posed_for_checkpoint(checkpoint, given, pose)
            listing = replace(listing, packed_words=posed.packed_words)
            counting = replace(counting, packed_words=posed.packed_words)
            if listing.wants_few:
                insisted = [*typed_entries(crossword).values(), *given.required(phrases)]
                lexicons = [*posed.lexicons.values()]
                listing = with_wishes(listing, given, lexicons, insisted, phrases + own_phrases)
            if prefer is not None and listing.wishes:
                wishes = fitted_wishes(listing.wishes, preferred, given, posed.lexicon)
                listing = replace(listing, wishes=wishes)
    except SearchStopped:
        return FillSearch(crossword, listing, counting, None)
    if best and not posed.problems[0].shown_slots:
        raise InputError(option("best") + " needs a slot without * cells to score")
    prepared = _Prepared(posed, given, posed.lexicons.keys() - {SHARED}, finishing)
    return FillSearch(crossword, listing.after(reading), counting.after(reading), prepared)


def check_preferring(options: Options, varied: bool, all: bool) -> None:
    several = {
        "all": all,
        "varied": varied,
        "limit": (options.limit or 1) > 1,
        "best": options.best,
    }
    for other in filter(several.get, several):
        raise InputError(contradiction("prefer", other) + ": it looks for a single fill")
    for other in filter(options.__getattribute__, ("checkpoint", "scheduler")):
        raise InputError(contradiction("prefer", other))


def check_refining(polish: float | None, varied: bool, limit: int | None, all: bool) -> None:
    if polish and (all or varied or (limit or 1) > 1):
        other = "all" if all else "varied" if varied else "limit"
        raise InputError(contradiction("polish", other) + ": it improves a single fill")
    check_varied(varied, limit, "fill")
