"""The sections that `compare` measures: the textbook's ideas, and CP-SAT beside our strategies."""

from argparse import Namespace
from pathlib import Path

from tables import table
from timing import BenchmarkError

import formist
from formist.comparing.tables import tables

CHART = Path(__file__).parents[2] / "docs" / "images" / "cactus.png"
STEPS = {
    "Plain backtracking": "textbook",
    "+ forward checking": "textbook:propagation=forward",
    "+ fewest words first": "textbook:propagation=forward,order=fewest",
    "+ arc consistency": "textbook:propagation=arc,order=fewest",
    "+ weights": "textbook:propagation=arc,order=weighted",
    "+ random values and restarts": (
        "textbook:propagation=arc,order=weighted,values=random,restarts=luby"
    ),
    "Weights, and least constraining": (
        "textbook:propagation=arc,order=weighted,values=least-constraining"
    ),
    "`cpsat`": "cpsat",
    "`propagate`": "propagate",
    "`join`": "join",
}
RIVALS = {
    "`cpsat`": "cpsat",
    "`propagate`": "propagate",
    "`join`": "join",
    "`textbook`": "textbook:propagation=arc,order=weighted",
    "`backtrack`": "backtrack",
}


def compared(command: str, *arguments: object, **options: object) -> formist.Comparison:
    try:
        trials = formist.compare(command, *arguments, **options)
    except formist.FormistError as error:
        raise BenchmarkError(error) from None
    for trial in trials:
        if trial.status == "failed":
            raise BenchmarkError(trial.note)
    return trials


def ideas(options: Namespace) -> str:
    problem = {"size": 5, "double": True, "min_score": 60, "limit": 1}
    trials = compared("squares", strategy=STEPS.values(), seeds=range(1, 11), timeout=3, **problem)
    if options.write:
        CHART.write_bytes(trials.chart(".png", "cactus"))
    (headings, *rows), shown = tables(trials)[0].rows, ["solved", "time", "spread", "nodes"]
    cells = ([row[headings.index(heading)] for heading in shown] for row in rows)
    return table(["Step", *map(str.title, shown)], ([a, *b] for a, b in zip(STEPS, cells)))


def cell(trial: formist.Trial) -> str:
    if trial.finished:
        return "under 0.01 s" if trial.seconds < 0.005 else f"{trial.seconds:.2f} s"
    if trial.score is not None:
        return f"stopped at {trial.score:.1f}"
    return trial.status if trial.status == "refused" else "stopped"


def against_cpsat(options: Namespace) -> str:
    folder = options.inputs / "academic"

    def fill(pattern: str, words: int, **more: object) -> tuple[str, dict[str, object]]:
        files = {"grid": folder / f"{pattern}.txt", "wordlist": folder / f"scowl-{words}.dict"}
        return "fill", files | more

    jobs = {
        "Count the 4×4 squares at 100": ("squares", {"size": 4, "min_score": 100}),
        "Count the 5×5 squares at 75": ("squares", {"size": 5, "min_score": 75}),
        "One 6×6 square at 70": ("squares", {"size": 6, "min_score": 70, "limit": 1}),
        "One fill of 05.01, from scowl-35": fill("05.01", 35),
        "One fill of 15.01, from scowl-35": fill("15.01", 35),
        "The best fill of puzzle06, from scowl-35": fill("puzzle06", 35, best=1),
        "The best fill of 05.01, from scowl-35": fill("05.01", 35, best=1),
    }
    rows = []
    for name, (command, problem) in jobs.items():
        # A strategy that is named must take the problem, and join takes no large grid.
        rivals = [x for x in RIVALS.values() if not (x == "join" and "15.01" in name)]
        trials = compared(command, strategy=rivals, timeout=options.strategy_seconds, **problem)
        cells = dict(zip(rivals, map(cell, trials)))
        best = [f"{x.score:.1f}" for x in trials if x.finished and x.score is not None][:1]
        label = ", which is ".join([name, *best])
        rows.append([label, *(cells.get(each, "refused") for each in RIVALS.values())])
    return table([f"In {options.strategy_seconds:g} s each", *RIVALS], rows)
