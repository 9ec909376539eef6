"""Which personal list goes on top of the others. It is kept beside the lists, for every browser."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from formist import InputError
from formist.base import limits
from formist.base.files import replacing
from formist.base.messages import option
from formist.web.schema import Document
from formist.wordlists import names
from formist.wordlists.personal.store import locked

VERSION = 1
USUAL_LIST = "my-scores"  # The editor makes this one when no list is chosen.


def personal_lists() -> Document:
    """The lists' names, the one on top, and a text that changes whenever a list does."""
    known, stored = names.personal_names(), _stored()
    chosen = stored.get("version") == VERSION and isinstance(stored.get("on_top"), str)
    on_top = stored["on_top"] if chosen else USUAL_LIST if USUAL_LIST in known else ""
    return {"personal": known, "on_top": on_top, "chosen": chosen, "edition": _edition()}


def put_on_top(name: str) -> None:
    """The list need not exist yet, and an empty name means none."""
    limits.require_short_text(option("personal"), name, names.NAME_LENGTH)
    with locked():
        if _stored().get("version", VERSION) != VERSION:
            raise InputError(f"{_path()} is from a later Formist, and was left as it is")
        with replacing(_path()) as file:
            file.write(json.dumps({"version": VERSION, "on_top": name}).encode())


def _path() -> Path:
    return Path(names.folder()).with_name("editors.json")


def _stored() -> Document:
    with suppress(OSError, ValueError):
        if isinstance(stored := json.loads(_path().read_bytes()), dict):
            return stored
    return {}


def _edition() -> str:
    stamps = []
    for path in names.folder_files():
        with suppress(OSError):  # It may have been deleted just now.
            status = Path(path).stat()
            stamps.append((path, status.st_ino, status.st_mtime_ns, status.st_size))
    return sha256(ascii(stamps).encode()).hexdigest()[:16]
