"""Random systems, each built twice: from sentences here, and from objects in scikit-fuzzy."""

from itertools import cycle, islice

import numpy as np
from support import peer

from gameai.fuzzy import System, Variable, trapezoid, triangle

THEIR_METHODS = {
    "centroid": "centroid",
    "bisector": "bisector",
    "mean of maximum": "mom",
    "smallest of maximum": "som",
    "largest of maximum": "lom",
}


def twin_variables(dice, name, kind, points):
    """Corners are whole numbers, so they lie on the samples that scikit-fuzzy interpolates."""
    skfuzzy, xs = peer("skfuzzy"), np.linspace(0, 100, points)
    theirs, terms = kind(xs, name), {}
    for term in "pqrst"[: dice.randint(2, 5)]:
        corners = sorted(dice.sample(range(0, 101, 2), dice.choice([3, 4])))
        terms[term] = (triangle if len(corners) == 3 else trapezoid)(*corners)
        theirs[term] = (skfuzzy.trimf if len(corners) == 3 else skfuzzy.trapmf)(xs, corners)
    return Variable(name, 0, 100, **terms), theirs


def twin_claims(dice, inputs, depth):
    if depth == 0 or dice.random() < 0.3:
        ours, theirs = dice.choice(inputs)
        term = dice.choice(list(ours.terms))
        if dice.random() < 0.3:
            return f"{ours.name} is not {term}", ~theirs[term]
        return f"{ours.name} is {term}", theirs[term]
    (a, their_a), (b, their_b) = (twin_claims(dice, inputs, depth - 1) for _ in "ab")
    return dice.choice(
        [
            (f"({a} and {b})", their_a & their_b),
            (f"({a} or {b})", their_a | their_b),
            (f"not ({a} or {b})", ~(their_a | their_b)),
        ]
    )


def twin_systems(dice, method="centroid", points=501, rules=6):
    """Ours, with a default of -1, and a function that asks theirs the same."""
    control = peer("skfuzzy.control")
    inputs = [twin_variables(dice, name, control.Antecedent, points) for name in "abc"]
    output, their_output = twin_variables(dice, "out", control.Consequent, points)
    their_output.defuzzify_method = THEIR_METHODS[method]
    sentences, their_rules = [], []
    for term in islice(cycle(output.terms), rules):  # their arrays need every term concluded
        claim, their_claim = twin_claims(dice, inputs, 2)
        sentences.append(f"if {claim} then out is {term}")
        their_rules.append(control.Rule(their_claim, their_output[term]))
    variables = [variable for variable, _ in inputs]
    ours = System(variables, output, sentences, method=method, default=-1, points=points)
    simulation = control.ControlSystemSimulation(control.ControlSystem(their_rules), cache=False)

    def theirs(facts):
        simulation.inputs({name: facts[name] for rule in ours.rules for name in rule.reads})
        simulation.compute()
        return simulation.output.get("out", -1)

    return ours, theirs
