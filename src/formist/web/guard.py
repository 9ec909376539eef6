"""Keeps other sites from using the server, and the page from loading anything of theirs."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from formist.playing.page import inline_hashes
from formist.web.wording import Refusal

# Any port is allowed, so that port forwarding works. DNS rebinding shows in the host name.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_OWN_SITE = ("same-origin", "none")


def _headers() -> dict[str, str]:
    # "Try it" puts a playable page in a frame, which obeys this policy as well as its own.
    script, style = inline_hashes()
    return {
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'self' {script}; style-src 'self' {style}; "
            "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'"
        ),
        "X-Content-Type-Options": "nosniff",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "no-cache",
    }


def guarded(app: ASGIApp) -> ASGIApp:
    headers = _headers()

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        objection = _objection(Headers(scope=scope), scope["path"])
        answer = (
            JSONResponse(Refusal(403, "foreign", objection).document, 403) if objection else app
        )
        await answer(scope, receive, send_with_headers)

    return guard


def _objection(headers: Headers, path: str) -> str:
    host = headers.get("host", "").lower()
    if not _LOOPBACK.fullmatch(host):
        return "Formist answers only at 127.0.0.1 and localhost"
    # A browser also says whether another site sent it. Such a site may only link to the page.
    sent = path.startswith("/api/") and headers.get("sec-fetch-site", "none") not in _OWN_SITE
    if sent or headers.get("origin") not in (None, f"http://{host}"):
        return "Formist answers only its own page"
    return ""
