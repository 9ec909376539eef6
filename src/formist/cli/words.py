"""`formist words`"""

from typing import Any

import click

from formist.base.errors import counted, quoted
from formist.base.formats import choose_format
from formist.cli import flags
from formist.cli.console import Exit, say
from formist.cli.output import write_words
from formist.wordlists.loading import look_up
from formist.wordlists.lookup.report import WORD_FORMATS, formats_with_clues
from formist.wordlists.options import ListOptions


@click.command(short_help="Look up a pattern, a regex or an anagram.")
@click.argument("pattern", required=False)
@click.option("--regex", metavar="EXPR", help="Only words in which this expression finds a match.")
@click.option("--anagram", metavar="TEXT", help="Only words of just these letters; ? is a blank.")
@flags.flag("--clues", help="Show Formist's clues beside each word.")
@flags.word_lists
@flags.output
def words(
    pattern: str | None,
    regex: str | None,
    anagram: str | None,
    clues: bool,
    format: str | None,
    output: str | None,
    **options: Any,
) -> Exit:
    """List the words that fit PATTERN, best first: . is any letter, and [AEI] one of these.

    Give PATTERN, --regex or --anagram. If you give several, a word must fit them all.

    \b
    Examples:
      formist words B..L
      formist words OR.. --clues
      formist words "[AEIOU]..ZZ" -w words.txt
      formist words --regex "^Q[^U]"
      formist words --anagram "listen?" --regex "S$"
    """
    formats = WORD_FORMATS
    if clues:
        from formist.wordlists.english.clue_bank import clues_for, require_english_clues

        require_english_clues(options["language"], "clues")
        formats = formats_with_clues(clues_for)
    chosen = choose_format(format, output, formats)
    found, elsewhere = look_up(pattern, regex, anagram, ListOptions(**options))
    write_words(found, chosen, output)
    if not found:
        hints = (
            f"; the list {name} has {counted(count, 'match', 'matches')}: give -w {name}"
            for name, count in elsewhere.items()
        )
        tests = {"": pattern, "--regex ": regex, "--anagram ": anagram}
        asked = (flag + quoted(text) for flag, text in tests.items() if text is not None)
        say(f"no word fits {' and '.join(asked)}{''.join(hints)}")
    return Exit.FOUND if found else Exit.NONE
