"""The compiled hot loops. They take and give only integers, and release the GIL while they run."""

import os
from importlib import import_module
from types import ModuleType

from formist.search.kernels.runtime import runs_avx2


def vectorised() -> bool:
    return runs_avx2() and not os.environ.get("FORMIST_PORTABLE")


def load(name: str) -> ModuleType:
    """Import the build of a kernel that suits this processor. Both builds give the same answers."""
    return import_module(f"{__name__}.{name}_avx2" if vectorised() else f"{__name__}.{name}")
