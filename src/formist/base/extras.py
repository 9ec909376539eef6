"""Optional dependencies."""

from importlib.util import find_spec

from formist.base.errors import InputError

MODULES = {
    "plot": ["matplotlib"],
    "cluster": ["distributed"],
    "cpsat": ["ortools"],
    "frequency": ["wordfreq"],
    "shaping": ["bidi", "uharfbuzz"],
    "web": ["starlette", "uvicorn"],
}


def has_extra(extra: str) -> bool:
    return all(map(find_spec, MODULES[extra]))


def require_extra(extra: str, purpose: str) -> None:
    if not has_extra(extra):
        raise InputError(
            purpose + f' needs the extra "{extra}": in Formist\'s source folder, '
            f'run: pip install ".[{extra}]"'
        )
