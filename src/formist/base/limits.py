"""How large an input may be. docs/reference/limits.md lists these for users."""

from formist.base.errors import InputError
from formist.base.messages import option

LIST_BYTES = 100_000_000  # after gunzipping
LIST_WORDS = 5_000_000  # A list may also have at most this many lines.
LINE_LENGTH = 1_000_000
WORD_LENGTH = 100
SPELLING_LENGTH = 1_000  # A word of a list may have this many characters, with its marks.
MARKS = 200  # Unicode sorts the combining marks in a row, in a time that grows as their square.
SCORE = 1e15
GRID_BYTES = 50_000_000
GRID_LINES = 500_000  # This includes the words listed under the grid.
GRID_SIDE = 5_000
GRID_LINE = 8 * GRID_SIDE  # This counts characters, including quotes and separators.
SQUARE_SIDE = 32
CUBE_SIDE = 16
FILL_SIDE = 31
CROSSWORD_SIDE = 60  # A criss-cross, and so a crossword's file, may be too large to fill.
CRISS_CROSS_WORDS = 200
COPIES = 500  # This applies to the puzzles of a book too.
NUMBERED_FILES = 10_000
THEME_ENTRIES = 100
SHAPE_SLOTS = 1_024
SHAPE_CELLS = 4_096
HIDE_SIDE = 200
HIDE_WORDS = 2_000
CAPTION_LENGTH = 200  # This applies to a title, and to a word as it is typed.
PUZZLE_BYTES = 10_000_000
LOOK_UP_LENGTH = 10_000  # This counts the characters of a regular expression or an anagram.
REGEX_SECONDS = 2.0
REGEX_SECONDS_PER_WORD = 1e-5  # Each word that has been tried adds this to the time allowed.
REGEX_BYTES = 400_000_000
JOBS = 1024
BEST = 1_000_000
RUNS = 100_000  # in one comparison
MISSING_SETS = 5_000  # There may be this many ways to choose the missing slots of a near miss.


def require_range(name: str, value: object, low: int, high: int | None = None) -> None:
    """Refuse anything but None or a whole number from `low` to `high`."""
    if value is None:
        return
    whole = isinstance(value, int) and not isinstance(value, bool)
    if not whole or value < low or (high is not None and value > high):  # type: ignore[operator]
        span = f"of {low} or more" if high is None else f"from {low} to {high:,}"
        raise InputError(name + f" must be a whole number {span}, not {value!r}")


def require_few_runs(runs: int) -> None:
    if runs > RUNS:
        raise InputError(f"that is {runs:,} runs, which is past the limit of {RUNS:,}")


def require_seconds(name: str, value: float) -> None:
    if not isinstance(value, int | float) or not value >= 0:
        raise InputError(name + f" must be a number of seconds, or 0 for no limit, not {value!r}")


def require_short_text(name: str, text: object, most: int) -> None:
    if not isinstance(text, str):
        raise InputError(name + f" must be text, not {type(text).__name__}")
    if len(text) > most:
        raise InputError(name + f" is longer than the limit of {most:,} characters")


def require_seed(seed: int | None) -> None:
    require_range(option("seed"), seed, 0, 2**63 - 1)


def require_sides(height: int, width: int, most: int, noun: str = "grid", unit: str = "") -> None:
    """Refuse a grid that has more than `most` rows or columns."""
    if max(height, width) > most:
        raise InputError(f"the {noun}'s sides are past the limit of {most:,} {unit}".rstrip())


def require_few_lines(name: str, text: str, most: int) -> None:
    # A text that is little longer than the limit is usually cleared by counting in its start alone.
    start = max(0, 2 * (len(text) - most))
    if start < len(text) and text.count("\n", 0, start) + len(text) - start <= most:
        return
    if text.count("\n") > most:
        raise InputError(f"{name}: more than the limit of {most:,} lines")
