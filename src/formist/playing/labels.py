"""The words on a page's controls and in its messages. static/labels.txt translates them."""

import re
from importlib.resources import files
from typing import NamedTuple

from formist.text.languages import bare_code, language_code


class PageLabels(NamedTuple):
    check: str = "Check"
    reveal: str = "Reveal"
    letter: str = "Letter"
    word: str = "Word"
    everything: str = "Everything"
    restart: str = "Start again"
    undo: str = "Undo"
    rebus: str = "Several letters"
    previous: str = "Previous clue"
    next: str = "Next clue"
    # A screen reader says these of a cell.
    place: str = "row {}, column {}"
    empty: str = "empty"
    wrong: str = "wrong"
    shown: str = "shown"
    circled: str = "circled"
    shaded: str = "shaded"
    marked: str = "marked"
    # These are messages.
    solved: str = "Solved!"
    mistakes: str = "Wrong letters: {}"
    found: str = "Found: {} of {}"
    full: str = "The grid is full, but something is wrong."
    no_word: str = "That is not one of the words."
    unsaved: str = "Your progress cannot be saved here."
    needs_script: str = "To play, open this file in a browser with JavaScript."
    typing_help: str = "Space turns between across and down. Enter goes to the next clue."
    finding_help: str = "Drag along a word, or choose its first letter and then its last."


def page_labels_in(language: str | None) -> PageLabels:
    code = bare_code(language_code(language)) or "en"
    if code == "en":
        return PageLabels()
    table = files("formist.playing").joinpath("static", "labels.txt").read_text("utf-8")
    section = table.partition(f"[{code}]\n")[2].partition("\n\n")[0]
    return PageLabels._make(re.split("[|\n]", section.strip()))
