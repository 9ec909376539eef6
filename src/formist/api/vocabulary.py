"""The constants, limits and helpers for wording that a front end shares with the library."""

from formist import limits
from formist.errors import counted, quoted, warn
from formist.extras import require_extra
from formist.grid import BLOCK, EMPTY, WILD, Place, is_choice
from formist.languages import LANGUAGES, language_code
from formist.message import Mention, Message, option
from formist.result import Stats

__all__ = [
    "BLOCK",
    "EMPTY",
    "LANGUAGES",
    "WILD",
    "Mention",
    "Message",
    "Place",
    "Stats",
    "counted",
    "is_choice",
    "language_code",
    "limits",
    "option",
    "quoted",
    "require_extra",
    "warn",
]
