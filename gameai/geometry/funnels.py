"""The funnel algorithm, which pulls a path taut through a row of doorways."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gameai.geometry.points import Point, lies_on, turn
from gameai.geometry.shapes import read_list, read_point, rounding

Portal = tuple[Point, Point]  # its left end and its right, as seen by someone walking through
NARROWED = {
    (True, True): "narrowed both",
    (True, False): "narrowed left",
    (False, True): "narrowed right",
    (False, False): "unchanged",
}


class FunnelStep(NamedTuple):
    """The funnel after it has been shown one portal."""

    portal: int  # the goal counts as one more portal, after the last
    event: str  # one of NARROWED, "left corner", "right corner" or, at the end, "arrived"
    apex: Point
    left: Point
    right: Point
    path: tuple[Point, ...]  # as far as the apex


def tighten(start: Point, portals: list[Portal], goal: Point) -> Iterator[FunnelStep]:
    """Narrow a funnel onto each portal in turn. A portal that it misses means a corner."""
    ahead = len(portals) - standing_in(goal, portals[::-1])
    gates = [portals[i] if i < ahead else (goal, goal) for i in range(len(portals) + 1)]
    apex = left = right = start
    path = [start]
    i = left_at = right_at = standing_in(start, portals)
    while i < len(gates):
        (new_left, new_right), shown = gates[i], i
        if turn(apex, left, new_right) > 0 and turn(apex, left, new_left) >= 0:
            event, i = "left corner", left_at  # the portal is out of sight, round to the left
            path.append(apex := left)
            right = apex
        elif turn(apex, right, new_left) < 0 and turn(apex, right, new_right) <= 0:
            event, i = "right corner", right_at
            path.append(apex := right)
            left = apex
        else:  # each side may move inwards, but never outwards
            old_left, old_right = left, right
            if turn(apex, left, new_left) <= 0:
                left, left_at = new_left, i
            if turn(apex, right, new_right) >= 0:
                right, right_at = new_right, i
            event = NARROWED[left != old_left, right != old_right]
        yield FunnelStep(shown, event, apex, left, right, tuple(path))
        i += 1  # after a corner, this goes back to the first portal beyond it
    if goal != apex:
        path.append(goal)
    yield FunnelStep(len(portals), "arrived", goal, goal, goal, tuple(path))


def standing_in(point: Point, portals: list[Portal]) -> int:
    """How many of the first portals the point lies on. Rounding could put it on either side."""
    apart = (i for i, ends in enumerate(portals) if not lies_on(point, ends, rounding(ends)))
    return next(apart, len(portals))


def funnel(start: Point, portals: Iterable[Portal], goal: Point) -> list[FunnelStep]:
    """The steps to the shortest path through the portals. The last step holds that path."""
    listed = read_list(portals, "The corridor", "portals")
    checked = [_read_portal(portal, i) for i, portal in enumerate(listed)]
    return list(tighten(read_point(start, "The start"), checked, read_point(goal, "The goal")))


def _read_portal(portal: Any, index: int) -> Portal:
    name = f"The portal at index {index}"
    if len(ends := read_list(portal, name, "points")) != 2:
        raise ValueError(f"{name} must be two points, (left, right), but it has {len(ends)}.")
    left, right = (read_point(end, f"{name} has an end that") for end in ends)
    return left, right
