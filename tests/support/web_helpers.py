"""A real server and a real browser, for the tests."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import httpx
from playwright.sync_api import Browser, sync_playwright

# The headless shell is Chromium without its windows, which take longer to make than most tests.
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser"
CHROMIUM = next(filter(None, map(shutil.which, CHROMIUMS)), None)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
BROWSER_REQUIRED = bool(os.environ.get("FORMIST_REQUIRE_BROWSER"))
ENDLESS = {"rows": ["." * 8] * 8, "double": True, "count": True}
MARKUP = '<b>&"'
MINI_WORDS = "cat;60\nore\nweb\ncow\nare\nteb\ncab;40\nbeb\nr2d2\n"
SIX_WORDS = "area\nball\ndear\nlady\nlead\nyard\n"


class Server:
    def __init__(self, port: int = 0) -> None:
        command = [sys.executable, "-m", "formist", "serve", "--port", str(port)]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        assert self.process.stderr
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", line := self.process.stderr.readline())
        assert found, line
        self.address, self.port = found[0], int(found[1])

    def is_free(self) -> bool:
        """Whether it soon admits four endless searches, as it can only if no other is running."""
        with httpx.Client(trust_env=False, timeout=60) as client, ExitStack() as stack:
            ask = partial(client.stream, "POST", f"{self.address}api/v1/squares", json=ENDLESS)
            replies = (stack.enter_context(ask()) for _ in range(40))
            admitted = filter(lambda reply: reply.is_success, replies)
            return all(next(admitted, None) for _ in range(4))

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def firefox(downloads: Path) -> Iterator[Browser]:
    """An ordinary Firefox. It reports no download, but puts each in this folder."""
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=FIREFOX,
            downloads_path=downloads,
            # The panel that opens after a download would take the keyboard, and so would a PDF.
            firefox_user_prefs={"browser.download.alwaysOpenPanel": False, "pdfjs.disabled": True},
        )
        yield browser
        browser.close()
