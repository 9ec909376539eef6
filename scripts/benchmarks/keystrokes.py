"""The section on the crossword editor: the time from a keystroke to its candidates, in Chromium."""

import os
import re
import shutil
import subprocess
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import TYPE_CHECKING

from tables import table
from timing import FORMIST, BenchmarkError

if TYPE_CHECKING:
    from playwright.sync_api import Page

GRID = "grids/daily-02-78.txt"
SLOTS = 20
# In milliseconds. After the longer ones, a keystroke meets the proofs and the review at work.
PAUSES = (100, 200, 300, 400, 500)
LIST = "[data-page=crossword] [data-id=candidates]"
# It stops at the start of the frame that has the new candidates, as that of release 0.2 did.
STOPWATCH = """(list) => addEventListener("keydown", ({ timeStamp }) => {
  window.lap = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (list.ariaBusy === "true") return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - timeStamp));
  }).observe(list, { attributeFilter: ["aria-busy"] }));
}, true)"""
# Each gives the keys to type in a slot, from its first candidate.
KINDS: dict[str, Callable[[str], str]] = {
    "The first letters of candidates": lambda word: word[:2],
    "Candidates spelled backward, so mostly non-words": lambda word: word[::-1],
    "Blocks": lambda _: "#",
}


@contextmanager
def editor() -> Iterator["Page"]:
    """The crossword editor of a server that has no personal lists."""
    from playwright.sync_api import Error, sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise BenchmarkError("chromium is not on PATH")
    command, own = [FORMIST, "serve", "--port", "0"], {"FORMIST_HOME": str(Path.cwd())}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | own) as run:
        try:
            if not (address := re.search(r"http://\S+/", line := run.stderr.readline())):
                raise BenchmarkError(f"the server did not start: {line}")
            with sync_playwright() as playwright:
                # With no screen, Chromium would emulate a graphics card on the same cores.
                browser = playwright.chromium.launch(
                    executable_path=chromium, args=["--disable-gpu"]
                )
                page = browser.new_page()
                page.goto(f"{address[0]}#crossword")
                yield page
        except Error as error:
            raise BenchmarkError(str(error)) from None
        finally:
            run.kill()


def open_grid(page: "Page", grid: Path) -> None:
    page.get_by_role("tab", name="Files").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file…").click()
    chooser.value.set_files(grid)
    page.get_by_role("status").get_by_text("Opened").wait_for()
    page.get_by_role("tab", name="Words").click()
    page.locator(".cursor:visible input").focus()


def typing_times(page: "Page", keys_for: Callable[[str], str]) -> list[float]:
    times: list[float] = []
    for _ in range(SLOTS):
        page.locator(f"{LIST}[aria-busy=false]").wait_for()
        for key in keys_for(page.locator(LIST).input_value() or "EA"):
            page.keyboard.press(key)
            times.append(page.wait_for_function("() => window.lap").json_value())
            if problem := page.locator("[data-page=crossword] .status.error").all_inner_texts():
                raise BenchmarkError(problem[0])
            page.wait_for_timeout(PAUSES[len(times) % len(PAUSES)])
        page.keyboard.press("Enter")
    return times


def keystrokes(options: Namespace) -> str:
    rows = []
    with editor() as page:
        page.locator(LIST).evaluate(STOPWATCH)
        for kind, keys_for in KINDS.items():
            open_grid(page, options.inputs / GRID)
            times = typing_times(page, keys_for)
            figures = median(times), quantiles(times, n=10, method="inclusive")[-1], max(times)
            rows.append([kind, len(times), *(f"{x:.0f} ms" for x in figures)])
    return table(["Typed", "Keystrokes", "Median", "90th percentile", "Slowest"], rows)
