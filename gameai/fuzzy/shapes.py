"""Membership functions. Each says how true a word is of a number, or of an array of numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from numbers import Real
from typing import Any

import numpy as np

from gameai.fuzzy.truth import Degree

Shape = Callable[[Any], Degree]


@dataclass(frozen=True)
class Trapezoid:
    """0 up to `a`, rising to 1 at `b`, level until `c`, and falling to 0 at `d`."""

    a: float
    b: float
    c: float
    d: float

    def __call__(self, x: Any) -> Degree:
        if isinstance(x, np.ndarray):
            return self._of_each(x)
        if x < self.b:
            return 0.0 if x <= self.a else (x - self.a) / (self.b - self.a)
        if x > self.c:
            return 0.0 if x >= self.d else (self.d - x) / (self.d - self.c)
        return 1.0

    def _of_each(self, x: Any) -> Degree:
        up = (x - self.a) / (self.b - self.a) if self.a < self.b else x >= self.b
        down = (self.d - x) / (self.d - self.c) if self.c < self.d else x <= self.c
        return np.clip(np.minimum(up, down), 0.0, 1.0)


@dataclass(frozen=True)
class Bell:
    """1 at the `centre`, a half at `width` to either side, and never quite 0."""

    centre: float
    width: float

    def __call__(self, x: Any) -> Degree:
        away = (x - self.centre) / self.width
        return 1 / (1 + away * away * away * away)


def triangle(left: float, peak: float, right: float) -> Shape:
    """Wholly true only at the `peak`, and false beyond `left` and `right`."""
    _require_in_order("triangle", left, peak, right)
    return Trapezoid(left, peak, peak, right)


def trapezoid(left: float, start: float, end: float, right: float) -> Shape:
    """Wholly true from `start` to `end`, and false beyond `left` and `right`."""
    _require_in_order("trapezoid", left, start, end, right)
    return Trapezoid(left, start, end, right)


def rising(start: float, end: float) -> Shape:
    """False up to `start`, and wholly true from `end` on."""
    _require_in_order("rising", start, end)
    return Trapezoid(start, end, inf, inf)


def falling(start: float, end: float) -> Shape:
    """Wholly true up to `start`, and false from `end` on."""
    _require_in_order("falling", start, end)
    return Trapezoid(-inf, -inf, start, end)


def bell(centre: float, width: float) -> Shape:
    """A smooth hump, which is half true at `width` from its `centre`."""
    if not (is_finite(centre) and is_finite(width) and width > 0):
        raise ValueError(f"bell needs a centre and a width above 0, but has {centre, width}.")
    return Bell(centre, width)


def is_finite(value: Any) -> bool:
    return isinstance(value, Real) and -inf < float(value) < inf


def _require_in_order(shape: str, *corners: float) -> None:
    if not all(map(is_finite, corners)):
        raise ValueError(f"{shape}{corners} needs finite numbers, one argument each.")
    if any(left > right for left, right in pairwise(corners)):
        raise ValueError(f"{shape}{corners} needs its corners in order, from left to right.")
