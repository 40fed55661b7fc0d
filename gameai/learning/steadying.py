"""Telling a change of plan from a slip of the thumb, by Viterbi's algorithm."""

from collections.abc import Sequence


def steady(labels: Sequence[str], switch_cost: float) -> list[str]:
    """The cheapest story of what was meant: 1 for each label overruled, `switch_cost` per change.

    Where it costs the same to stay or to change, the story stays.
    """
    if not switch_cost >= 0:
        raise ValueError(f"switch_cost is a number from 0 up, such as 2.5, not {switch_cost}.")
    cost = dict.fromkeys(labels, 0.0)  # of the cheapest story so far that ends in each tactic
    came_from = []
    for label in labels:
        best = min(cost, key=cost.__getitem__)
        switching = cost[best] + switch_cost
        came_from.append({t: t if cost[t] <= switching else best for t in cost})
        cost = {t: min(cost[t], switching) + (t != label) for t in cost}
    story = [min(cost, key=cost.__getitem__)] if labels else []
    for before in reversed(came_from[1:]):  # follow the trail back, as A* does
        story.append(before[story[-1]])
    return story[::-1]
