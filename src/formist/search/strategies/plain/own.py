"""Loads a user's own strategy from a file."""

import os
import sys
import traceback
from types import ModuleType

from formist.base.errors import InputError, quoted
from formist.search.strategies.plain.solver import PlainSearch


class FunctionInFile:
    """Calling this gives the function. The file is run only then, and once in each process."""

    def __init__(self, path: str, function: str, source: bytes) -> None:
        self._arguments = path, function, source
        self._search: PlainSearch | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return FunctionInFile, self._arguments

    def __call__(self) -> PlainSearch:
        self._search = self._search or self._loaded(*self._arguments)
        return self._search

    def _loaded(self, path: str, function: str, source: bytes) -> PlainSearch:
        module = ModuleType(f"formist_strategy_{id(self)}")
        sys.modules[module.__name__] = module  # Dataclasses look their module up there.
        module.__file__ = path
        folder = os.path.dirname(os.path.realpath(path))  # noqa: PTH120
        sys.path.insert(0, folder)
        try:
            exec(compile(source, path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            cause = own_traceback(error)
            raise InputError(f"the strategy {path}:{function} does not load:\n{cause}") from None
        finally:
            # The function may import more, but its folder must not hide what Formist imports.
            sys.path.remove(folder)
            sys.path += {folder}.difference(sys.path)
        search: PlainSearch | None = vars(module).get(function)
        if not callable(search):
            raise InputError(f"{path} has no function named {quoted(function)}")
        return search


def own_traceback(error: BaseException) -> str:
    """The traceback from the user's own code downward."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
