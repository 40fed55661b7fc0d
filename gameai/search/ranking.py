"""Which node comes off the frontier next. This is all that tells the four searches apart."""

from collections.abc import Callable
from math import inf

from gameai.search.loop import Entry, GoalTest, Node, Rank

ORDERS = ("breadth-first", "dijkstra", "greedy", "a*")
TIES = ("oldest", "newest", "lowest h", "goal first")
SPARE = 2.0**18 + 1  # a float has 53 bits, and `rounded` lets the last 18 go


def ranking(order: str, weight: float, ties: str, is_goal: GoalTest) -> Rank:
    """A function that makes frontier entries, of which the smallest is the best.

    No two entries have the same age, so their nodes are never compared.
    """
    of_g, of_h = {
        "breadth-first": (0.0, 0.0),  # all tie, so the oldest goes first
        "dijkstra": (1.0, 0.0),
        "greedy": (0.0, 1.0),
        "a*": (1.0, weight),
    }[order]
    tie_breaks: dict[str, Callable[[int, Node, float], float]] = {
        "oldest": lambda age, node, h: age,
        "newest": lambda age, node, h: -age,
        "lowest h": lambda age, node, h: h,
        "goal first": lambda age, node, h: not is_goal(node),
    }
    tie_break = tie_breaks["oldest" if order == "breadth-first" else ties]

    def rank(age: int, node: Node, g: float, h: float) -> Entry:
        return rounded(of_g * g + of_h * h), tie_break(age, node, h), age, node, g, h

    return rank


def rounded(number: float) -> float:
    """The number to about ten significant figures, so that 0.1 + 0.2 ties with 0.3.

    This is Veltkamp's splitting. It is quicker than `round`, and works at any scale.
    """
    big = number * SPARE
    return big - (big - number) if big < inf else number
