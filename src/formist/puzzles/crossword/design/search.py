"""Designing crosswords."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, NoReturn, Unpack

from formist.base import limits
from formist.base.effort import Effort, steadily
from formist.base.errors import InputError, SearchStopped, quoted, warn
from formist.base.keywords import picked, with_keywords, with_switches
from formist.base.messages import option
from formist.base.results import Fill
from formist.problem import Problem, Rules
from formist.problem.posing import one_slot_each
from formist.puzzles.crossword.design.brief import SMALLEST_SIDE, Brief
from formist.puzzles.crossword.design.job import DesignJob
from formist.puzzles.crossword.design.refusals import require_crossable, require_possible
from formist.puzzles.crossword.design.supply import entry_lengths
from formist.puzzles.crossword.document import ACROSS, Crossword
from formist.puzzles.crossword.fill import DEFAULT_TIMEOUT, check_preferring, check_refining
from formist.puzzles.crossword.finishing import ClueSource, Finishing
from formist.puzzles.crossword.legality import SHORTEST_ENTRY, Style, Symmetry
from formist.puzzles.crossword.posing import fill_problem
from formist.puzzles.shared.entry_rules import EntryKeywords, EntryRules
from formist.puzzles.shared.own_words import chosen_seed
from formist.puzzles.shared.wishes import with_wishes
from formist.search.running.job import Job
from formist.search.running.options import Options
from formist.search.running.run import Search
from formist.search.strategies import offers
from formist.text.cells import EMPTY
from formist.text.grid import Grid
from formist.text.letters import length_of, letters_of
from formist.text.sizes import Size, parse_size
from formist.text.words import Orthography, typed_word
from formist.wordlists.given import read_words
from formist.wordlists.lexicon import Lexicon
from formist.wordlists.options import ListOptions, WordKeywords, Words
from formist.wordlists.sources import looks_like_file, one_or_many

if TYPE_CHECKING:
    from formist.puzzles.crossword.preferred import PreferredWords

STYLES = (Style.AMERICAN, Style.BRITISH)


class _DesignInputs(NamedTuple):
    """What reading the words gave."""

    supply: Problem
    new_job: Callable[..., Job]
    unlisted: Collection[str]
    finishing: Finishing


class DesignSearch(Search):
    """A search for designs. Each is a `Fill` with a pattern of its own, while patterns last.

    `unlisted` has the words of the `theme`, and the required ones, that are in no list. The same
    `seed` gives the same designs again.
    """

    seed: int

    def __init__(
        self, brief: Brief, seed: int, options: Options, prepared: _DesignInputs | None
    ) -> None:
        super().__init__(
            prepared and [prepared.supply], options, None, prepared and prepared.new_job
        )
        self._brief, self._prepared, self.theme = brief, prepared, brief.theme
        self.seed = seed
        self.unlisted = prepared.unlisted if prepared else ()

    @with_switches
    def puzzle(self, found: Fill, enumerations: bool = True) -> Crossword:
        """A design as a puzzle to save, with its title, author, clues and phrases' enumerations."""
        filled = Crossword(Grid.parse(found.rows))
        given = set(self._brief.insisted)
        runs = (run for name, run in filled.slots.items() if filled.answer(name) in given)
        chosen = set(filled.grid.places()).difference(*runs)
        theme_rows = tuple(
            tuple(EMPTY if (row, column) in chosen else cell for column, cell in enumerate(line))
            for row, line in enumerate(filled.grid.cells)
        )
        assert self._prepared  # Otherwise there was no design.
        return self._prepared.finishing.finished(filled, Crossword(Grid(theme_rows)), enumerations)

    def count(self) -> int:
        """Run the search, and return how many designs it found."""
        return sum(1 for _ in self)

    def estimate(self, *, count: bool = False) -> NoReturn:
        raise InputError("a design has no estimate, since it does not search every pattern")


class _DesignKeywords(WordKeywords, EntryKeywords):
    pass


