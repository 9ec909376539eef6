"""Checks on the bundled word lists, read straight from their files."""

import re
from pathlib import Path

import pytest

DICTIONARIES = Path(__file__).resolve().parent.parent / "dictionaries"
FAMILIAR = 50


def lines_of(name: str) -> list[str]:
    """Split on LF alone, so that a stray CR shows up in a line."""
    *lines, tail = (DICTIONARIES / name).read_bytes().decode("utf-8").split("\n")
    assert tail == ""
    return lines


@pytest.fixture(scope="module")
def english() -> dict[str, int]:
    entries = (line.split(";") for line in lines_of("english.txt"))
    return {word: int(score) for word, score in entries}


@pytest.mark.parametrize(
    ("name", "pattern", "least"),
    [("english.txt", "[a-z]+;(100|[1-9]?[0-9])", 240_000), ("blocklist.txt", "[a-z]+", 400)],
)
def test_lists_are_plain_sorted_and_unique(name: str, pattern: str, least: int) -> None:
    lines = lines_of(name)
    well_formed = re.compile(pattern).fullmatch
    assert [line for line in lines if not well_formed(line)] == []
    words = [line.partition(";")[0] for line in lines]
    assert words == sorted(set(words))
    assert len(words) >= least


def test_commoner_words_score_higher(english: dict[str, int]) -> None:
    assert english["house"] > english["walrus"] >= FAMILIAR > english["crwth"]


def test_spellings_and_folded_accents_are_familiar(english: dict[str, int]) -> None:
    words = ["gray", "grey", "color", "colour", "realize", "realise", "donut", "doughnut", "cafe"]
    assert [word for word in words if english[word] < FAMILIAR] == []


def test_names_abbreviations_and_junk_are_absent(english: dict[str, int]) -> None:
    assert english.keys().isdisjoint(["london", "mph", "kb", "cs", "ts", "ii", "xiv"])
    assert {word for word in english if len(word) == 1} == {"a", "i", "o"}


def test_offensive_words_are_blocked(english: dict[str, int]) -> None:
    blocklist = set(lines_of("blocklist.txt"))
    assert blocklist >= {"shit", "fucking", "bitches", "wanker", "spic", "spics"}
    assert blocklist.isdisjoint(english)


def test_innocent_words_are_kept(english: dict[str, int]) -> None:
    assert english.keys() >= {"spiced", "hoed", "assess", "cocked", "titter", "dicker", "mishit"}


def test_notice_has_every_copyright_holder() -> None:
    notice = "\n".join(lines_of("NOTICE"))
    for holder in ("Kevin Atkinson", "J Ross Beresford", "Princeton", "Geoff Kuenning", "Titze"):
        assert holder in notice
