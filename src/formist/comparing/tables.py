"""Sets a comparison out for people: a table for each point of a sweep."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from formist.base.errors import counted
from formist.comparing.quantiles import Figure, Measure, nodes, quantile, seconds
from formist.comparing.trial import REFUSED, Trial, by_label, by_sweep, grouped

Row = dict[str, str]

MEDIANS = "Figures are medians, and spread is the middle half of the times."
BOUNDS = "A run that was stopped counts for what it used, so > marks a lower bound."


class Table(NamedTuple):
    title: str
    rows: list[list[str]]  # The first has the headings.
    names: int  # This many columns, from the left, are text.
    notes: list[str]


def tables(trials: Sequence[Trial]) -> list[Table]:
    return [_table(title, group) for title, group in by_sweep(trials).items()]


def _table(title: str, trials: Sequence[Trial]) -> Table:
    groups = list(by_label(trial for trial in trials if trial.status != REFUSED).values())
    is_single = all(len(runs) == 1 for runs in groups)
    switches = dict.fromkeys(name for runs in groups for name in runs[0].settings)
    has_prefilter = any(trial.prefilter is False for trial in trials)
    instances = len({trial.instance for trial in trials})
    times = [quantile(x, seconds) for runs in groups if (x := _measured(runs))]
    fastest = min((time.value for time in times if not time.is_bound), default=0)

    def names(trial: Trial) -> list[tuple[str, str]]:
        return [
            ("strategy", trial.strategy),
            *((name, str(trial.settings.get(name, "-"))) for name in switches),
            *[("prefilter", "off" if trial.prefilter is False else "on")] * has_prefilter,
            *[("status", trial.status)] * is_single,
        ]

    figures = [_single(runs[0]) if is_single else _summary(runs, fastest) for runs in groups]
    if instances > 1:  # The results of unlike problems have no median.
        figures = [{key: x for key, x in row.items() if key != "found"} for row in figures]
    headings = [
        key for key in max(figures, key=len, default={}) if any(x.get(key) for x in figures)
    ]
    rows = [
        [*(cell for _, cell in names(runs[0])), *(row.get(key) or "-" for key in headings)]
        for runs, row in zip(groups, figures)
    ]
    named = [heading for heading, _ in names(trials[0])]
    notes = _notes(trials)
    if not is_single:
        notes += [MEDIANS, *[BOUNDS] * any(">" in cell for row in figures for cell in row.values())]
    title = ", ".join(filter(None, [title, counted(instances, "instance") * (instances > 1)]))
    return Table(title, [named + headings, *rows], len(named), notes)


def _measured(trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.is_measured]


def _single(trial: Trial) -> Row:
    return {
        "found": f"{trial.found:,}",
        "score": _score([trial]),
        "set-up": f"{trial.setup_seconds:.3f} s",
        "search": f"{trial.search_seconds:.3f} s",
        "cpu": f"{trial.cpu_seconds:.3f} s" * bool(trial.cpu_seconds),
        "nodes": f"{trial.nodes:,}",
        "memory": _memory([trial]),
        "ratio": _shown(Figure(trial.ratio, not trial.finished), ",.1f", "×")
        if trial.ratio
        else "",
    }


def _summary(trials: Sequence[Trial], fastest: float) -> Row:
    solved = {"solved": f"{sum(trial.finished for trial in trials):,}/{len(trials):,}"}
    if not (runs := _measured(trials)):
        return solved

    def middle(measure: Measure, form: str, unit: str = "") -> str:
        return _shown(quantile(runs, measure), form, unit)

    low, time, high = (quantile(runs, seconds, share) for share in (0.25, 0.5, 0.75))
    ratio = time._replace(value=time.value / (fastest or 1))
    return solved | {
        "found": f"{median(trial.found for trial in runs):,.0f}",
        "score": _score(runs),
        "time": _shown(time, ".3f", " s"),
        "spread": f"{_shown(low, '.3f')} to {_shown(high, '.3f')}",
        "set-up": f"{median(trial.setup_seconds for trial in runs):.3f} s",
        "cpu": middle(lambda trial: trial.cpu_seconds, ".3f", " s"),
        "nodes": middle(nodes, ",.0f"),
        "memory": _memory(runs),
        "ratio": _shown(ratio, ",.1f", "×") * bool(fastest),
    }


def _shown(figure: Figure, form: str, unit: str = "") -> str:
    return f"{'>' * figure.is_bound}{figure.value:{form}}{unit}"


def _score(trials: Iterable[Trial]) -> str:
    scores = [trial.score for trial in trials if trial.score is not None]
    return f"{median(scores):.2f}" if scores else ""


def _memory(trials: Iterable[Trial]) -> str:
    peaks = [trial.peak_megabytes for trial in trials if trial.peak_megabytes]
    return f"{median(peaks):.0f} MB" if peaks else ""


def _notes(trials: Sequence[Trial]) -> list[str]:
    """Each cause once, after the strategies that it concerns. A fault's note names its own."""
    notes = []
    for (note, status), same in grouped(trials, lambda x: (x.note, x.status)).items():
        if note and (same[0].is_measured or status == REFUSED):
            names = ", ".join(dict.fromkeys(trial.strategy for trial in same))
            notes.append(f"{names}: {'stopped by ' * (status == 'stopped')}{note}")
        elif note:
            first, *traceback = note.splitlines()
            notes.append(" ".join([first, *traceback[-1:]]))
    return list(dict.fromkeys(notes))


def node_meanings(trials: Sequence[Trial]) -> list[str]:
    ran = {trial.strategy: trial.node for trial in trials if trial.status != REFUSED}
    return [f"{name}: {node}" for name, node in ran.items()]


def as_text(trials: Sequence[Trial]) -> str:
    meanings = "".join(f"  {line}\n" for line in node_meanings(trials))
    return "\n".join([*map(_text, tables(trials)), *[f"A node is\n{meanings}"] * bool(meanings)])


def _text(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table.rows)]
    lines = [
        "  ".join(
            cell.ljust(width) if index < table.names else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths))
        )
        for row in table.rows
    ]
    return "\n".join([*filter(None, [table.title]), *lines, *table.notes]) + "\n"


def as_html(trials: Sequence[Trial]) -> str:
    from html import escape

    def tagged(tag: str, texts: Iterable[str]) -> str:
        # A notebook would read text between two dollar signs as mathematics.
        safe = (escape(text).replace("$", "<span>$</span>") for text in texts if text)
        return "".join(f"<{tag}>{text}</{tag}>" for text in safe)

    parts = []
    for title, (headings, *rows), _, notes in tables(trials):
        cells = [tagged("th", headings), *(tagged("td", row) for row in rows)]
        body = tagged("caption", [title]) + "".join(f"<tr>{row}</tr>" for row in cells)
        parts += [f"<table>{body}</table>", tagged("p", notes)]
    return "".join([*parts, f"<p>A node is</p><ul>{tagged('li', node_meanings(trials))}</ul>"])
