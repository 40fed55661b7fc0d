"""How a clone is learnt: naive Bayes weighing each move, and a log beside the machine it gave."""

from collections.abc import Callable
from math import prod

from gameai._words import count
from gameai.conditions import Below
from gameai.learning import NaiveBayes
from gameai.learning.likeness import shadow
from gameai.learning.logs import Log, moves_in, reading
from gameai.machines import Machine
from gameai.show import Bar, Chart, Line, Scene, Style, Table, Text
from gameai.show.scenes.minds import mind
from gameai.show.style import ACTIVE, PENDING

__all__ = ["bayes_scene", "log_scene"]

LOOKS = [Style("blue", mark="●"), Style("green", mark="■"), Style("red", mark="▲")]
TACTICS = dict(zip(("Outer", "Defend", "Inner"), LOOKS, strict=True))
OTHER = Style("purple", mark="◆")
SHOWN = 8  # combinations of a repertoire


def bayes_scene(bayes: NaiveBayes, combination: str) -> Scene:
    """The belief in each tactic, as the moves of a combination come in one by one."""
    verdict, moves = bayes.classify(combination), moves_in(combination)
    table = Table(["tactic", "prior × likelihoods", "product", "share of the total"], width=700)
    scene = Scene(
        f"Which tactic is {combination}?", table, legend={ACTIVE: "the likeliest"}, rate=0.7
    )
    for n in range(len(moves) + 1):
        factors = {
            t: [bayes.prior(t), *(bayes.likelihood(m, t) for m in moves[:n])] for t in bayes.rows
        }
        products = [prod(numbers) for numbers in factors.values()]
        shares = [product / sum(products) for product in products]
        rows = [
            (
                tactic,
                " × ".join(f"{x:.3f}" for x in numbers),
                f"{product:.3g}",
                Bar(share, f"{share:.0%}"),
            )
            for (tactic, numbers), product, share in zip(
                factors.items(), products, shares, strict=True
            )
        ]
        table.fill(rows, {shares.index(max(shares)): ACTIVE})
        scene.step(
            f"Multiply in the likelihood of {moves[n - 1]}." if n else "Start from the priors."
        )
    scene.result = f"{verdict}, {bayes.probabilities(combination)[verdict]:.0%}"
    return scene


def log_scene(
    log: Log, clone: Machine, classify: Callable[[str], str], title: str = "A log"
) -> Scene:
    """Each decision of a log, beside the state and the repertoire that a clone would have there."""
    offers, watching = list(shadow(clone, [log])), mind(clone)
    chart = Chart(("decision", 0, len(log) + 1), ("health", 0, 100), "The log", (380, 260))
    table = Table(["combination", "chance"], "This state's repertoire", 290)
    tactics = [classify(entry.combination) for entry in log]
    legend = {TACTICS.get(tactic, OTHER): tactic for tactic in tactics} | {PENDING: "a threshold"}
    scene = Scene(title, chart, *watching.panels, table, legend=legend, rate=3, opens_at=-1)
    for transition in clone.transitions:
        match transition.when:
            case Below("health", threshold) if not isinstance(threshold, str):
                chart.add(Line([(0, threshold), (len(log) + 1, threshold)], PENDING))
    for n, (entry, tactic, (_, offer)) in enumerate(zip(log, tactics, offers, strict=True), 1):
        health, look = reading(entry, "health"), TACTICS.get(tactic, OTHER)
        chart.add(Text((n, health), look.mark, look, size=10))
        shares = [(c, weight / sum(offer.values())) for c, weight in offer.items()]
        table.fill((c, Bar(share, f"{share:.0%}")) for c, share in shares[:SHOWN])
        _, why = watching.think(entry.signals)
        news = f"Decision {n}, at health {health:g}: {entry.combination}, which is {tactic}."
        scene.step(f"{news}\nThe clone: {why}", "•" if "→" in why else "")
    scene.result = f"{count(len(log), 'decision')}, {count(len(clone.paths), 'state')}"
    return scene
