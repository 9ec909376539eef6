"""The files that a comparison is written to. Those for programs have a record for each run."""

import io
from collections.abc import Sequence
from dataclasses import fields
from functools import partial

from formist.base.formats import Format, report_formats
from formist.base.formulas import without_formulas
from formist.comparing.chart import CHART_SUFFIXES, Plot, draw_chart
from formist.comparing.tables import as_text
from formist.comparing.trial import Trial

Record = dict[str, object]


def comparison_formats(plot: Plot) -> list[Format[Sequence[Trial]]]:
    charts = (Format(suffix, partial(draw_chart, suffix, plot)) for suffix in CHART_SUFFIXES)
    return [*report_formats(as_text, as_lines, as_records), Format(".csv", as_csv), *charts]


def as_records(trials: Sequence[Trial]) -> list[Record]:
    from importlib.metadata import version

    names, release = [field.name for field in fields(Trial)], version("formist")
    names.insert(names.index("settings"), "finished")
    return [
        {name: getattr(trial, name) for name in names}
        | {"settings": {name: _plain(value) for name, value in trial.settings.items()}}
        | {"seconds": trial.seconds, "version": release}
        for trial in trials
    ]


def _plain(value: object) -> object:
    """A program may set a switch to any object."""
    return value if isinstance(value, str | int | float | None) else repr(value)


def _text(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{name}={each}" for name, each in value.items())
    return "" if value is None else str(value)


def as_lines(trials: Sequence[Trial]) -> str:
    """One line for each trial, with the fields of its JSON record separated by tabs."""
    blanks = str.maketrans("\t\n\r", "   ")
    rows = ((_text(x).translate(blanks) for x in each.values()) for each in as_records(trials))
    return "".join("\t".join(row) + "\n" for row in rows)


def as_csv(trials: Sequence[Trial]) -> str:
    """Each switch also has a column of its own, to group by."""
    import csv

    records = as_records(trials)
    switches = list(dict.fromkeys(name for trial in trials for name in trial.settings))
    rows = [[*each, *(f"settings.{name}" for name in switches)] for each in records[:1]] + [
        [*record.values(), *map(trial.settings.get, switches)]
        for trial, record in zip(trials, records)
    ]
    csv.writer(output := io.StringIO()).writerows(
        [x if isinstance(x, int | float) else without_formulas(_text(x)) for x in row]
        for row in rows
    )
    return output.getvalue()
