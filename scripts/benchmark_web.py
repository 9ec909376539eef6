"""Times the crossword editor in Chromium, from a keystroke to the frame with its candidates.

Usage: .venv/bin/python scripts/benchmark_web.py GRID WORDLIST [MIN_SCORE]
"""

import sys
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, expect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from web_helpers import Server, chromium

SLOTS = 20
PAUSES = (100, 200, 300, 400, 500)  # milliseconds; the longer ones meet the search for dead slots
STOPWATCH = """(list) => addEventListener("keydown", ({ timeStamp }) => {
  window.lap = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (list.ariaBusy === "true") return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - timeStamp));
  }).observe(list, { attributeFilter: ["aria-busy"] }));
}, true)"""


def choose(page: Page, button: str, path: str, done: str) -> None:
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(path)
    expect(page.get_by_role("status")).to_contain_text(done, timeout=30_000)


def keystrokes(page: Page) -> list[float]:
    """Types the first two letters of a candidate in each of several slots."""
    candidates = page.locator("[data-id=candidates]")
    candidates.evaluate(STOPWATCH)
    times: list[float] = []
    for _ in range(SLOTS):
        expect(candidates).to_have_attribute("aria-busy", "false")
        for letter in (candidates.input_value() or "EA")[:2]:
            page.keyboard.press(letter)
            times.append(page.evaluate("window.lap"))
            page.wait_for_timeout(PAUSES[len(times) % len(PAUSES)])
        page.keyboard.press("Enter")
    return times


def main(grid: str, wordlist: str, min_score: str = "0") -> None:
    with Server() as server, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.address}#crossword")
        choose(page, "Upload a list", wordlist, "Read ")
        page.get_by_role("spinbutton", name="Lowest score").fill(min_score)
        choose(page, "Open .puz", grid, "Opened")
        times = keystrokes(page)
    slow = quantiles(times, n=10)[-1]
    print(f"{len(times)} keystrokes: median {median(times):.0f} ms, 90th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
