"""Runs a function in a process of its own, where it can be measured and, if it must be, killed."""

import multiprocessing
import signal
import sys
import warnings
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import TypeVar

from formist.errors import FormistError

Result = TypeVar("Result")


def isolated(task: Callable[[], Result], seconds: float | None) -> Result | None:
    """The task's result, or None if it was still running after `seconds`."""
    # A fork brings the loaded words and any strategies that the user has registered.
    method = "fork" if "fork" in multiprocessing.get_all_start_methods() else "spawn"
    context = multiprocessing.get_context(method)
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(task, sender), daemon=True)  # type: ignore[attr-defined]
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        process.start()
    sender.close()
    try:
        if not receiver.poll(seconds):
            return None
        result, failure = receiver.recv()
    except EOFError:
        raise FormistError("its process died") from None
    finally:
        process.kill()
        process.join()
        receiver.close()
    if failure:
        raise FormistError(failure)
    return result  # type: ignore[no-any-return]


def _serve(task: Callable[[], object], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and kills this.
    try:
        sender.send((task(), ""))
    except Exception as error:
        sender.send((None, f"{type(error).__name__}: {error}"))


def peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
