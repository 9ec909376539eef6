"""What a module of routes/ declares for each of its routes."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

from formist.web.schema import Document, checked
from formist.web.work import Work


class Action(NamedTuple):
    """A route's function, the quota that it counts against, and the size limit of its request.

    The type of the function's parameter `request` is the schema that a request must fit.
    """

    do: Callable[[Any, Work], Document]
    required: str  # The request must have each of these fields.
    kind: str = "requests"
    megabytes: int = 2
    streamed: bool = False

    def run(self, document: Document, work: Work) -> Document:
        schema = get_type_hints(self.do)["request"]
        return self.do(checked(document, schema, self.required.split()), work)
