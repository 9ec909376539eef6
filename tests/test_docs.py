"""The examples in the README and the manual do what they show, and their links lead somewhere.

A page's examples run in order, in one empty folder. The language of a fenced block says how:

- `python` is a doctest.
- `console` has commands after `$ `, each with all that it prints. `...` stands for what varies.
  The exit code is 0, unless the command ends in a comment such as `# exit code 1`.
- `sh` has commands without their output. Those of Formist must succeed, and give some result.
- `text` is not run.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from support.paths import ROOT

README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
NEEDS_A_SERVER = re.compile(r"formist serve|--scheduler")
# These commands have a time limit by default, which a busy machine must not run into.
TIMED = ("fill", "design", "hide", "crisscross", "book", "compare")


def blocks(page, *languages):
    return [block for block in FENCED.findall(page.read_text("utf-8")) if block[0] in languages]


def commands(page):
    """Each of Formist's command lines, with the output that is shown for it, if any."""
    for language, text in blocks(page, "console", "sh"):
        if language == "console":
            yield from (each.split("\n", 1) for each in re.split(r"(?m)^\$ ", text)[1:])
        else:
            lines = re.findall(r"(?m)^formist .*", text)
            yield from ((line, None) for line in lines if not NEEDS_A_SERVER.search(line))


def each_of(pages):
    pages = list(pages)
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.fixture
def examples(tmp_path, monkeypatch):
    for example in (ROOT / "docs" / "examples").glob("*.*"):
        copy = tmp_path / example.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(example.read_bytes())
    monkeypatch.chdir(tmp_path)


@each_of(page for page in PAGES if blocks(page, "python"))
def test_python_examples(page, examples):
    source = "\n".join(text for _, text in blocks(page, "python"))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner().run(test)
    assert outcome.attempted
    assert not outcome.failed


@each_of(page for page in PAGES if any(commands(page)))
def test_command_examples(page, examples, cli):
    for line, shown in commands(page):
        program, *arguments = shlex.split(line, comments=True)
        stated = re.search(r"# exit code (\d+)$", line)
        code, out, err = cli(*arguments, *(["--timeout", 0] if arguments[0] in TIMED else []))
        assert (program, code) == ("formist", int(stated[1]) if stated else 0), (line, err)
        if flags := {"-o", "--export"}.intersection(arguments):
            name = arguments[arguments.index(*flags) + 1]
            assert Path(name.replace("{n}", "1")).stat().st_size, line
        elif shown is None:
            assert out, line
        if shown is not None:
            assert shown.strip(".\n"), f"{line} shows nothing to check"
            pattern = ".*".join(map(re.escape, shown.split("...")))
            if "..." in shown:  # What varies may widen a table's columns.
                pattern = re.sub(r"(\\ )+", " +", pattern)
            assert re.fullmatch(pattern, out + err, re.DOTALL), f"{line}\n{out}{err}"


def test_the_first_command_of_the_readme(cli):
    (_, set_up), (_, shown) = blocks(README, "sh", "text")[:2]
    script, *arguments = set_up.splitlines()[0].split()
    assert script == "scripts/run"
    assert cli(*arguments) == (0, shown, "")


@each_of(PAGES)
def test_no_example_escapes_these_tests(page):
    for language, text in FENCED.findall(page.read_text("utf-8")):
        assert language in ("python", "console", "sh", "text")
        if language == "text":
            assert not re.search(r"(?m)^(\$ |>>> |formist )", text)


@each_of(PAGES)
def test_links_lead_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [(path, at) for path, at in links(page) if at and at not in anchors(path)] == []


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {path for path, _ in links(README)} == {README}
