"""Turns an error into a status, and a message that suits the page."""

import logging
import re

from formist import DoesNotFit, FormistError, SearchStopped

# The library's advice names flags, which the page does not have.
_ADVICE = {
    r"\btry -s (?=\d)": "try size ",
    r"\ba longer --timeout|\bmore time with --timeout|--timeout": "another try",
    r": give it with -w$|, or give a list with -w$": "",
    r"needs --encoding.*$": "must be saved as UTF-8",
    r"(?<= )--(?=wrap|pack|directions|message|diagonals|double)": "",
}


class Refusal(FormistError):
    def __init__(self, status: int, kind: str, message: str) -> None:
        super().__init__(message)
        self.status, self.kind = status, kind

    @property
    def document(self) -> dict[str, str]:
        return {"error": str(self), "kind": self.kind}


def refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if not isinstance(error, FormistError):
        logging.getLogger("uvicorn.error").error("A request failed", exc_info=error)
        return Refusal(500, "bug", "Formist failed; the terminal that runs it shows where")
    message = str(error)
    for pattern, words in _ADVICE.items():
        message = re.sub(pattern, words, message)
    if isinstance(error, SearchStopped):
        return Refusal(422, "stopped", message)
    if isinstance(error, DoesNotFit):
        return Refusal(422, "impossible", message)
    return Refusal(400, "input", message)
