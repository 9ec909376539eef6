"""Reads a list as the library does, but for what its user has corrected in the word table."""

import re

from formist.web.schema import Request
from formist.wordlists.reading.cells import with_whole_rows
from formist.wordlists.reading.wordlist import WordList


def corrected_list(text: str, name: str, request: Request, *, pasted: bool = False) -> WordList:
    """Each of the request's `lines` is a title, or has words, whatever it looks like."""
    text, titles, worded = with_whole_rows(text) if request.lines else text, {}, set()
    for line, kind in request.lines.items():
        if found := re.search(rf"(?m)^[^\S\n]*+{re.escape(line)}[^\S\n]*+$", text):
            number = text.count("\n", 0, found.start()) + 1
            if kind == "title":  # It must have no say in the columns.
                titles[number], text = (kind, line), text[: found.start()] + text[found.end() :]
            else:
                worded.add(number)
    asked = request.asked._replace(pasted=pasted, in_table=True)
    listed = WordList(text, name, asked, request.orthography, may_be_empty=pasted)
    skipped = {at: x for at, x in listed.layout.skipped.items() if at not in worded}
    listed.layout = listed.layout._replace(skipped=skipped | titles)
    return listed
