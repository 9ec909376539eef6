"""Turns an error into a status, and a message that suits the page."""

import logging
from collections.abc import Mapping

from formist import DoesNotFit, FormistError, SearchStopped
from formist.web.wording import in_page_words


class Refusal(FormistError):
    """An error reply: its HTTP status, a kind that scripts can test, and a message."""

    def __init__(self, status: int, kind: str, message: str) -> None:
        super().__init__(message)
        self.status, self.kind = status, kind

    @property
    def document(self) -> dict[str, str]:
        return {"error": str(self), "kind": self.kind}


def refusal_for(error: Exception, controls: Mapping[str, str] | None = None) -> Refusal:
    if not isinstance(error, FormistError):
        logging.getLogger("uvicorn.error").error("A request failed", exc_info=error)
        return Refusal(500, "bug", "Formist failed; the terminal that runs it shows where")
    message = in_page_words(error.message, controls or {})
    if isinstance(error, Refusal):
        return Refusal(error.status, error.kind, message)
    if isinstance(error, SearchStopped):
        return Refusal(422, "stopped", message)
    if isinstance(error, DoesNotFit):
        return Refusal(422, "impossible", message)
    return Refusal(400, "input", message)
