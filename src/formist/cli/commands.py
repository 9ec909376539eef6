"""The group of commands, and the exit code for each way in which one can end."""

import errno
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

import click

from formist import FormistError, FormistWarning, InputError, SearchStopped
from formist.cli.console import Exit, say
from formist.cli.inputs import INPUT_OPTIONS, OUTPUT_OPTIONS

COMMANDS = (
    "squares",
    "solve",
    "fill",
    "design",
    "check",
    "convert",
    "find",
    "hide",
    "crisscross",
    "book",
    "words",
    "lists",
    "compare",
    "serve",
)


class _Commands(click.Group):
    """A group of commands that imports only the one that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"formist.cli.{cmd_name}"), cmd_name)
        if ctx.resilient_parsing:  # The shell is completing a word, and offers files for a path.
            for parameter in command.params:
                if parameter.name in (*INPUT_OPTIONS, *OUTPUT_OPTIONS):
                    parameter.type = click.Path()
        return command

    # click's `main` calls these two, and has other exit codes for Ctrl-C and a closed pipe.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exiting_on_errors(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exiting_on_errors(ctx):
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="formist", message="formist %(version)s")
def formist() -> None:
    """Word squares, crossword fill and word-find puzzles.

    \b
    Examples:
      formist squares AREA BALL DEAR LADY LEAD YARD
      formist squares -s 6 --best 3
      formist fill grid.txt -o puzzle.puz
      formist design "cup of sugar" "bag of tricks" "can of worms"
      formist check puzzle.puz
      formist convert puzzle.puz -o puzzle.html
      formist find puzzle.txt -w english
      formist hide "ice cream" waffle -o treats.pdf
      formist crisscross -w spelling.txt --clues -o week3.pdf
      formist words B..L
      formist lists add mine spread.dict
    """


def run(arguments: list[str]) -> int:
    """Run a command line, and turn whatever happens into a message and an exit code."""
    say_once = cache(say)  # One file may be read for two flags.
    with warnings.catch_warnings(action="always", category=FormistWarning):
        warnings.showwarning = lambda message, *_, **__: say_once(str(message))
        try:
            return int(formist.main(arguments, "formist", standalone_mode=False))
        except click.Abort:  # Ctrl-C came while another error was being reported.
            return Exit.INTERRUPTED


@contextmanager
def _exiting_on_errors(context: click.Context) -> Iterator[None]:
    try:
        yield
    except click.exceptions.Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        context.exit(_report(error))


def _report(error: BaseException) -> Exit:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
        return Exit.BAD_INPUT
    if isinstance(error, click.ClickException | InputError):
        say(error.format_message() if isinstance(error, click.ClickException) else str(error))
        return Exit.BAD_INPUT
    if isinstance(error, SearchStopped):
        say(str(error))
        return Exit.STOPPED
    _abandon_output()
    if isinstance(error, KeyboardInterrupt):
        return Exit.INTERRUPTED
    if isinstance(error, BrokenPipeError):
        return Exit.FOUND
    say(_describe(error))
    return Exit.FAILED


def _describe(error: BaseException) -> str:
    if isinstance(error, FormistError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.errno == errno.EBADF and sys.__stdout__ is None:
        return "standard output is closed"
    if isinstance(error, OSError):
        return f"{error.filename or 'writing the results'}: {error.strerror or error}"
    if os.environ.get("FORMIST_TRACEBACK"):
        raise error
    return f"a bug: {type(error).__name__}: {error} (FORMIST_TRACEBACK=1 shows where)"


def _abandon_output() -> None:
    """Discard unwritten output, or Python's flush at exit would fail or block again."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