@with_keywords(ListOptions, EntryRules)
def design(
    theme: Iterable[str] = (),
    words: Words | None = None,
    *,
    size: Size = 15,
    style: str = "american",
    symmetry: str = "half-turn",
    max_words: int | None = None,
    max_blocks: int | None = None,
    containing: Iterable[str] = (),
    prefer: "PreferredWords | None" = None,
    limit: int | None = None,
    polish: float | None = None,
    varied: bool = False,
    allow_rude: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    title: str | None = None,
    author: str | None = None,
    clues: ClueSource | None = None,
    auto_clues: bool = False,
    **keywords: Unpack[_DesignKeywords],
) -> DesignSearch:
    """A lazy search for crosswords with these theme entries: one, unless `limit` asks for more.

    With no theme it gives a themeless. `words` are words to fill from, as for `fill`. Each other
    argument is the `formist design` flag of that name.
    """
    lists, entry_rules = ListOptions.among(keywords), EntryRules(**picked(EntryKeywords, keywords))
    options = Options(limit=1 if limit is None else limit, jobs=jobs, polish=polish, varied=varied)
    if prefer is not None:
        check_preferring(options, varied, all=False)
    check_refining(polish, varied, limit, all=False)
    seconds = DEFAULT_TIMEOUT + (polish or 0) if timeout is None else timeout
    options = replace(options, timeout=seconds, good_words_first=True, allow_rude=allow_rude)
    seed = chosen_seed(seed)
    limits.require_range(option("max_words"), max_words, 1)
    limits.require_range(option("max_blocks"), max_blocks, 0)
    spellings, phrases = one_or_many(theme or ()), one_or_many(containing)
    entries = _theme_entries(spellings, lists.orthography)
    required = dict.fromkeys(typed_word(text, lists.orthography) for text in phrases)
    brief = Brief(
        *parse_size(size, SMALLEST_SIDE, limits.FILL_SIDE),
        _style_named(style),
        entries,
        tuple(word for word in required if word not in entries),
        max_words,
        max_blocks,
        Symmetry.named(symmetry),
        prefer is not None,
    )
    require_possible(brief)
    insisted, longest = brief.insisted, max(brief.height, brief.width)
    try:
        with Effort(options.timeout).enforced() as reading:
            given = read_words(words, lists, "crossword")
            given.required(phrases)
            if banned := given.banned.intersection(entries):
                warn(f"banned, but in the theme and so kept: {', '.join(sorted(banned))}")
            preferred: tuple[str, ...] = ()
            listed_clues: Mapping[str, str] = {}
            if prefer is not None:
                from formist.puzzles.crossword.preferred import fitted_wishes, read_preferred

                preferred, spelt, listed_clues = read_preferred(prefer, given, allow_rude)
                spellings += spelt
            phrases += spellings
            finishing = Finishing(
                given,
                phrases,
                listed_clues,
                title=title,
                author=author,
                clues=clues,
                auto_clues=auto_clues,
            )
            own = [*insisted, *preferred]
            lexicon = finishing.usable(given.lexicon(entry_lengths(longest), own), own)
            _require_words(brief, map(lexicon.of_length, entry_lengths(longest)))
            rules = entry_rules.posed(given, insisted, phrases)
            supply = _supply(longest, lexicon, rules, insisted)
            options = with_wishes(options, given, [lexicon], insisted, phrases)
            if prefer is not None and options.wishes:
                wishes = fitted_wishes(options.wishes, preferred, given, lexicon)
                options = replace(options, prefer=preferred, wishes=wishes)
    except SearchStopped:
        return DesignSearch(brief, seed, options, None)

    def pose(grid: Grid) -> Problem:
        crossword = Crossword(grid)
        _remark_on_order(brief, crossword)
        return fill_problem(crossword, lexicon, rules, seed)

    new_job = partial(_job_for(brief), brief=brief, seed=seed, pose=pose)
    prepared = _DesignInputs(supply, new_job, lexicon._unlisted.intersection(insisted), finishing)
    return DesignSearch(brief, seed, options.after(reading), prepared)


def _job_for(brief: Brief) -> type[DesignJob]:
    if not brief.is_preferring:
        return DesignJob
    from formist.puzzles.crossword.design.preferring import PreferringDesignJob

    return PreferringDesignJob


def _supply(longest: int, lexicon: Lexicon, rules: Rules, insisted: list[str]) -> Problem:
    """A large alphabet limits the length of an entry, so the design makes do with shorter ones."""
    supply = one_slot_each(entry_lengths(longest), lexicon, rules)
    most = offers.PROPAGATE.longest_word(supply)
    if not max(map(length_of, insisted), default=0) <= most < longest:
        return supply
    if any(domain.words for domain in supply.domains if domain.length > most):
        warn(f"design leaves out {offers.PROPAGATE.refusal(supply)}")
    return one_slot_each(entry_lengths(most), lexicon, rules)


def _style_named(name: object) -> Style:
    if str(name).lower() not in STYLES:
        raise InputError(option("style") + f" is {' or '.join(STYLES)}, not {quoted(str(name))}")
    return Style(str(name).lower())


def _theme_entries(spellings: list[str], orthography: Orthography) -> tuple[str, ...]:
    if len(spellings) > limits.THEME_ENTRIES:
        raise InputError(f"the theme has more than the limit of {limits.THEME_ENTRIES} entries")
    for text in spellings:
        if looks_like_file(text) and " " not in str(text):
            raise InputError(
                f"{quoted(str(text))} looks like a file, not a theme entry: give the entries "
                "themselves" + option("wordlist", ", and a list to fill from with -w")
            )
    return tuple(typed_word(text, orthography) for text in spellings)


def _require_words(brief: Brief, groups: Iterable[Iterable[str]]) -> None:
    """Refuse a list that has nothing to cross the given words with."""
    given = set(brief.insisted)
    needed, found = set(chain(*map(letters_of, given))), set[str]()
    for word in steadily(chain(*groups)):
        if word not in given:
            found.update(letters_of(word))
            if found >= needed:
                return
    if not found:
        lengths = f"{SHORTEST_ENTRY} to {max(brief.height, brief.width)} letters"
        raise InputError(f"there is no word of {lengths} to fill with: give another list")
    require_crossable(brief, found)


def _remark_on_order(brief: Brief, crossword: Crossword) -> None:
    across = (crossword.answer(name) for name in crossword.slots if name.endswith(ACROSS))
    order = tuple(dict.fromkeys(filter(brief.theme.__contains__, across)))
    if order != tuple(filter(order.__contains__, brief.theme)):
        cause = "for the sake of the fill" if brief.can_keep_order else "to be symmetric"
        warn(f"{cause}, the theme is in another order: {', '.join(order)}")
