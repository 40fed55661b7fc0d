"""Membership functions, and one fuzzy inference stage by stage."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from gameai.fuzzy import System, Variable
from gameai.show import Bar, Chart, Dot, Line, Polygon, Scene, Style, Table, Text
from gameai.show.style import ACTIVE, PENDING

__all__ = ["fuzzify_scene", "inference_scene"]

COLOURS = ("blue", "red", "green", "purple")
OUTLINE = Style("orange", fill=0.4, width=2)
RESULT = Style(width=3)


def variable_chart(variable: Variable, size: tuple[float, float] = (290, 170)) -> Chart:
    """Each term's curve, with its name over its peak."""
    low, high = variable.low, variable.high
    chart = Chart((variable.name, low, high), ("degree", 0, 1.2), size=size)
    xs = np.linspace(low, high, 201)
    for (term, curve), colour in zip(variable.fuzzify(xs).items(), cycle(COLOURS)):
        ys, margin = np.asarray(curve), (high - low) / 10
        peak = min(max(xs[ys == ys.max()].mean(), low + margin), high - margin)
        chart.add(
            Line(_points(xs, ys), Style(colour, width=2)), Text((peak, 1.1), term, Style(colour))
        )
    return chart


def _points(xs: ArrayLike, ys: ArrayLike) -> list[tuple[float, float]]:
    return [(x, y) for x, y in np.column_stack([xs, ys]).tolist()]


def _read_off(chart: Chart, variable: Variable, value: float) -> str:
    """Rule a line at the value, and say how true each term is there."""
    value = min(max(value, variable.low), variable.high)
    degrees = variable.fuzzify(value)
    chart.add(Line([(value, 0), (value, 1)], Style(dashed=True)))
    for degree, colour in zip(degrees.values(), cycle(COLOURS)):
        chart.add(Dot((value, float(degree)), Style(colour, fill=1)))
    terms = ", ".join(f"{term} {degree:.2f}" for term, degree in degrees.items())
    return f"{variable.name} {value:g} is {terms}"


def fuzzify_scene(variable: Variable, value: float) -> Scene:
    scene = Scene("Degrees of truth", chart := variable_chart(variable, (520, 220)))
    scene.step(_read_off(chart, variable, value))
    return scene


def inference_scene(system: System, inputs: Mapping[str, float]) -> Scene:
    """A step for the inputs, one for each rule, and one for the number that comes out."""
    work, output = system.explain(inputs), system.output
    charts, answer = [variable_chart(v) for v in system.inputs], variable_chart(output)
    table = Table(["rule", "strength"], width=640)
    legend = {OUTLINE: "the clipped conclusions", RESULT: system.method}
    scene = Scene("From inputs to an answer", *charts, answer, table, legend=legend, opens_at=-1)
    rows: list[list[object]] = [[rule.text, ""] for rule in system.rules]
    table.fill(rows)
    readings = [_read_off(c, v, inputs[v.name]) for c, v in zip(charts, system.inputs, strict=True)]
    scene.step(f"Fuzzify: {'; '.join(readings)}.")
    outline, every = np.zeros_like(work.xs), max(1, len(work.xs) // 200)
    for number, (rule, strength) in enumerate(zip(system.rules, work.strengths, strict=True)):
        rows[number][1] = Bar(strength, f"{strength:.2f}")
        table.fill(rows, {number: ACTIVE})
        outline = np.maximum(outline, work.clipped[number])
        top = _points(work.xs[::every], outline[::every])
        answer.draw("outline", Polygon([(output.low, 0), *top, (output.high, 0)], OUTLINE))
        answer.draw("level", Line([(output.low, strength), (output.high, strength)], PENDING))
        scene.step(f"Rule {number + 1} cuts off “{rule.conclusion}” at {strength:.2f}.")
    table.fill(rows)
    if work.value is None:
        scene.step(f"No rule fires, so {output.name} has no value.")
        return scene
    answer.draw("level", Line([(work.value, 0), (work.value, 1)], RESULT))
    how = f"The {system.method}" if work.aggregated.any() else "No rule fires. The default"
    scene.step(f"{how} gives {output.name} = {work.value:.1f}.")
    return scene
