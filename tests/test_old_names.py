"""Programs written against release 0.1 import modules by the names that they had then."""

import subprocess
import sys
from importlib import import_module

import pytest

from formist.moved import NEW_NAMES


@pytest.mark.parametrize(("old", "new"), NEW_NAMES.items())
def test_an_old_name_gives_the_module_itself(old, new):
    module = import_module(f"formist.{old}")
    assert module is import_module(f"formist.{new}")
    assert module.__spec__.name == f"formist.{new}"


def test_old_imports_work_in_a_fresh_process():
    script = (
        "from formist.search.strategy import Solver, Strategy\n"
        "from formist.search.backtrack import backtrack\n"
        "from formist.formats import ipuz\n"
        "import formist.search.effort\n"
        "print(formist.search.effort.Effort.__name__, ipuz.__name__)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Effort formist.formats.puzzles.ipuz\n", "")


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("formist.search.magic")
