"""And, or and not, for degrees of truth between 0 (false) and 1 (true)."""

from typing import Any

import numpy as np

Degree = Any  # a number from 0 to 1, or a numpy array of them


def fuzzy_and(a: Degree, b: Degree) -> Degree:
    """Both are only as true as the less true."""
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.minimum(a, b)
    return a if a < b else b


def fuzzy_or(a: Degree, b: Degree) -> Degree:
    """Either is as true as the more true."""
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.maximum(a, b)
    return a if a > b else b


def fuzzy_not(a: Degree) -> Degree:
    """Whatever truth is left over."""
    return 1 - a
