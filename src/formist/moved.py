"""Keeps the module names of release 0.1 importable, now that the modules stand in folders."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each name is relative to the package.
NEW_NAMES = {
    "formats.chart": "formats.reports.chart",
    "formats.comparison": "formats.reports.comparison",
    "formats.crossword_cells": "formats.puzzles.crossword_cells",
    "formats.crossword_sheet": "formats.print.crossword_sheet",
    "formats.drawing": "formats.print.drawing",
    "formats.entries": "formats.reports.entries",
    "formats.estimates": "formats.reports.estimates",
    "formats.fills": "formats.reports.fills",
    "formats.font": "formats.print.font",
    "formats.grid_text": "formats.puzzles.grid_text",
    "formats.ipuz": "formats.puzzles.ipuz",
    "formats.list_line": "formats.lists.list_line",
    "formats.matches": "formats.reports.matches",
    "formats.pdf": "formats.print.pdf",
    "formats.puz": "formats.puzzles.puz",
    "formats.square_sheet": "formats.print.square_sheet",
    "formats.svg": "formats.print.svg",
    "formats.wordfind_json": "formats.puzzles.wordfind_json",
    "formats.wordfind_sheet": "formats.print.wordfind_sheet",
    "formats.wordlist": "formats.lists.wordlist",
    "search.backtrack": "search.strategies.plain.backtrack",
    "search.breadth_first": "search.strategies.plain.breadth_first",
    "search.cases": "search.core.cases",
    "search.checkpoint": "search.running.checkpoint",
    "search.choice": "search.running.choice",
    "search.cluster": "search.running.cluster",
    "search.coding": "search.core.coding",
    "search.csp": "search.strategies.plain.csp",
    "search.diagnosis": "search.strategies.propagate.diagnosis",
    "search.effort": "effort",
    "search.estimate": "search.running.estimate",
    "search.job": "search.running.job",
    "search.join": "search.strategies.join.solver",
    "search.join_orders": "search.strategies.join.orders",
    "search.join_plan": "search.strategies.join.plan",
    "search.options": "search.running.options",
    "search.plain": "search.strategies.plain.solver",
    "search.prefilter": "search.core.prefilter",
    "search.propagate": "search.strategies.propagate.solver",
    "search.propagate_model": "search.strategies.propagate.model",
    "search.ranking": "search.core.ranking",
    "search.registry": "search.strategies.registry",
    "search.run": "search.running.run",
    "search.slices": "search.core.slices",
    "search.solving": "search.core.solving",
    "search.threads": "search.running.threads",
    "search.units": "search.core.units",
    "web.keystrokes": "search.strategies.propagate.diagnosis",
    "wordfind.board": "wordfind.hide.draft",
    "wordfind.building": "wordfind.hide.building",
    "wordfind.editing": "wordfind.hide.editing",
    "wordfind.filler": "wordfind.hide.filler",
    "wordfind.finder": "wordfind.find.finder",
    "wordfind.frame": "wordfind.hide.geometry",
    "wordfind.hunt": "wordfind.find.hunt",
    "wordfind.lines": "wordfind.find.lines",
    "wordfind.message": "wordfind.hide.message",
    "wordfind.packing": "wordfind.hide.packing",
    "wordfind.placement": "wordfind.hide.placement",
    "wordfind.placing": "wordfind.hide.placing",
    "wordfind.puzzle": "wordfind.hide.puzzle",
    "wordfind.remarks": "wordfind.hide.remarks",
    "wordfind.room": "wordfind.hide.room",
    "wordfind.rotate": "wordfind.find.rotate",
    "wordfind.scan": "wordfind.find.scan",
    "wordfind.walk": "wordfind.find.walk",
    "wordfind.watchlist": "wordfind.hide.watchlist",
}


class OldNames:
    """An import finder and loader. Python asks it only for names that it has not found itself."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, old = name.partition(".")
        if package != "formist" or old not in NEW_NAMES:
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Puts the real module in the empty one's place, so that both names give one object."""
        new = NEW_NAMES[module.__name__.partition(".")[2]]
        sys.modules[module.__name__] = import_module(f"formist.{new}")
