"""Writes records as JSON, each on a line of its own. With no records, nothing is written."""

import json
from collections.abc import Iterable, Iterator


def json_lines(records: Iterable[object]) -> Iterator[str]:
    return (json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def json_document(records: Iterable[object]) -> Iterator[str]:
    started = False
    for record in records:
        yield (",\n" if started else "[\n") + json.dumps(record, ensure_ascii=False)
        started = True
    if started:
        yield "\n]\n"
