"""`formist words`"""

from typing import Any

import click

from formist import load_lexicon
from formist.api.formats import Holds, choose_format
from formist.api.vocabulary import quoted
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
    lexicon = load_lexicon(*wordlist, **options)
    found = lexicon.matching(
        pattern, fold_accents=options["fold_accents"], language=options["language"]
    )
    write_words(dict(zip(found, lexicon.scores(found))), chosen, output)
    if not found:
        say(f"no word fits {quoted(pattern)}")
    return Exit.FOUND if found else Exit.NONE
