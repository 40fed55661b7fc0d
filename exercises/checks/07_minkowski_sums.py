"""Public checks and hints for sheet 07."""

import math
from itertools import pairwise

import shapely
from shapely.affinity import translate

from gameai.course import Case, Exercise, Fault, at_the_end, brief, by_hand, compare, same, without
from gameai.worlds.floors import Floor, Removal, rectangle, removal

READY_MADE = "gameai.geometry.minkowski_sum", "shapely.convex_hull"


def picture_of(title, **shapes):
    """Some named polygons on one board."""

    def picture():
        from gameai.show import Board, Polygon, Scene, Style, figure

        xs, ys = zip(*(corner for shape in shapes.values() for corner in shape), strict=True)
        side = max(max(xs) - min(xs), max(ys) - min(ys)) + 2
        board = Board((min(xs) - 1, min(ys) - 1, min(xs) - 1 + side, min(ys) - 1 + side), width=280)
        looks = Style("grey", 0.4), Style("red", width=2, dashed=True), Style("blue", 0.2)
        board.add(*map(Polygon, shapes.values(), looks))
        scene = Scene(title, board, legend=dict(zip(looks, shapes, strict=False)))
        scene.step("")
        return figure(scene, title)

    return picture


# 1. Add by hand

SUM = {(2, 1), (8, 1), (8, 3), (6, 4), (2, 4)}
CORNERS = {"sum": SUM, "configuration obstacle": {(2, 0), (6, 0), (6, 3), (0, 3), (0, 1)}}


def judge_by_hand(case, got):
    if case.given == "area":
        advice = "Draw the sum, and count its squares. The shapes' own areas do not simply add."
        return None if same(got + 0, 17) else Fault(advice, got=brief(got))
    corners, right = (
        {(x, y) for x, y in got},
        shapely.MultiPoint([*CORNERS[case.given]]).convex_hull,
    )
    if corners >= CORNERS[case.given] and all(
        right.exterior.covers(shapely.Point(c)) for c in corners
    ):
        return None
    advice = (
        "Start from the two lowest corners added together, and lay the edges in order of angle."
    )
    if case.given != "sum":
        advice = "Reflect the body through its reference point first, changing both x and y."
    return Fault(advice, got=brief(sorted(corners)))


add_by_hand = by_hand(
    name="add_by_hand",
    marks=2,
    variable="by_hand",
    judge=judge_by_hand,
    parts=[*CORNERS, "area"],
    hints=[
        "Draw B with its (0, 0) on each corner of A in turn, and put a rubber band round it all.",
        "For the second part, slide B round the outside of A, and follow its (0, 0).",
    ],
)

# 2. Mend the boxes


def run_boxes(answer, given):
    with without(*READY_MADE):
        return answer(*given)


def judge_boxes(case, got):
    if got is None or same(got, case.expected):
        return compare(case, got)
    (inside, grown), (right_inside, right_grown) = got, case.expected
    if not same(grown, right_grown):
        mistake = "The obstacle is wrong. Which side of the body meets the obstacle's left side?"
        return Fault(mistake, brief(right_grown), brief(tuple(grown)))
    mistake = "The room is wrong. Which side of the body meets the room's left wall?"
    return Fault(mistake, brief(right_inside), brief(tuple(inside)))


def box_case(body, inside, grown):
    room, obstacle = (0, 0, 20, 10), (8, 4, 12, 6)
    return Case((room, obstacle, body), (inside, grown), f"{room=}, {obstacle=}, {body=}")


mend_the_boxes = Exercise(
    name="mend_the_boxes",
    marks=3,
    variable="spaces",
    run=run_boxes,
    judge=judge_boxes,
    cases=[
        box_case((-1, -1, 1, 1), (1, 1, 19, 9), (7, 3, 13, 7)),
        box_case((0, -1, 3, 1), (0, 1, 17, 9), (5, 3, 12, 7)),
        box_case((-1, 0, 1, 4), (1, 0, 19, 6), (7, 0, 13, 6)),
        box_case((1, 2, 2, 3), (-1, -2, 18, 7), (6, 1, 11, 4)),
    ],
    hints=[
        "Work in one dimension first. The body runs from x + left to x + right.",
        "Slide the body in from the left. At what x does its right side touch the obstacle?",
    ],
)

