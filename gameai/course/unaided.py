"""For an exercise in which the student writes something that a library already has."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch


@contextmanager
def without(*functions: str) -> Iterator[None]:
    """Meanwhile, calling any of these, each named as "module.function", is an error."""
    refusal = RuntimeError("This exercise is about writing that yourself, so it is switched off.")
    with ExitStack() as stack:
        for name in functions:
            stack.enter_context(patch(name, side_effect=refusal))
        yield
