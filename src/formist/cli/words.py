"""`formist words`"""

from typing import Any

import click

from formist.api.formats import Holds, choose_format
from formist.api.lexicons import look_up
from formist.api.vocabulary import counted, quoted
from formist.cli import flags
from formist.cli.console import Exit, say
from formist.cli.output import write_words


@click.command(short_help="Look a pattern up.")
@click.argument("pattern")
@flags.word_lists
@flags.output
def words(
    pattern: str, wordlist: tuple[str, ...], format: str | None, output: str | None, **options: Any
) -> Exit:
    """List the words that fit PATTERN, best first: . is any letter, and [AEI] one of these.

    \b
    Examples:
      formist words B..L
      formist words "[AEIOU]..ZZ" -w words.txt
    """
    chosen = choose_format(format, output, Holds.WORDS)
    found, elsewhere = look_up(pattern, wordlist, **options)
    write_words(found, chosen, output)
    if not found:
        hints = (
            f"; the list {name} has {counted(count, 'match', 'matches')}: give -w {name}"
            for name, count in elsewhere.items()
        )
        say(f"no word fits {quoted(pattern)}{''.join(hints)}")
    return Exit.FOUND if found else Exit.NONE
