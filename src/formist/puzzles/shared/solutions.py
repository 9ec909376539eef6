"""What a front end needs for any search: checks on its options, and how it ended."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from formist.base.effort import Effort
from formist.base.errors import InputError, SearchStopped, counted, listed
from formist.base.messages import Message, contradiction, option
from formist.base.results import Largest, Polishing, Preferring
from formist.puzzles.shared.solution_text import show_score
from formist.search.running.options import Options, RunKeywords
from formist.search.running.run import Batch, Search
from formist.wordlists.options import WordKeywords

# A writer turns the batches of a search into the pieces of a file.
Writer = Callable[[Iterable[Batch]], Iterable[str | bytes]]


def check_how_many(count: bool, limit: int | None, all: bool, best: int | None) -> None:
    """Refuse options that ask for different numbers of results, such as `all` with `limit`."""
    if all and (limit is not None or best is not None):
        raise InputError(contradiction("all", "limit" if best is None else "best"))
    if count and best is not None:
        raise InputError(contradiction("best", "count"))


def check_varied(varied: bool, limit: int | None, noun: str) -> None:
    if varied and not limit:
        number = f" needs a number of {noun}s, from "
        raise InputError(option("varied") + number + option("limit", "-n"))


def with_sample(options: Options, sample: int | None, seed: int | None) -> Options:
    """A sample's seed only draws it. The search itself then keeps its quickest order."""
    if sample is None:
        return options
    from formist.puzzles.shared.own_words import chosen_seed

    return replace(options, sample=sample, sample_seed=chosen_seed(seed))


def describe_polishing(polishing: Polishing) -> str:
    mean = f"the mean is {show_score(polishing.mean)}"
    if polishing.floor is None:
        return f"{mean}; the words that were not typed all score alike"
    floor = f"the weakest entry scores {show_score(polishing.floor)}"
    if polishing.floor_proved and polishing.mean_proved:
        return f"{floor}, and {mean}; both are proved the best"
    return floor + ", which is proved the best" * polishing.floor_proved + f", and {mean}"


def describe_preferring(preferring: Preferring, noun: str) -> str:
    used, letters = len(set(preferring.used)), counted(preferring.length, "letter")
    given = counted(used + len(preferring.left_out), "preferred word")
    found = f"the {noun} has {used:,} of {given}, with {letters}"
    if preferring.proved:
        return found + ", which is proved the most"
    return found + "; no fill that is as clean has more" * preferring.proved_among_clean


def describe_largest(largest: Largest, noun: str) -> str:
    size, ruled_out, unfinished = largest
    known = f"the largest {noun}{' found' * bool(unfinished)} has size {size}"
    parts = [known] if size else []
    parts += [f"ruled out: {_ranges(ruled_out)}"] * bool(ruled_out)
    parts += [f"not finished: {_ranges(unfinished)}"] * bool(unfinished)
    return "; ".join(parts)


def _ranges(sizes: Sequence[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(sizes), lambda x: x[1] - x[0]))
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)


def relaxed_wishes(search: Search, noun: str) -> list[str]:
    """A sentence for each wish that the results break."""
    if not (relaxed := search.relaxed):
        return []
    from formist.problem.wishes import FEW, UNJUDGED

    start = f"no better {noun} was found, so {'it has' if search.stats.found == 1 else 'some have'}"
    return [
        f"only the first {FEW:,} were chosen for their words, and the rest came as they were found"
        if wish == UNJUDGED
        else f"{start} {wish}" + (f": {listed(words)}" if words else "")
        for wish, words in relaxed.items()
    ]


def rude_words_note(search: Search) -> Message:
    """What to add to "there is none", if that may be because words were left out."""
    if not (count := len(search.left_out)):
        return Message("")
    advice = option("allow_rude", ", which --allow-rude allows")
    return f"; it left out {counted(count, 'rude word')}" + advice


def in_time_left(search: Search, explain: Callable[[], str], spent: float = 0) -> str | None:
    """The explanation of a search that has ended, or None if its time limit comes first.

    `spent` is time that was used since, or instead of, the search itself.
    """
    stats, options = search.stats, search.options
    spent += options.spent + stats.setup_seconds + stats.search_seconds
    with suppress(SearchStopped), Effort(options.timeout).enforced(spent=spent):
        return explain()
    return None


def replay(search: Search) -> Search:
    """A new search that reads the results of a finished one back from its checkpoint."""
    return Search(search.problems, replace(search.options, timeout=0))


class SearchKeywords(WordKeywords, RunKeywords):
    """The keywords that every search of a list takes."""
