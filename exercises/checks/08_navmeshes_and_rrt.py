"""Public checks and hints for sheet 08."""

import math
from itertools import pairwise

import shapely

from gameai.course import Case, Exercise, Fault, brief, by_hand, by_parts, compare, same
from gameai.geometry import path_length
from gameai.worlds.cave import BUDGET, cave, explore_cave
from gameai.worlds.floors import Floor, rectangle


def tester(walls):
    """`clear(a, b)`, among these polygons."""
    shapes = [shapely.Polygon(wall).buffer(-1e-9) for wall in walls]
    return lambda a, b: not shapely.MultiPoint([a, b]).convex_hull.intersects(shapes).any()


# 1. Pull the string

STRING = {
    "funnel": (
        [(7, 6), (4, 2)],
        "A side moves only to an end that is inside the funnel. Give the left side first.",
    ),
    "corners": (
        [(4, 2), (9, -1)],
        "Draw the portals, and a taut string. It touches only the ends that it bends round.",
    ),
}


def judge_string(case, got):
    right, advice = STRING[case.given]
    if case.given == "corners" and same(got[1:-1], right):
        advice = "Those are right, but leave out the start and the goal."
    return None if same(got, right) else Fault(advice, got=brief(got))


pull_the_string = by_hand(
    name="pull_the_string",
    marks=2,
    variable="string",
    judge=judge_string,
    parts=STRING,
    hints=[
        "Rule a line from the apex through the end of each side, and carry it on across the page.",
        "After a corner, the apex moves there, and you go back to the portal just beyond it.",
    ],
)

# 2. Mend the step


def step_case(nodes, sample, step, walls, result, mistake):
    about = f"{nodes=}, {sample=}, {step=}" + "".join(f", and a wall at {w}" for w in walls)
    return Case((nodes, sample, step, walls), result, about, point=mistake)


def judge_step(case, got):
    if same(got, case.expected):
        return None
    return Fault((case.point or "The step is wrong."), brief(case.expected), brief(got))


mend_the_step = Exercise(
    name="mend_the_step",
    marks=3,
    variable="extend",
    run=lambda answer, given: answer(*given[:3], tester(given[3])),
    judge=judge_step,
    cases=[
        step_case([(0, 0)], (6, 8), 5, [], [(0, 0), (3, 4)], "Go one step towards the sample."),
        step_case(
            *([(0, 0), (9, 0), (0, 5)], (9, 4), 1, [], [(9, 0), (9, 1)]),
            "It grows from the wrong node.",
        ),
        step_case([(0, 0)], (1, 0), 3, [], [(0, 0), (1, 0)], "It goes past a sample that is near."),
        step_case(
            *([(0, 0)], (9, 0), 2, [rectangle(1.01, -5, 1.02, 5)], None),
            "It steps through a thin wall.",
        ),
        step_case(
            *([(0, 0)], (9, 0), 2, [rectangle(4, -5, 5, 5)], [(0, 0), (2, 0)]),
            "Only the step must be clear, and not the whole way to the sample.",
        ),
    ],
    hints=[
        "Compare each of its three lines with steps 2, 3 and 4 in the lecture.",
        "min(nodes, key=f) gives the node for which f(node) is smallest.",
    ],
)

# 3. Portals with a margin


def judge_portals(case, got):
    if same(got, case.expected):
        return None
    mistake = "A portal's ends are wrong. The margin is a distance, from each of the old ends."
    if got is None or case.expected is None:
        mistake = "Return None if a portal is shorter than twice the margin, and only then."
    elif len(got) != len(case.expected):
        mistake = "There is one portal between each triangle and the next."
    elif all(same(a, b) or same(a[::-1], b) for a, b in zip(got, case.expected, strict=True)):
        mistake = "Left and right are swapped. They are as seen from the triangle being left."
    return Fault(mistake, brief(case.expected), brief(got))


def portal_case(corridor, margin, portals):
    return Case((corridor, margin), portals, f"{corridor=}, {margin=}")


WEST, EAST = [(0, 2), (3, 0), (3, 4)], [(3, 0), (3, 4), (7, 4)]
portals_with_a_margin = Exercise(
    name="portals_with_a_margin",
    marks=4,
    variable="portals",
    run=lambda answer, given: answer(*given),
    judge=judge_portals,
    cases=[
        portal_case([WEST], 0, []),
        portal_case([WEST, EAST], 0, [[(3, 4), (3, 0)]]),
        portal_case([WEST[::-1], EAST], 0, [[(3, 4), (3, 0)]]),
        portal_case([EAST, WEST], 0, [[(3, 0), (3, 4)]]),
        portal_case([WEST, EAST], 0.5, [[(3, 3.5), (3, 0.5)]]),
        portal_case([WEST, EAST], 2, [[(3, 2), (3, 2)]]),
        portal_case([WEST, EAST], 2.5, None),
        portal_case(
            [WEST, EAST, [(7, 4), (5, 9), (3, 4)]], 1, [[(3, 3), (3, 1)], [(4, 4), (6, 4)]]
        ),
    ],
    hints=[
        "For each pair of triangles, sort the first one's corners into two shared and one not.",
        "Stand on the corner that is not shared, and look at one end. Which side is the other on?",
        "between takes a share of the way. What share of this portal is the margin?",
    ],
)

