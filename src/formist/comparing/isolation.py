"""Runs a task in a process of its own, where it can be measured and, if it must be, killed."""

import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from formist.base.errors import InputError

# A task yields an answer at the end of each of its steps.
Task = Callable[[], Iterable[object]]
# This waits so many seconds for the next answer. It raises TimeoutError, or EOFError if the
# process has died.
Receive = Callable[[float | None], Any]

# Unlike multiprocessing's `spawn`, this does not run the caller's script again.
FRESH_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from formist.comparing.isolation import serve_input; serve_input()"
)


def isolated(task: Task, name: str) -> AbstractContextManager[Receive]:
    """The process is killed at the end of the block. `name` is that of the task's strategy."""
    return _in_fork(task) if _may_fork() else _in_fresh_process(task, name)


def _may_fork() -> bool:
    """A fork is quicker, since it brings the loaded words. A pool's worker may not make one."""
    methods = multiprocessing.get_all_start_methods()  # The platform's default is the first.
    method = multiprocessing.get_start_method(allow_none=True) or methods[0]
    return "fork" in methods and method != "spawn" and not multiprocessing.current_process().daemon


@contextmanager
def _in_fork(task: Task) -> Iterator[Receive]:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(task, sender), daemon=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        process.start()
    sender.close()

    def receive(seconds: float | None) -> object:
        if not receiver.poll(seconds):
            raise TimeoutError
        return receiver.recv()

    try:
        yield receive
    finally:
        process.kill()
        process.join()
        receiver.close()


def _serve(task: Task, sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and kills this.
    _print_to_standard_error()
    for answer in task():
        sender.send(answer)


def _print_to_standard_error() -> None:
    """What a strategy prints must not mix with the results."""
    os.dup2(2, 1)
    sys.stdout = sys.stderr


@contextmanager
def _in_fresh_process(task: Task, name: str) -> Iterator[Receive]:
    import cloudpickle  # Unlike pickle, it can send lambdas and the functions of `__main__`.

    try:
        pickled = cloudpickle.dumps(task)
    except Exception as error:
        raise InputError(
            f"the strategy {name} holds what cannot be sent to a new process ({error}): "
            "define it at the top of a module that can be imported"
        ) from None
    command = [sys.executable, "-c", FRESH_START, *map(str, sys.path)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    answers: SimpleQueue[object] = SimpleQueue()

    def talk() -> None:  # Windows cannot wait for a pipe with a time limit.
        assert process.stdin and process.stdout
        with process.stdout, suppress(OSError, EOFError, pickle.UnpicklingError):
            with process.stdin:
                process.stdin.write(pickled)
            while True:
                answers.put(pickle.load(process.stdout))
        answers.put(EOFError)

    def receive(seconds: float | None) -> object:
        try:
            answer = answers.get(timeout=seconds)
        except Empty:
            raise TimeoutError from None
        if answer is EOFError:
            raise EOFError
        return answer

    Thread(target=talk, daemon=True).start()
    try:
        yield receive
    finally:
        process.kill()
        process.wait()


def serve_input() -> None:
    """Run the task on standard input, and write its answers."""
    with os.fdopen(os.dup(1), "wb") as output:
        _print_to_standard_error()
        for answer in pickle.loads(sys.stdin.buffer.read())():
            pickle.dump(answer, output)
            output.flush()


def peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    with suppress(OSError):  # On Linux, `ru_maxrss` starts from the peak of the process's parent.
        if peak := re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text()):
            return int(peak[1]) * 1024 / 1e6
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
