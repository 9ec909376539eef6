"""What programs are written against. To pin new things, run this file as a script."""

import ast
import inspect
import re
from pathlib import Path

import click
import pytest

import formist
from formist import cli
from formist.api.compare import Comparison
from formist.api.fill import FillSearch
from formist.api.solve import ShapeSearch
from formist.comparing.trial import Trial
from formist.crossword.explaining import Obstacle
from formist.effort import Effort
from formist.search.running.estimate import Estimate, Range
from formist.wordfind.match import Match

PINNED = Path(__file__).with_name("public-surface.txt")
RELEASED = sorted((Path(__file__).parent / "fixtures").glob("release-*/public-surface.txt"))
# Users do not import these, but are handed them.
RETURNED = [Comparison, Estimate, FillSearch, Match, Obstacle, Range, ShapeSearch, Trial]


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([each.replace(annotation=each.empty) for each in parameters])


def described(name, thing):
    if not inspect.isclass(thing):
        yield f"{name}{signature(thing)}"
        return
    yield f"class {name}"
    members = {*vars(thing), *inspect.get_annotations(thing)}
    for base in thing.__bases__:
        if base.__name__.startswith("_"):  # Users see a private base's members as the class's own.
            members |= set(vars(base))
    for member in sorted(member for member in members if not member.startswith("_")):
        value = getattr(thing, member, None)
        is_method = inspect.isfunction(value) or inspect.ismethod(value)
        yield f"{name}.{member}{signature(value) if is_method else ''}"


def commands(group=cli.formist, path="formist"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def surface():
    for name in formist.__all__:
        yield from described(name, getattr(formist, name))
    for returned in RETURNED:
        yield from described(returned.__name__, returned)
    yield f"Effort.tick{signature(Effort.tick)}"
    for path, command in commands():
        yield from (f"{path} {' '.join(parameter.opts)}" for parameter in command.params)


def promises(lines):
    """A line makes one promise, and a function makes one more for each of its parameters."""
    for line in lines:
        if not (call := re.fullmatch(r"([\w.]+)(\(.*\))", line)):
            yield line
            continue
        given = ast.parse(f"def f{call[2]}: ...").body[0].args
        defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
        yield call[1], "needs", defaults.count(None), given.kw_defaults.count(None)
        for place, (argument, default) in enumerate(zip(given.args, defaults)):
            yield call[1], argument.arg, place, default and ast.unparse(default)
        for argument, default in zip(given.kwonlyargs, given.kw_defaults):
            yield call[1], argument.arg, default and ast.unparse(default)
        yield from ((call[1], "*", rest.arg) for rest in (given.vararg, given.kwarg) if rest)


def test_the_surface_is_as_pinned():
    assert list(surface()) == PINNED.read_text().splitlines()


def test_every_released_promise_is_kept():
    released = {promise for path in RELEASED for promise in promises(path.read_text().splitlines())}
    assert len(released) > 300
    assert released - set(promises(surface())) == set()


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_help_has_examples(cli, name):
    code, out, _ = cli(name, "--help")
    assert code == 0
    assert f"  formist {name}" in out.partition("Example")[2]


def test_the_package_is_typed():
    assert Path(formist.__file__).with_name("py.typed").exists()


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in surface()))
