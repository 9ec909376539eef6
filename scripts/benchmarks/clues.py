"""The section that designs crosswords with `--auto-clues`."""

from argparse import Namespace
from pathlib import Path
from statistics import median

from tables import table
from timing import FORMIST, Job, run

WRITTEN = Path(__file__).parents[2] / "dictionaries" / "clues" / "written.txt"
CAP = 60  # This is how long a design takes to give up by default.
CLUE_FINDINGS = ("no-clue", "clue-holds-answer", "repeated-clue", "bad-reference")


def auto_clues(options: Namespace) -> str:
    import formist

    themes = (options.inputs / "themed" / "themes.txt").read_text("utf-8").upper().splitlines()
    written = {line.split("\t")[0] for line in WRITTEN.read_text("utf-8").splitlines()}
    seconds, whole, findings, answers = [], 0, 0, []
    for number, theme in enumerate(map(str.split, themes), 1):
        path = Path(f"clued-{number}.ipuz")
        flags = ["--auto-clues", "--seed", 0, "--timeout", 0, "-o", path]
        done = run(Job([FORMIST, "design", *theme, *flags], lambda _, x=path: x.exists(), CAP))
        seconds.append(done.seconds)
        if not done.stopped:
            puzzle = formist.load_puzzle(path)
            slots = {name for name in puzzle.slots if puzzle.answer(name) not in theme}
            whole += all(map(puzzle.clues.get, slots))
            answers += map(puzzle.answer, slots)
            findings += sum(
                each.kind in CLUE_FINDINGS and not slots.isdisjoint(each.slots)
                for each in formist.check(puzzle, theme).findings
            )
    share = sum(map(written.__contains__, answers)) / max(1, len(answers))
    row = [f"{whole} of {len(themes)}", f"{median(seconds):.2f} s", findings, f"{share:.0%}"]
    return table(["Fully clued", "Median time", "Findings about the clues", "Model-written"], [row])