# 4. The best short cuts


def judge_smooth(case, got):
    if got is None:
        return compare(Case(None, []), got)
    (path, walls), kept = case.given, [(x + 0, y + 0) for x, y in got]
    rest = iter(path)
    if not all(p in rest for p in kept) or (kept[0], kept[-1]) != (path[0], path[-1]):
        mistake = "Keep the first and last points, and only the path's own points, in order."
    elif not all(tester(walls)(a, b) for a, b in pairwise(kept)):
        mistake = "One of the moves is not clear."
    elif path_length(kept) > case.expected + 1e-3:
        mistake = "There is a shorter choice. The last point in sight need not be the best."
    else:
        return None

    def picture():
        from gameai.show import figure
        from gameai.show.scenes.geometry import paths_scene

        floor = Floor(rectangle(0, 0, 20, 12), walls, path[0], path[-1])
        scene = paths_scene(floor, {"yours": kept, "given": path}, "The short cuts")
        return figure(scene, "Your path, beside the one that was given")

    return Fault(mistake, f"a length of {case.expected:.3f}", brief(kept), picture)


def smooth_case(path, walls, best):
    return Case((path, walls), path_length(best), f"{path=}, with walls at {walls}")


PILLAR = [rectangle(8, 0, 12, 4)]
WIGGLE = [(1 + n * 0.3, 6 + (-1) ** n) for n in range(60)]
best_short_cuts = Exercise(
    name="best_short_cuts",
    marks=5,
    variable="smooth",
    run=lambda answer, given: answer(given[0], tester(given[1])),
    judge=judge_smooth,
    cases=[
        smooth_case([(2, 2), (5, 9), (9, 2)], [], [(2, 2), (9, 2)]),
        smooth_case([(2, 2), (10, 6), (18, 2)], PILLAR, [(2, 2), (10, 6), (18, 2)]),
        smooth_case([(2, 2), (10, 6), (11, 11), (18, 2)], PILLAR, [(2, 2), (10, 6), (18, 2)]),
        smooth_case([(2, 2), (9, 11), (10, 6), (18, 2)], PILLAR, [(2, 2), (10, 6), (18, 2)]),
        smooth_case(
            [(2, 2), (7, 4), (10, 9), (13, 4), (18, 2)], PILLAR, [(2, 2), (7, 4), (13, 4), (18, 2)]
        ),
        Case((WIGGLE, []), math.dist(WIGGLE[0], WIGGLE[-1]), "60 points that wiggle, and no walls"),
    ],
    hints=[
        "Suppose that you knew the best way to each of the first five points. What of the sixth?",
        "Keep a list with the best length to each point so far, and the path that gives it.",
        "Or see it as lecture 06 would: the points are nodes, and the clear moves are edges.",
    ],
)

# 5. The smugglers' den


def judge_den(case, got):
    floor, (probes, path) = cave(case.given), got
    path = path and [(x + 0, y + 0) for x, y in path]
    if len(probes) > BUDGET or (not path and len(probes) == BUDGET):
        mistake = (
            "It ran out of tests. If exercise 2 passes, see in the replay where they were spent."
        )
    elif not path or (path[0], path[-1]) != (floor.start, floor.goal):
        mistake = "Return a list of points that begins at the start and ends at the goal."
    elif not floor.free().covers(shapely.LineString(path)):
        mistake = "The path goes through a wall. Is every move in it one that you tested?"
    else:
        return None

    def replay():
        from gameai.show import Player
        from gameai.show.scenes.geometry import probe_scene

        return Player(probe_scene(floor, probes, path))

    return Fault(mistake, picture=replay)


the_smugglers_den = Exercise(
    name="the_smugglers_den",
    marks=6,
    variable="find_way",
    run=explore_cave,
    judge=judge_den,
    credit=by_parts,
    seconds=10,
    cases=[Case(seed, about=f"cave {seed}") for seed in range(1, 21)],
    hints=[
        "The starter gets out of one den, but seldom into the other. Could both be got out of?",
        "Two trees can meet: after each new node, try a move to the nearest node of the other.",
        "Samples from far away pull a tree in a den against its walls. Where else could they be?",
    ],
)

EXERCISES = [
    pull_the_string,
    mend_the_step,
    portals_with_a_margin,
    best_short_cuts,
    the_smugglers_den,
]
