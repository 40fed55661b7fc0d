"""Mamdani inference: fuzzify, fire the rules, clip, aggregate, and defuzzify."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gameai._words import count, suggest
from gameai.fuzzy.crisp import METHODS, Array
from gameai.fuzzy.sentences import Rule, read_rules, vocabulary
from gameai.fuzzy.shapes import Trapezoid, is_finite
from gameai.fuzzy.truth import Degree, fuzzy_or
from gameai.fuzzy.variables import Memberships, Variable, as_variables, fuzzify

FAINTEST = 1e-12  # a rule that is no stronger than this has not fired
AT_ONCE = 100_000  # heights worked out together: enough for speed, and little memory


class Inference(NamedTuple):
    """Every stage of one inference. The curves are heights at `xs`."""

    memberships: Memberships
    strengths: list[float]  # one for each rule
    xs: Array
    clipped: list[Array]  # each rule's conclusion, cut off at the rule's strength
    aggregated: Array
    value: float | None  # None if no rule fired, and there is no default


@dataclass(frozen=True, init=False, eq=False)
class System:
    """Rules from some `inputs` to one `output`. Call it with numbers, or with arrays of them.

    If no rule fires it gives the `default`. Without a default, that is an error.
    The output's range is sampled at so many `points`.
    """

    inputs: tuple[Variable, ...]
    output: Variable
    rules: tuple[Rule, ...]
    method: str
    default: float | None
    _xs: Array
    _widths: Array
    _curves: Array  # a row for each of the output's terms

    def __init__(
        self,
        inputs: Iterable[Variable],
        output: Variable,
        rules: str | Iterable[str],
        *,
        method: str = "centroid",
        default: float | None = None,
        points: int = 1001,
    ) -> None:
        inputs = as_variables(inputs)
        if not isinstance(output, Variable):
            raise TypeError(f"After its inputs, a System needs one output Variable: {output!r}.")
        if method not in METHODS:
            raise ValueError(f"There is no method {method!r}. {suggest(method, METHODS)}")
        if default is not None and not is_finite(default):
            raise ValueError(f"The default must be a finite number, not {default!r}.")
        known = vocabulary((variable.name, variable.terms) for variable in inputs)
        parsed = read_rules(rules, known, output.terms, output.name)
        vars(self).update(inputs=inputs, output=output, rules=parsed, method=method)
        xs, widths, curves = _sample(output, points)
        vars(self).update(default=default, _xs=xs, _widths=widths, _curves=curves)

    def __call__(self, facts: Mapping[str, Any] | None = None, /, **more: Any) -> Any:
        """The output for these inputs, given as a mapping or by name."""
        facts = _together(facts, more)
        levels = self._levels(fuzzify(self.inputs, facts))
        if any(isinstance(level, np.ndarray) for level in levels):
            return self._each(levels, facts)
        if max(levels) <= FAINTEST:
            return self._fall_back(facts)
        return float(self._defuzzify(np.array(levels)))

    def explain(self, facts: Mapping[str, Any] | None = None, /, **more: Any) -> Inference:
        """The working for one input."""
        facts = _together(facts, more)
        memberships = fuzzify(self.inputs, facts)
        if any(np.ndim(facts[variable.name]) for variable in self.inputs):
            raise TypeError("explain takes one number for each input. For arrays, call the system.")
        strengths = [rule.condition.truth(memberships) for rule in self.rules]
        curves = dict(zip(self.output.terms, self._curves, strict=True))
        clipped = [
            np.minimum(strength, curves[rule.conclusion])
            for rule, strength in zip(self.rules, strengths, strict=True)
        ]
        value = self(facts) if max(strengths) > FAINTEST else self.default
        return Inference(
            memberships, strengths, self._xs.copy(), clipped, np.max(clipped, 0), value
        )

    def _levels(self, memberships: Memberships) -> list[Degree]:
        """Each of the output's terms is as true as the strongest rule that concludes it."""
        levels = dict.fromkeys(self.output.terms, 0.0)
        for rule in self.rules:
            strength = rule.condition.truth(memberships)
            levels[rule.conclusion] = fuzzy_or(levels[rule.conclusion], strength)
        return list(levels.values())

    def _defuzzify(self, levels: Array) -> Array:
        """Clip each term at its level, take the outline of them all, and make that a number."""
        outline = np.minimum(levels[..., np.newaxis], self._curves).max(axis=-2)
        return METHODS[self.method](self._xs, self._widths, outline)

    def _each(self, levels: list[Degree], facts: Mapping[str, Any]) -> Array:
        """The same for arrays, a few rows at a time."""
        table = np.stack(np.broadcast_arrays(*levels), axis=-1)
        fired = table.max(axis=-1) > FAINTEST
        values = np.empty(fired.shape)
        if not fired.all():
            columns = {v.name: np.broadcast_arrays(facts[v.name], fired) for v in self.inputs}
            values[~fired] = self._fall_back({n: x[~ok][0] for n, (x, ok) in columns.items()})
        rows = table[fired]
        parts = np.array_split(rows, 1 + len(rows) * self._curves.size // AT_ONCE)
        values[fired] = np.concatenate([self._defuzzify(part) for part in parts])
        return values

    def _fall_back(self, facts: Mapping[str, Any]) -> float:
        if self.default is None:
            given = " and ".join(f"{v.name} is {facts[v.name]}" for v in self.inputs)
            raise ValueError(
                f"No rule fires when {given}, so {self.output.name} has no value. "
                "Add a rule for this case, widen a term, or give the System a default=."
            )
        return float(self.default)

    def __repr__(self) -> str:
        inputs = ", ".join(variable.name for variable in self.inputs)
        return f"System({inputs} → {self.output.name}, {count(len(self.rules), 'rule')})"


def _together(facts: Mapping[str, Any] | None, more: dict[str, Any]) -> Mapping[str, Any]:
    if facts is not None and not isinstance(facts, Mapping):
        raise TypeError(f"Name each input, as in system(health=30), or give a dict: {facts!r}.")
    return {**(facts or {}), **more}


def _sample(output: Variable, points: int) -> tuple[Array, Array, Array]:
    """Even steps across the output's range, nudged so that no term's peak falls between two."""
    if type(points) is not int or not 3 <= points <= 1_000_000:
        raise ValueError(f"points is a whole number from 3 to 1,000,000, not {points!r}.")
    xs = np.linspace(output.low, output.high, points)
    for shape in output.terms.values():
        for peak in (shape.b, shape.c) if isinstance(shape, Trapezoid) else ():
            if 0 < (nearest := np.abs(xs - peak).argmin()) < points - 1:
                xs[nearest] = peak
    curves = output.fuzzify(xs)
    for term, curve in curves.items():
        if not curve.any():
            raise ValueError(
                f"'{output.name} is {term}' is false all the way from {output.low} to "
                f"{output.high}, so no rule could conclude it. Move it, or widen it."
            )
    edges = np.concatenate([xs[:1], (xs[:-1] + xs[1:]) / 2, xs[-1:]])
    return xs, np.diff(edges), np.array(list(curves.values()))