# 3. Add many shapes


def run_sum(answer, shapes):
    with without(*READY_MADE):
        return answer(shapes)


def judge_sum(case, got):
    if got is None or same(got, case.expected):
        return compare(case, got)
    corners, right = [(x + 0, y + 0) for x, y in got], case.expected
    steps = [[(q[0] - p[0], q[1] - p[1]) for p, q in pairwise(ring)] for ring in (corners, right)]
    mistake = "The shape is wrong. Are the edges in order of angle, from 0 up to a whole turn?"
    if corners[:-1] == right:
        mistake = "The first corner is repeated at the end. Give each corner once."
    elif [corner for corner in corners if corner in right] == right:
        mistake = "A corner lies in the middle of a side. Join edges that have the same direction."
    elif sorted(corners) == sorted(right):
        mistake = "Those are the right corners. Go anticlockwise, from the lowest."
    elif steps[0] == steps[1]:
        mistake = "The shape is right, but not its place. Add the lowest (then leftmost) corners."
    picture = picture_of("The sum", expected=right, yours=corners)
    return Fault(mistake, brief(right), brief(corners), picture)


TRIANGLE, DIAMOND = [(0, 0), (2, 0), (0, 1)], [(0, -1), (1, 0), (0, 1), (-1, 0)]
add_many_shapes = Exercise(
    name="add_many_shapes",
    marks=5,
    variable="add_all",
    run=run_sum,
    judge=judge_sum,
    cases=[
        Case([TRIANGLE], TRIANGLE),
        Case([[(5, 4), (3, 5), (3, 4)]], [(3, 4), (5, 4), (3, 5)]),
        Case([[(4, 1), (0, 3), (2, 0)]], [(2, 0), (4, 1), (0, 3)]),
        Case([TRIANGLE, DIAMOND], [(0, -1), (2, -1), (3, 0), (2, 1), (0, 2), (-1, 1), (-1, 0)]),
        Case([TRIANGLE, TRIANGLE], [(0, 0), (4, 0), (0, 2)]),
        Case(
            [rectangle(1, 1, 2, 2), rectangle(0, 0, 3, 1), TRIANGLE],
            [(1, 1), (7, 1), (7, 3), (5, 4), (1, 4)],
        ),
    ],
    hints=[
        "Put every shape's steps in one list, with the edge from its last corner to its first.",
        "The steps do not depend on where a shape's list starts, but the starting point does.",
        "As you walk, keep a point only where the direction changes.",
    ],
)

# 4. Push them apart


def judge_push(case, got):
    if got is None:
        return compare(Case(None, (0, 0)), got)
    (rock, crate), (dx, dy) = case.given, got
    moved = translate(shapely.Polygon(crate), dx, dy)
    backwards = translate(shapely.Polygon(crate), -dx, -dy)
    if moved.buffer(-1e-6).intersects(shapely.Polygon(rock)):
        mistake = "They still overlap."
        if not backwards.buffer(-1e-6).intersects(shapely.Polygon(rock)):
            mistake = "The push is the wrong way round. It is the crate that moves."
    elif math.hypot(dx, dy) <= case.expected + 1e-6:
        return None
    elif case.expected:
        mistake = "A shorter push would do. The nearest way out is seldom by a corner."
    else:
        mistake = "They do not overlap, so there is nothing to do."
    picture = picture_of("The push", rock=rock, pushed=moved.exterior.coords[:-1], crate=crate)
    return Fault(mistake, f"a push of length {case.expected:.4g}", brief([dx, dy]), picture)


def push_case(rock, crate, length):
    return Case((rock, crate), length, f"{rock=}, {crate=}")


