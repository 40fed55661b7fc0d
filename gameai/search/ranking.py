"""Which node comes off the frontier next."""

from collections.abc import Callable
from math import inf

from gameai.search.loop import Entry, GoalTest, Node, Rank

ORDERS = {  # how much g and h each count towards a node's priority, f
    "breadth-first": (0.0, 0.0),  # all tie, and the oldest goes first
    "dijkstra": (1.0, 0.0),
    "greedy": (0.0, 1.0),
    "a*": (1.0, 1.0),
}
TIES = ("oldest", "newest", "lowest h", "goal first")
SPLITTER = 2.0**18 + 1  # for Veltkamp's way to round off the last 18 of a float's 53 bits


def ranking(order: str, weight: float, ties: str, is_goal: GoalTest) -> Rank:
    """A function that makes frontier entries, of which the smallest is the best.

    It rounds f to about ten significant figures, so that 0.1 + 0.2 ties with 0.3. No two entries
    have the same age, so their nodes are never compared.
    """
    of_g, of_h = ORDERS[order]
    of_h, age = of_h * weight, 0
    tie_breaks: dict[str, Callable[[Node], float]] = {
        "oldest": lambda node: age,
        "newest": lambda node: -age,
        "goal first": lambda node: not is_goal(node),
    }
    tie_break = tie_breaks.get("oldest" if order == "breadth-first" else ties)  # or lowest h

    def rank(node: Node, g: float, h: float, parent: Node, cost: float) -> Entry:
        nonlocal age
        age += 1
        f = of_g * g + of_h * h
        if (big := f * SPLITTER) < inf:
            f = big - (big - f)  # quicker than `round`, and as good at any scale
        return f, tie_break(node) if tie_break else h, age, node, g, h, parent, cost

    return rank
