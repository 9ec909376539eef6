"""Opens the XML of a puzzle, which may be zipped, within the limits on size; and writes it."""

import io
import re
import zipfile
from collections.abc import Mapping
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from formist.base import limits
from formist.base.errors import InputError, listed, quoted, warn

MAX_ELEMENTS = 50_000  # The largest grid, with all its words and clues, has under a fifth of this.
MAX_DEPTH = 50
MAX_MEMBERS = 100

_DECLARED = re.compile(rb"""<\?xml[^>]{0,99}?encoding\s*=\s*["']([\w.:-]{1,40})""").match
_NOT_XML = re.compile("[\0-\x08\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_IN_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_IN_ATTRIBUTE = _IN_TEXT | str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


def unzipped(data: bytes) -> tuple[bytes, list[str]]:
    """The XML, and the names of any other files that were zipped with it."""
    if not data.startswith(b"PK"):
        return data, []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            puzzle, *others = _members(archive)
            with archive.open(puzzle) as file:
                xml = file.read(limits.PUZZLE_BYTES + 1)
    except InputError:
        raise
    except Exception:  # A damaged archive fails wherever its reader happens to be.
        raise InputError("a damaged zip file, or one that needs a password") from None
    if len(xml) > limits.PUZZLE_BYTES:
        raise InputError(f"larger than the limit of {limits.PUZZLE_BYTES // 10**6} MB, unzipped")
    return xml, [member.filename for member in others]


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The files, with the puzzle first. macOS adds a folder of its own to an archive."""
    files = [x for x in archive.infolist() if not x.is_dir() and "__MACOSX/" not in x.filename]
    puzzles = [x for x in files if x.filename.lower().endswith((".xml", ".jpz"))] or files
    if len(puzzles) != 1 or len(files) > MAX_MEMBERS:
        raise InputError(f"a zipped .jpz holds one puzzle, but this has {len(files):,} files")
    # Python unpacks the other methods without a bound on the size.
    if puzzles[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("zipped by a method other than Deflate: unzip it first")
    return sorted(files, key=lambda member: member is not puzzles[0])


def tree(xml: bytes, kind: str) -> Element:
    """The root element. Tags lose their namespaces, which programs disagree about."""
    builder, parser = _Builder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.elements.data
    parser.StartDoctypeDeclHandler = _refuse_definitions
    # Of the encodings with several bytes to a letter, expat knows only UTF-8 and UTF-16.
    encoding = declared[1].decode() if (declared := _DECLARED(xml)) else ""
    try:
        parser.Parse(xml.decode(encoding) if encoding else xml, True)
    except InputError:
        raise
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(f"not {kind}: line {error.lineno} is not XML ({cause})") from None
    except (LookupError, ValueError):
        named = f", {quoted(encoding)}" if encoding else ""
        raise InputError(f"it cannot be read in the encoding that it declares{named}") from None
    return builder.elements.close()


def _refuse_definitions(_name: str, system: str | None, _public: object, inner: bool) -> None:
    if system is not None or inner:
        raise InputError("its DOCTYPE may define entities, which have no limit: remove it")


class _Builder:
    def __init__(self) -> None:
        self.elements, self._count, self._depth = TreeBuilder(), 0, 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count, self._depth = self._count + 1, self._depth + 1
        if self._count > MAX_ELEMENTS or self._depth > MAX_DEPTH:
            raise InputError(f"past the limit of {MAX_ELEMENTS:,} XML elements, {MAX_DEPTH} deep")
        self.elements.start(tag.rpartition(":")[2], attributes)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self.elements.end(tag.rpartition(":")[2])


def element(tag: str, attributes: Mapping[str, object], text: str = "", markup: str = "") -> str:
    """One element, without the attributes that have no value. `markup` is XML already."""
    pairs = (f' {key}="{str(x).translate(_IN_ATTRIBUTE)}"' for key, x in attributes.items() if x)
    start, content = tag + "".join(pairs), text.translate(_IN_TEXT) + markup
    return f"<{start}>{content}</{tag}>" if content else f"<{start}/>"


def encoded(xml: str, kind: str) -> bytes:
    if barred := _NOT_XML.findall(xml):
        warn(f"{kind} cannot hold {listed(map(ascii, barred))}, so each is spelled out")
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], xml).encode()
