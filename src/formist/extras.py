"""Optional dependencies."""

from importlib.util import find_spec

from formist.errors import InputError

MODULES = {"plot": ["matplotlib"], "cluster": ["distributed"], "web": ["starlette", "uvicorn"]}


def require_extra(extra: str, purpose: str) -> None:
    if not all(map(find_spec, MODULES[extra])):
        raise InputError(
            purpose + f' needs the extra "{extra}": in Formist\'s source folder, '
            f'run: pip install ".[{extra}]"'
        )
