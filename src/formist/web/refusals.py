"""Turns an error into a status, and a message that suits the page."""

import logging

from formist import DoesNotFit, FormistError, SearchStopped
from formist.api.vocabulary import Mention, Message

# The page has no flags. These are its own words for the piece of a message that is about an
# option. Any other option is called by its name, so `--min-length` becomes "min length".
_PAGE_WORDS = {
    "encoding": "must be saved as UTF-8",
    "timeout": "another try",
    "containing": "; add it there to use it",
    # The page has no such controls, so the advice to use them is left out.
    "font": "",
    "wordlist": "",
}


def in_page_words(message: Message) -> str:
    """The message as the page shows it. Only the mentions of options change."""

    def wording(mention: Mention) -> str:
        return _PAGE_WORDS.get(mention.option, mention.option.replace("_", " "))

    return message.worded(wording)


class Refusal(FormistError):
    """An error reply: its HTTP status, a kind that scripts can test, and a message."""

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
    message = in_page_words(error.message)
    if isinstance(error, SearchStopped):
        return Refusal(422, "stopped", message)
    if isinstance(error, DoesNotFit):
        return Refusal(422, "impossible", message)
    return Refusal(400, "input", message)
