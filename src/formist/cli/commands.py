"""The group of commands, and the exit code for each way in which one can end."""

import os
import sys
import warnings
from importlib import import_module

import click

from formist import FormistError, FormistWarning, InputError, SearchStopped
from formist.cli.console import Exit, say

COMMANDS = (
    "squares",
    "solve",
    "fill",
    "design",
    "check",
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
        return command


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
      formist find puzzle.txt -w english
      formist hide "ice cream" waffle -o treats.pdf
      formist crisscross -w spelling.txt --clues -o week3.pdf
      formist words B..L
      formist lists add mine spread.dict
    """


def run(arguments: list[str]) -> int:
    """Run a command line, and turn whatever happens into a message and an exit code."""
    try:
        with warnings.catch_warnings(action="always", category=FormistWarning):
            warnings.showwarning = lambda message, *_, **__: say(str(message))
            # click's own `main` would give other exit codes for Ctrl-C and a closed pipe.
            with formist.make_context("formist", arguments) as context:
                return int(formist.invoke(context))
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return Exit.BAD_INPUT
    except (click.ClickException, InputError) as error:
        say(error.format_message() if isinstance(error, click.ClickException) else str(error))
        return Exit.BAD_INPUT
    except SearchStopped as stop:
        say(str(stop))
        return Exit.STOPPED
    except (BrokenPipeError, KeyboardInterrupt) as error:
        _abandon_output()
        return Exit.INTERRUPTED if isinstance(error, KeyboardInterrupt) else Exit.FOUND
    except Exception as error:
        say(_describe(error))
        _abandon_output()
        return Exit.FAILED


def _describe(error: Exception) -> str:
    if isinstance(error, FormistError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError):
        return f"{error.filename or 'writing the results'}: {error.strerror or error}"
    if os.environ.get("FORMIST_TRACEBACK"):
        raise error
    return f"a bug: {type(error).__name__}: {error} (FORMIST_TRACEBACK=1 shows where)"


def _abandon_output() -> None:
    """Discard unwritten output, or Python's flush at exit would fail or block again."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