ROCK = rectangle(0, 0, 4, 4)
push_them_apart = Exercise(
    name="push_them_apart",
    marks=4,
    variable="push_out",
    run=lambda answer, given: answer(*given),
    judge=judge_push,
    cases=[
        push_case(ROCK, rectangle(3, 1, 5, 3), 1),
        push_case(ROCK, rectangle(6, 1, 8, 3), 0),
        push_case(ROCK, rectangle(4, 1, 6, 3), 0),
        push_case(ROCK, rectangle(1, 0.5, 2, 1.5), 1.5),
        push_case([(0, 0), (4, 0), (0, 4)], rectangle(1, 1, 4, 4), math.sqrt(2)),
        push_case(ROCK, [(3, 3), (7, 4), (4, 7)], 1),
    ],
    hints=[
        "Think of the crate as a body whose reference point is at the origin, wherever it is.",
        "Each point of grow(rock, crate) is then a move. What do the points outside it mean?",
    ],
)

# 5. Move the sofa


def sofa_trouble(move, plan):
    floor, shapes, turntables = move
    if plan[0] != (floor.start, 0) or plan[-1] != (floor.goal, 0):
        return "The route must begin at the start and end at the goal, both in shape 0."
    for (a, old), (b, new) in pairwise(plan):
        if old != new and not (a == b and a in turntables):
            return "The sofa may change its shape only while it stands on a turntable."
        corners = [(x + dx, y + dy) for x, y in (a, b) for dx, dy in shapes[new]]
        swept = shapely.MultiPoint(corners).convex_hull.buffer(-1e-6)
        hits = any(swept.intersects(shapely.Polygon(wall)) for wall in floor.obstacles)
        if hits or not shapely.Polygon(floor.room).covers(swept):
            return "The sofa hits a wall. Is each slide planned for its shape, with all its bends?"
    return ""


def judge_sofa(case, got):
    plan = None if got is None else [((x, y), range(2).index(shape)) for (x, y), shape in got]

    def replay():
        from gameai.show.scenes.geometry import removal_scene

        return at_the_end(removal_scene(case.given, plan))

    best = "None" if case.expected is None else f"a cost of {case.expected:.3f}"
    if plan is None:
        mistake = "There is a route. It may need more than one change of shape."
        return case.expected and Fault(mistake, best, "None", replay)
    if mistake := sofa_trouble(case.given, plan):
        return Fault(mistake, best, brief(plan), replay)
    cost = sum(math.dist(a, b) + 2 * (old != new) for (a, old), (b, new) in pairwise(plan))
    if cost > case.expected + 1e-3:
        mistake = "There is a cheaper route. Weigh every turntable, and count 2 for each change."
        return Fault(mistake, best, f"{cost:.3f}", replay)
    return None


def hall(walls, turntables):
    floor = Floor(rectangle(0, 0, 20, 12), walls, (3, 6), (17, 6))
    return Removal(floor, removal(1).shapes, turntables)


DOOR = [rectangle(9, 0, 10, 5), rectangle(9, 7, 10, 12)]
TWO_DOORS = [DOOR[0], rectangle(9, 7, 10, 7.5)]
move_the_sofa = Exercise(
    name="move_the_sofa",
    marks=6,
    variable="move_sofa",
    run=lambda answer, move: answer(*move),
    judge=judge_sofa,
    cases=[
        Case(hall([], [(6, 6)]), 14, "an empty hall"),
        Case(hall(DOOR, [(6, 6), (13, 6)]), 18, "one narrow door, with a turntable on each side"),
        Case(hall(DOOR, [(6, 6)]), None, "one narrow door, with no turntable beyond it"),
        Case(hall(TWO_DOORS, [(6, 6), (13, 6)]), 14.6548, "a narrow door, and a wide one near it"),
        *[
            Case(removal(house), cost, f"house {house}")
            for house, cost in enumerate([33.6882, 31.5756, 36.3066, 21.9572, 43.1246, 19.2111], 1)
        ],
    ],
    hints=[
        "Each shape has a free space of its own, and so a visibility graph of its own.",
        "Search a small graph whose nodes are (point, shape), for the start, goal and turntables.",
        "That search gives only the stops. Ask the visibility graph for the bends between them.",
    ],
)

EXERCISES = [add_by_hand, mend_the_boxes, add_many_shapes, push_them_apart, move_the_sofa]
