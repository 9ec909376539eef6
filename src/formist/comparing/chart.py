"""Draws a comparison's times or nodes on a log scale: run by run, over a sweep, or as a cactus."""

import io
from collections.abc import Sequence
from itertools import cycle
from typing import Any, Literal, NamedTuple, get_args

from formist.base.errors import InputError
from formist.base.extras import require_extra
from formist.base.messages import option
from formist.comparing.quantiles import Measure, nodes, quantile, seconds
from formist.comparing.trial import Trial, by_label, by_sweep

Plot = Literal["time", "nodes", "cactus", "cactus-nodes"]
PLOTS = get_args(Plot)
CHART_SUFFIXES = ".svg", ".png", ".pdf"

# Readers with any colour vision can tell these apart (Okabe and Ito), and the markers suit print.
COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"
MARKERS = "osDvPX*ph"
# Labels stay text, and the same data give the same file.
STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "formist",
    "pdf.fonttype": 42,
    "legend.frameon": False,
}
UNDATED = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


class Series(NamedTuple):
    label: str
    runs: list[Trial]
    colour: str
    marker: str
    line: str


def draw_chart(suffix: str, plot: Plot, trials: Sequence[Trial]) -> bytes:
    if plot not in PLOTS:
        raise InputError(option("plot") + f" is one of {', '.join(PLOTS)}, not {plot!r}")
    if suffix not in CHART_SUFFIXES:
        raise InputError(f"a chart is one of {', '.join(CHART_SUFFIXES)}, not {suffix!r}")
    require_extra("plot", "a chart")
    import matplotlib
    from matplotlib.figure import Figure

    groups = by_label(trial for trial in trials if trial.is_measured).items()
    lines = (line for line in cycle(("-", "--", ":")) for _ in COLOURS)
    styles = zip(cycle(COLOURS), cycle(MARKERS), lines)
    series = [Series(*group, *style) for group, style in zip(groups, styles)]
    measure, title = (seconds, "seconds, set-up and search")
    if plot.endswith("nodes"):
        measure, title = lambda trial: max(nodes(trial), 1), "nodes, as each strategy counts them"
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(8, 4.5), layout="constrained")
        axes = figure.add_subplot()
        if plot.startswith("cactus"):
            keys = _cactus(axes, series, measure, trials)
        elif len(by_sweep(trials)) > 1:
            keys = _sweep(axes, series, measure, trials)
        else:
            keys = _runs(axes, series, measure)
            figure.set_figheight(1.2 + 0.35 * len(series))
        _log_scale(axes, "y" if keys else "x", title)
        if not plot.startswith("cactus") and not all(x.finished for y in series for x in y.runs):
            (key,) = axes.plot([], [], "o", color="grey", markerfacecolor="white")
            keys["stopped early: a lower bound"] = key
        if keys:
            columns = 2 if max(map(len, keys)) <= 45 else 1
            figure.legend(keys.values(), keys, loc="outside lower center", ncols=columns)
            figure.set_figheight(figure.get_figheight() + 0.22 * len(keys) / columns)
        output = io.BytesIO()
        figure.savefig(output, format=suffix[1:], dpi=150, metadata=UNDATED.get(suffix))
    return output.getvalue()


def _runs(axes: Any, series: Sequence[Series], measure: Measure) -> dict[str, Any]:
    """A row for each strategy, with a dot for each run and a stroke at the median."""
    for row, each in enumerate(series):
        faces = [each.colour if trial.finished else "white" for trial in each.runs]
        values = list(map(measure, each.runs))
        axes.scatter(values, [row] * len(values), c=faces, edgecolors=each.colour, alpha=0.7)
        if len(values) > 1:
            axes.vlines(quantile(each.runs, measure).value, row - 0.35, row + 0.35, color="black")
    axes.set_yticks(range(len(series)), [each.label for each in series])
    axes.set_ylim(len(series) - 0.5, -0.6)
    return {}


def _sweep(
    axes: Any, series: Sequence[Series], measure: Measure, trials: Sequence[Trial]
) -> dict[str, Any]:
    """A line through each strategy's medians, in a band that has the middle half of its runs."""
    points = {sweep: runs[0] for sweep, runs in by_sweep(trials).items()}
    places, keys = {sweep: place for place, sweep in enumerate(points)}, {}
    for label, runs, colour, marker, line in series:
        groups = by_sweep(runs)
        xs = [places[sweep] for sweep in groups]
        low, middle, high = (
            [quantile(group, measure, share) for group in groups.values()]
            for share in (0.25, 0.5, 0.75)
        )
        (keys[label],) = axes.plot(xs, [y.value for y in middle], line, color=colour, marker=marker)
        band = [y.value for y in low], [y.value for y in high]
        axes.fill_between(xs, *band, color=colour, alpha=0.15, linewidth=0)
        for x, y in zip(xs, middle):
            if y.is_bound:
                axes.plot(x, y.value, color=colour, marker=marker, markerfacecolor="white")
    parts = [(trial.size, trial.list_length) for trial in points.values()]
    axes.set_xticks(range(len(parts)), [" / ".join(map(str, filter(None, x))) for x in parts])
    axes.set_xlabel(" / ".join(name for name, part in zip(("size", "words"), parts[0]) if part))
    return keys


def _cactus(
    axes: Any, series: Sequence[Series], measure: Measure, trials: Sequence[Trial]
) -> dict[str, Any]:
    """Each strategy's solved runs, from the cheapest up. A longer and lower line is better."""
    total, keys = max(map(len, by_label(trials).values()), default=1), {}
    for label, runs, colour, marker, line in series:
        values = sorted(measure(trial) for trial in runs if trial.finished)
        (keys[f"{label} ({len(values):,})"],) = axes.plot(
            range(1, len(values) + 1), values, line, color=colour, marker=marker, markersize=4
        )
    axes.set(xlabel=f"runs solved, of {total:,}", xlim=(0, total + 0.5))
    axes.locator_params(axis="x", integer=True)
    return keys


def _log_scale(axes: Any, name: str, title: str) -> None:
    from matplotlib.ticker import LogLocator

    axes.set(**{f"{name}scale": "log", f"{name}label": title})
    axis = getattr(axes, f"{name}axis")
    low, high = axis.get_view_interval()
    if high < 1000 * low:  # Powers of ten alone might leave it with no label.
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(lambda value, _: f"{value:,.10g}")
    axis.set_minor_formatter("")
    axes.grid(axis=name, alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
