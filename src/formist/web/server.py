"""Listens on loopback until Ctrl-C."""

import multiprocessing
import os
import socket
from collections.abc import Callable
from threading import Thread

import uvicorn

from formist import InputError
from formist.base.messages import option
from formist.web.app import create_app
from formist.web.work import WorkPool, noting_warnings

HOST = "127.0.0.1"
PARTING_SECONDS = 0.3


def run(port: int, announce: Callable[[str], None]) -> None:
    listener, pool = _listen(port), WorkPool()
    # A race runs each strategy in a process, and a fork would copy locks that other threads hold.
    multiprocessing.set_start_method("spawn", force=True)
    server = uvicorn.Server(
        uvicorn.Config(create_app(pool), log_level="warning", lifespan="off", ws="none")
    )
    # On the main thread uvicorn would take over Ctrl-C, and wait for every search to end.
    thread = Thread(target=server.run, args=([listener],), daemon=True)
    with noting_warnings():
        thread.start()
        try:
            announce(f"http://{HOST}:{listener.getsockname()[1]}/")
            while thread.is_alive():
                thread.join(PARTING_SECONDS)
        finally:
            pool.stop()
            server.should_exit = True
            thread.join(PARTING_SECONDS)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        advice = "choose another with " + option("port")
        raise InputError(f"cannot use port {port}: {cause}; " + advice) from None
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
