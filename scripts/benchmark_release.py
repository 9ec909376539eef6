"""Times this checkout against an earlier release, side by side, and prints the ratios.

    .venv/bin/python scripts/benchmark_release.py RELEASE/bin/formist --lists FOLDER

FOLDER holds the lists that docs/benchmarks.md names. The two programs take turns, each on one
thread, and must give the same count.
"""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from measure import FORMIST, Run, hardware, print_header, print_row, run

SPEED_SET = [
    "-w {lists}/enable.txt -s 8",
    "-w {lists}/large-9.txt -s 9",
    "-w {lists}/enable-7-quarter.txt -s 7 --double",
    "-w {lists}/enable-8-third.txt -s 8 --double",
]
LONG_SET = [
    "-w {lists}/large-9.txt -s 9",
    "-w {lists}/sgb.txt -s 5 --double",
    "-w english -s 7 --double --min-score 45",
    "-w english -s 6 --double --min-score 50",
    "-w english -s 8 --double --min-score 30",
    "-w english -s 5x7 --min-score 50",
]


def in_turns(commands: list[list[object]], seconds: float) -> list[Run]:
    """Run the commands in turn for about this long, and give the quickest run of each.

    Other work on the machine only ever adds time, so the least time is the steadiest measure.
    """
    runs: list[list[Run]] = [[] for _ in commands]
    while len(runs[0]) < 5 or sum(each.seconds for each in runs[0]) < seconds:
        for command, done in zip(commands, runs):
            done.append(run(command))
    answers = {tuple(each.out.split()[:1]) for done in runs for each in done}
    if len(answers) > 1 or answers == {()}:
        sys.exit(f"{commands} gave {answers}: {runs[0][0].err}{runs[-1][0].err}")
    return [min(done) for done in runs]


def counting(program: str, workload: str, lists: Path) -> list[object]:
    flags = [part.format(lists=lists) for part in workload.split()]
    return [program, "squares", *flags, "--count", "-j", 1]


def against_release(title: str, workloads: list[str], options: argparse.Namespace) -> None:
    print_header(title, "Count", "This checkout", "Release", "Speed", "Memory")
    ratios = []
    for workload in workloads:
        commands = [counting(each, workload, options.lists) for each in (FORMIST, options.release)]
        ours, theirs = in_turns(commands, options.seconds)
        ratios.append(theirs.seconds / ours.seconds)
        times = f"{ours.seconds:.3f} s", f"{theirs.seconds:.3f} s", f"{ratios[-1]:.2f}×"
        memory = f"{ours.megabytes / theirs.megabytes:.2f}×"
        print_row([workload.replace("{lists}/", ""), f"{int(ours.out):,}", *times, memory])
    print_row(["Geometric mean", "", "", "", f"{geometric_mean(ratios):.2f}×", ""])
    print()


def shape_against_squares(options: argparse.Namespace) -> None:
    rows = [[f"{min(row, column)}.{max(row, column)}" for column in range(5)] for row in range(5)]
    squares = counting(FORMIST, "-w {lists}/sgb.txt -s 5", options.lists)
    with tempfile.TemporaryDirectory() as folder:
        (shape := Path(folder, "square.shape")).write_text("\n".join(map(",".join, rows)))
        solve = [FORMIST, "solve", shape, "-w", options.lists / "sgb.txt", "--count", "-j", 1]
        as_shape, as_square = in_turns([solve, squares], options.seconds)
    ratio = as_shape.seconds / as_square.seconds
    print(f"sgb 5×5 as a shape: {int(as_shape.out):,}, in {ratio:.2f}× the time of squares\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("release", help="the release's formist command")
    parser.add_argument("--lists", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--seconds", type=float, default=4, help="repeat each run for this long")
    options = parser.parse_args()
    # An installed release has its bytecode, which a checkout may lack.
    compileall.compile_dir(Path(__file__).parent.parent / "src", quiet=1)
    print(hardware(), end="\n\n")
    shape_against_squares(options)
    against_release("The speed set", SPEED_SET, options)
    against_release("The long set", LONG_SET, options)


if __name__ == "__main__":
    main()
