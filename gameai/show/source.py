"""Showing the code that really runs."""

import inspect
import re
import textwrap
from typing import Any


class Source:
    """Code as Markdown, which every front end highlights in its own theme, trusted or not."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        fence = "```" + max(re.findall("`+", self.code), key=len, default="")
        return f"{fence}python\n{self.code}\n{fence}"


def source(*definitions: Any) -> Source:
    """The real source of functions, methods or classes, highlighted."""
    return Source(
        "\n\n\n".join(textwrap.dedent(inspect.getsource(d)).rstrip() for d in definitions)
    )
