"""Word squares, crossword fill and word-find puzzles."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from formist.moved import OldNames

if TYPE_CHECKING:
    from formist.api.book import Book, book
    from formist.api.compare import compare
    from formist.api.crisscross import crisscross
    from formist.api.design import design
    from formist.api.fill import fill
    from formist.api.find import find
    from formist.api.hide import hide
    from formist.api.lexicons import load_lexicon
    from formist.api.lists import (
        add_list,
        delete_list,
        export_list,
        remove_words,
        score_words,
        word_lists,
    )
    from formist.api.puzzles import load_puzzle, load_puzzles, save_puzzle
    from formist.api.review import check
    from formist.api.solve import solve
    from formist.api.squares import search_squares, word_squares
    from formist.crossword.document import Crossword
    from formist.crossword.review import Finding, Review
    from formist.errors import DoesNotFit, FormistError, FormistWarning, InputError, SearchStopped
    from formist.grid import Grid
    from formist.lexicon import Lexicon
    from formist.problem import Problem
    from formist.result import Fill, Polishing, Status, StopReason
    from formist.search.running.run import Search
    from formist.search.strategies.registry import register_strategy
    from formist.weaving.puzzle import CrissCross
    from formist.wordfind.find.finder import Matches
    from formist.wordfind.hide.puzzle import WordFind

__all__ = [
    "Book",
    "CrissCross",
    "Crossword",
    "DoesNotFit",
    "Fill",
    "Finding",
    "FormistError",
    "FormistWarning",
    "Grid",
    "InputError",
    "Lexicon",
    "Matches",
    "Polishing",
    "Problem",
    "Review",
    "Search",
    "SearchStopped",
    "Status",
    "StopReason",
    "WordFind",
    "add_list",
    "book",
    "check",
    "compare",
    "crisscross",
    "delete_list",
    "design",
    "export_list",
    "fill",
    "find",
    "hide",
    "load_lexicon",
    "load_puzzle",
    "load_puzzles",
    "register_strategy",
    "remove_words",
    "save_puzzle",
    "score_words",
    "search_squares",
    "solve",
    "word_lists",
    "word_squares",
]

# Each name is imported when it is first used, so that a command pays only for its own code.
_HOMES = {
    "api.book": ["Book", "book"],
    "api.compare": ["compare"],
    "api.crisscross": ["crisscross"],
    "api.design": ["design"],
    "api.fill": ["fill"],
    "api.find": ["find"],
    "api.hide": ["hide"],
    "api.lexicons": ["load_lexicon"],
    "api.lists": [
        "add_list",
        "delete_list",
        "export_list",
        "remove_words",
        "score_words",
        "word_lists",
    ],
    "api.puzzles": ["load_puzzle", "load_puzzles", "save_puzzle"],
    "api.solve": ["solve"],
    "api.squares": ["search_squares", "word_squares"],
    "crossword.document": ["Crossword"],
    "crossword.review": ["Finding", "Review"],
    "errors": ["DoesNotFit", "FormistError", "FormistWarning", "InputError", "SearchStopped"],
    "grid": ["Grid"],
    "lexicon": ["Lexicon"],
    "problem": ["Problem"],
    "result": ["Fill", "Polishing", "Status", "StopReason"],
    "search.strategies.registry": ["register_strategy"],
    "search.running.run": ["Search"],
    "weaving.puzzle": ["CrissCross"],
    "wordfind.find.finder": ["Matches"],
    "wordfind.hide.puzzle": ["WordFind"],
}


class _Module(ModuleType):
    def __reduce__(self) -> tuple[object, ...]:
        """cloudpickle sends a plain module by its name, but needs to be told so for a subclass."""
        return import_module, (self.__name__,)


class _CheckModule(_Module):
    """`formist.check` is the module that has `faults`. Calling it reviews a crossword."""

    @property
    def __wrapped__(self) -> Any:
        """This is where `inspect.signature` looks for the parameters."""
        return import_module("formist.api.review").check

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.__wrapped__(*arguments, **options)


class _Package(_Module):
    def __setattr__(self, name: str, value: object) -> None:
        """However a submodule comes to be imported, Python binds it to its package here."""
        if name == "check" and type(value) is ModuleType:
            value.__class__ = _CheckModule
        super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
sys.meta_path.append(OldNames())

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "check":
            return import_module("formist.check")
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"formist.{module}"), name)
        raise AttributeError(f"module 'formist' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
