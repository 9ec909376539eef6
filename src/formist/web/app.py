"""The routes. Each reads JSON, runs its work on a thread, and stops if the client disconnects."""

import asyncio
import json
import mimetypes
import re
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HTTPRequest
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from formist import FormistError
from formist.printing.paper import PAPERS
from formist.puzzles.wordfind.making.masks import MASKS
from formist.text.languages import LANGUAGES
from formist.web.action import Action
from formist.web.guard import guarded
from formist.web.person import personal_lists
from formist.web.routes import (
    advice,
    crisscrosses,
    crosswords,
    designs,
    filling,
    lists,
    race,
    solver,
    squares,
    word_table,
    wordfinds,
)
from formist.web.schema import Document, Envelope, checked, parse_json
from formist.web.wording import Refusal, refusal_for
from formist.web.work import Outcome, Work, WorkPool

REPORT_SECONDS = 0.2
# To use a connection again, Chromium may go on reading a cancelled reply for five seconds, and its
# search would not stop.
_ONE_USE = {"Connection": "close"}
_ROUTES = (
    lists,
    word_table,
    wordfinds,
    solver,
    crisscrosses,
    crosswords,
    advice,
    filling,
    designs,
    squares,
    race,
)
ACTIONS: dict[str, Action] = {path: x for module in _ROUTES for path, x in module.ACTIONS.items()}
STATIC = Path(__file__).with_name("static")

_watchers: set[asyncio.Task[None]] = set()  # the event loop holds its tasks only weakly


def create_app(pool: WorkPool) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # Some systems give a type browsers refuse.
    routes: list[BaseRoute] = [
        Route(f"/api/v1/{path}", partial(_answer, pool, action), methods=["POST"])
        for path, action in ACTIONS.items()
    ]
    routes.append(Route("/api/v1/personal-lists", _personal_lists))
    routes.append(Route("/api/v1/choices", _choices))
    routes += [Route(path, lambda _: HTMLResponse(whole_page())) for path in ("/", "/index.html")]
    routes.append(Mount("/", StaticFiles(directory=STATIC)))
    return guarded(Starlette(routes=routes, exception_handlers={FormistError: _refused}))


def whole_page(name: str = "index.html") -> str:
    """The page, with each file that it includes in its place."""
    markup = (STATIC / name).read_text("utf-8")
    return re.sub(r"<!-- include (\S+) -->\n", lambda found: whole_page(found[1]), markup)


def _refused(_: HTTPRequest, error: Exception) -> Response:
    refusal = refusal_for(error)
    return JSONResponse(refusal.document, refusal.status)


def _personal_lists(_: HTTPRequest) -> Response:
    return JSONResponse(personal_lists(), headers={"Cache-Control": "no-store"})


def _choices(_: HTTPRequest) -> Response:
    digraphs = {code: each.digraphs for code, each in LANGUAGES.items() if each.digraphs}
    menus = {"language": [*LANGUAGES], "mask": [*MASKS], "paper": [*PAPERS]}
    return JSONResponse(menus | {"digraphs": digraphs})


async def _answer(pool: WorkPool, action: Action, request: HTTPRequest) -> Response:
    try:
        document = parse_json(await _body(request, action.megabytes))
    except ClientDisconnect:
        return Response(status_code=400)
    controls = checked(document, Envelope).controls
    work, outcome = await pool.start(action.kind, partial(action.run, document), controls)
    watcher = asyncio.create_task(_stop_when_left(request, work, outcome))
    _watchers.add(watcher)
    watcher.add_done_callback(_watchers.discard)
    if action.streamed:
        await asyncio.wait([outcome], timeout=REPORT_SECONDS)
        if not outcome.done():
            return StreamingResponse(_reports(work, outcome), 200, _ONE_USE, "application/x-ndjson")
    status, reply = await asyncio.shield(outcome)
    return Response(_line(reply), status, media_type="application/json")


async def _body(request: HTTPRequest, megabytes: int) -> bytes:
    if request.headers.get("content-type", "").split(";")[0].strip() != "application/json":
        raise Refusal(415, "input", "the request must be sent as application/json")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > megabytes * 10**6:
            raise Refusal(413, "input", f"the request is larger than the limit of {megabytes} MB")
    return bytes(body)


async def _stop_when_left(
    request: HTTPRequest, work: Work, outcome: asyncio.Future[Outcome]
) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    # One stop is not enough, because a stopped fill may go on to search for obstacles.
    while not outcome.done():
        work.stop()
        await asyncio.wait([outcome], timeout=REPORT_SECONDS)


async def _reports(work: Work, outcome: asyncio.Future[Outcome]) -> AsyncIterator[str]:
    while not outcome.done():
        yield _line(work.progress() | {"status": "running"})
        await asyncio.wait([outcome], timeout=REPORT_SECONDS)
    yield _line(outcome.result()[1])


def _line(document: Document) -> str:
    return json.dumps(document) + "\n"
