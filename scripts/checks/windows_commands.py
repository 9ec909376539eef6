"""Runs the main commands as a user of Windows would, and checks what they give.

scripts/checks/wine runs this. It needs only Formist, so it also runs on Windows itself.
"""

import json
import os
import subprocess
import sys
import traceback
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

SQUARE = ["BALL", "AREA", "LEAD", "LADY"]
COMMAND = [sys.executable, "-m", "formist"]


def formist(*arguments, code=0, **environment):
    """Run the command with no shell between, and return its output and its messages."""
    done = subprocess.run(
        [*COMMAND, *arguments], input=b"", capture_output=True, env=os.environ | environment
    )
    out, err = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
    assert done.returncode == code, f"exit code {done.returncode}: {err}"
    return out, err


def save(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def squares():
    assert formist("squares", *sorted(SQUARE), "-f", "lines")[0].split() == SQUARE
    assert len(formist("squares", "-s", "6", "-n", "5", "-f", "lines")[0].splitlines()) == 5


def fill():
    save("grid.txt", "BALL", "....", "....", "....")
    formist("fill", "grid.txt", "-o", "mini.puz")
    formist("fill", "mini.puz", "-o", "mini.puz")
    rows = json.loads(formist("fill", "mini.puz", "-f", "json")[0])["rows"]
    assert rows[0] == "BALL" and all(row.isalpha() for row in rows), rows


def design():
    out, _ = formist("design", "-s", "7", "--seed", "1", "--timeout", "0", "-f", "json")
    rows = json.loads(out)["rows"]
    assert len(rows) == 7 and all(row.replace("#", "").isalpha() for row in rows), rows


def preferring():
    save("own.txt", "comet", "orbit")
    save("grid.txt", "#....", ".....", ".....", ".....", "....#")
    for command in ("fill", "grid.txt"), ("design", "-s", "7", "--symmetry", "mirror"):
        out, _ = formist(*command, "--prefer", "own.txt", "--timeout", "0", "-f", "json")
        found = json.loads(out)
        assert found["preferred"] and set(found["preferred"]) <= set(found["words"]), out


def hide_to_pdf():
    formist("hide", "кошка", "собака", "-o", "звери.pdf")
    data = Path("звери.pdf").read_bytes()
    assert data.startswith(b"%PDF") and b"DejaVuSans" in data


def find():
    formist("hide", "waffle", "sundae", "-o", "treats.json")
    out, _ = formist("find", "treats.json", "-f", "lines")
    assert "WAFFLE" in out and "SUNDAE" in out, out


def lists():
    save("new.txt", "ball;60", "area;40")
    formist("lists", "add", "mine", "new.txt")
    formist("lists", "score", "mine", "70", "area")
    assert formist("lists", "export", "mine")[0].split() == ["AREA;70", "BALL;60"]
    assert "BALL" in formist("words", "B..L", "-w", "mine")[0]


def compare():
    save("four.txt", *SQUARE)
    strategies = ["--strategy", "join", "--strategy", "propagate"]
    out, _ = formist("compare", "squares", "-w", "four.txt", *strategies, "-f", "json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert {row["strategy"]: row["found"] for row in rows} == {"join": 1, "propagate": 1}, out


def wildcards():
    save("farm.txt", "horse", "sheep")
    save("fruit.txt", "apple", "lemon")
    out, _ = formist("book", "*.txt", "-f", "text")
    assert "horse" in out and "lemon" in out, out
    save("BILL", "A file whose name fits the pattern")
    assert "BALL" in formist("words", "B??L")[0]


def help_in_other_code_pages():
    for encoding in "cp1251", "cp932":
        assert "--fold-accents" in formist("fill", "--help", PYTHONIOENCODING=encoding)[0]


def writing_over_an_open_file():
    save("open.txt", "old")
    with Path("open.txt").open():
        _, err = formist("words", "B..L", "-o", "open.txt", code=2)
    assert "open.txt: cannot be written" in err and ".tmp" not in err, err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"open.txt": "old\n"}


def writing_over_an_input():
    save("four.txt", *SQUARE)
    assert "same file" in formist("squares", "-w", "four.txt", "-o", "FOUR.TXT", code=2)[1]


def writing_to_a_device():
    assert formist("words", "B..L", "-f", "lines", "-o", "NUL") == ("", "")


def a_closed_pipe():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "squares", "-s", "5", "--all"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        err = process.stderr.read()
    assert (process.returncode, err) == (0, b""), (process.returncode, err)


CHECKS = (
    squares,
    fill,
    design,
    preferring,
    hide_to_pdf,
    find,
    lists,
    compare,
    wildcards,
    help_in_other_code_pages,
    writing_over_an_open_file,
    writing_over_an_input,
    writing_to_a_device,
    a_closed_pipe,
)


def passes(check):
    with TemporaryDirectory() as home, TemporaryDirectory() as folder, chdir(folder):
        os.environ["FORMIST_HOME"] = home
        try:
            check()
        except Exception:
            print(f"{check.__name__}: FAILED\n{traceback.format_exc()}", flush=True)
            return False
    print(f"{check.__name__}: ok", flush=True)
    return True


if __name__ == "__main__":
    sys.exit([passes(check) for check in CHECKS].count(False))
