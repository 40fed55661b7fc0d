"""Public checks and hints for sheet 06."""

import math

from gameai.course import (
    Case,
    Exercise,
    Fault,
    at_the_end,
    brief,
    by_hand,
    compare,
    letters,
    one_point,
    without,
)
from gameai.search import Grid, astar, octile
from gameai.worlds.grids import random_trips, rooms, trip
from gameai.worlds.heist import Heist, heist

# 1. Trace the searches

TRACES = {
    "greedy": ("SBT", 14, "Greedy search looks only at h, whatever the edges cost."),
    "a*": ("SABCT", 8, "Sort by g + h, lower a g whenever you can, and stop only on taking T."),
}


def judge_trace(case, got):
    if case.given == "overestimate":
        advice = "Find the true cost from each node to T, and compare it with h."
        return None if got.strip().upper() == "C" else Fault(advice, got=brief(got))
    (order, cost), (right_order, right_cost, advice) = got, TRACES[case.given]
    if letters(order) != right_order:
        return Fault(advice, got=brief(got))
    advice = "The order is right. For the cost, follow the parents back from T."
    return None if cost == right_cost else Fault(advice, got=brief(got))


trace_the_searches = by_hand(
    name="trace_the_searches",
    marks=2,
    variable="traces",
    judge=judge_trace,
    parts=[*TRACES, "overestimate"],
    hints=[
        "Make a table with a column for each node, and a row for each expansion.",
        "After each expansion, see whether it gives a cheaper way to a node that is waiting.",
    ],
)

# 2. Mend the search


def run_search(answer, given):
    edges, start, goal, h = given
    read = []

    class Counted(dict):
        def __getitem__(self, node):
            read.append(node)
            return super().__getitem__(node)

    with without("gameai.search.Search"):
        return answer(Counted(edges), start, goal, h), read


def search_case(arrows, h, cost, mistake, needless=""):
    """Arrows are written `"SA1"`: from S to A, at a cost of 1. The trip is from S to G."""
    nodes = dict.fromkeys(filter(str.isalpha, f"S{arrows}G"))
    edges = {node: {a[1]: int(a[2:]) for a in arrows.split() if a[0] == node} for node in nodes}
    h = dict.fromkeys(nodes, 0) | h
    about = f"from S to G, with\n{edges=}\n{h=}"
    return Case(
        (edges, "S", "G", h),
        (cost, set(needless)),
        about,
        point=one_point(mistake),
    )


def judge_search(case, got):
    (cost, read), (cheapest, needless) = got, case.expected
    if fault := compare(Case(None, cheapest), cost):
        mistake = (case.point or fault.mistake) if cost is not None else fault.mistake
        return Fault(mistake, fault.expected, fault.got)
    if needless & set(read):
        mistake = "The cost is right, but it expands a node that the heuristic rules out."
        return Fault(mistake, f"no expansion of {', '.join(sorted(needless))}", brief(read))
    return None


NOT_UPDATED = "A node that has been reached must take a cheaper path when one turns up."
mend_the_search = Exercise(
    name="mend_the_search",
    marks=4,
    variable="cheapest",
    run=run_search,
    judge=judge_search,
    cases=[
        search_case("SA1 AG2", {}, 3, "The cost is the sum of the edges along the path."),
        search_case("SA1 AS1", {}, math.inf, "With no route, the cost is inf."),
        search_case("SA5 SB1 BA1 AG1", {}, 3, NOT_UPDATED),
        search_case(
            "SG9 SA1 AG1", {}, 2, "The first path to touch the goal need not be the cheapest."
        ),
        search_case(
            "SA2 AB2 BG2",
            {"S": 5, "A": 4, "B": 1},
            6,
            "Keep h out of the cost so far. It belongs only in the number that the heap sorts by.",
        ),
        search_case("SA3 AG3 SB1 BG20", {"A": 3, "B": 20}, 6, "Sort by g + h.", needless="B"),
        search_case("SA1 AG9 SB2 BG2", {"A": 1, "B": 2}, 4, "Sort by g + h, and not by h alone."),
        search_case(
            "SA1 AC1 SC3 CG3",
            {"A": 4},
            5,
            "This h is not consistent, so a node that has been expanded may need to be reopened.",
        ),
    ],
    hints=[
        "Compare it line by line with the three steps of the loop, and with Dijkstra's extra rule.",
        "When is it safe to stop? And what if a neighbour is already in cost_to?",
        "One of the arguments is never used.",
    ],
)

# 3. Drive the tank

PRICES = {"forward": 1, "back": 3, "left": 2, "right": 2}


def tank_case(text, facing, cost):
    grid, start, goal = trip(text, moves=4)
    return Case((grid, start, facing, goal), cost, "\n".join([f"{facing=}, on", *text.split()]))


def judge_tank(case, moves):
    grid, (x, y), (dx, dy), goal = case.given
    if moves is None or case.expected is None:
        mistake = "There is no route, so return None."
        if moves is None:
            mistake = "There is a route. Does your search know the goal when it sees it?"
        right = "None" if case.expected is None else f"moves that cost {case.expected}"
        return None if moves == case.expected else Fault(mistake, right, brief(moves))
    if not isinstance(moves, list) or not all(move in list(PRICES) for move in moves):
        return Fault("Return a list of the names of moves.", got=brief(moves))
    for number, move in enumerate(moves, 1):
        dx, dy = {"left": (dy, -dx), "right": (-dy, dx)}.get(move, (dx, dy))
        way = {"forward": 1, "back": -1}.get(move, 0)
        x, y = x + way * dx, y + way * dy
        if not grid.is_open((x, y)):
            mistake = "The tank hits a wall or leaves the grid. Are left and right mixed up?"
            return Fault(mistake, got=f"{brief(moves)}, where move {number} goes to {x, y}")
    if (x, y) != goal:
        return Fault("The tank does not end on the goal.", f"{goal}", f"{brief(moves)}, to {x, y}")
    if (cost := sum(map(PRICES.get, moves))) > case.expected:
        mistake = "There is a cheaper way. Turns have a cost, and reversing is sometimes best."
        if moves[-1] in ("left", "right"):
            mistake = "It turns after it has arrived. The tank may end facing any way."
        return Fault(mistake, f"a cost of {case.expected}", f"{brief(moves)}, which costs {cost}")
    return None


drive_the_tank = Exercise(
    name="drive_the_tank",
    marks=4,
    variable="drive",
    run=lambda answer, given: answer(*given),
    judge=judge_tank,
    cases=[
        tank_case("S.G", (1, 0), 2),
        tank_case(".G S.", (1, 0), 4),
        tank_case("S. #G", (1, 0), 4),
        tank_case("GS", (1, 0), 3),
        tank_case("G...S", (1, 0), 8),
        tank_case("S#G", (1, 0), None),
        tank_case("...... .####. S..##. #...#. ##...G", (0, -1), 15),
        Case((Grid([".."]), (0, 0), (1, 0), (0, 0)), 0, "the tank starts on the goal"),
    ],
    hints=[
        "Two tanks on one cell can need different costs to finish. So what must a node hold?",
        "The goal is any node on the goal cell, so give astar a function for it.",
        "The route is a list of nodes. Compare each with the next to see which move it was.",
    ],
)

# 4. The heist

TROUBLE = {
    "jumps": "The path must begin on the start, and then take at most one step in a tick.",
    "is seen": "The thief is seen. Mind which tick it is when he arrives on a cell.",
    "stops": "The path does not end on the goal.",
}


def judge_heist(case, got):
    job, ticks = case.given, case.expected
    path = None if got is None else [(x, y) for x, y in got]
    if path and isinstance(path[0][0], list):
        return Fault("Return only the cells, without their ticks.", got=brief(got))

    def replay():
        from gameai.show.scenes.heist import heist_scene

        return at_the_end(heist_scene(job, path))

    if path is None:
        mistake = "There is a way. He may need to wait, or to come back to a cell later."
        return None if ticks is None else Fault(mistake, f"arrival on tick {ticks}", "None", replay)
    if trouble := job.trouble(path):
        return Fault(
            TROUBLE[trouble[1]], got=f"on tick {trouble[0]} of {brief(path)}", picture=replay
        )
    if len(path) - 1 > ticks:
        mistake = "He could arrive sooner. Can he wait, and does a wait cost one tick like a step?"
        return Fault(mistake, f"arrival on tick {ticks}", f"tick {len(path) - 1}", replay)
    return None


def small_heist(text, watched, ticks):
    job = Heist(*trip(text, moves=4), [frozenset(cells) for cells in watched])
    return Case(job, ticks, "\n".join([f"watched={[set(c) for c in watched]}, on", *text.split()]))


the_heist = Exercise(
    name="the_heist",
    marks=5,
    variable="sneak",
    run=lambda answer, job: answer(*job),
    judge=judge_heist,
    cases=[
        small_heist("S.G", [[], [(1, 0)]], 3),
        small_heist("S..G", [[], [], [(2, 0)], [(2, 0)], []], 5),
        small_heist("S.G .##", [[], [(0, 0), (1, 0)], [(1, 0)], []], 4),
        small_heist("S.G", [[(1, 0)], [(1, 0)]], None),
        *[
            Case(heist(job), ticks, f"job {job}")
            for job, ticks in enumerate([22, 26, 19, 20, 29, 20, None, 22, 27, None], 1)
        ],
    ],
    hints=[
        "The same cell can be safe on one tick and not on the next. So what must a node hold?",
        "Waiting is an edge like any other. It leads to the same cell, one tick later.",
        "If the tick can grow for ever, so can the search. Which ticks are really alike?",
    ],
)

# 5. A better guess


def run_labels(answer, seed):
    labels = answer(grid := rooms(seed))
    if not isinstance(labels, dict):
        raise TypeError(f"It must return a dict, but gave {type(labels).__name__}.")
    return [labels.get(cell) for cell in grid.cells()]


def expansions(seed, rows=None):
    """The work for a dungeon's 40 trips, with these labels or with octile alone."""
    grid = rooms(seed)
    labels = dict(zip(grid.cells(), rows or [[]] * len(grid.cells()), strict=True))

    def work(start, goal):
        def guess(cell):
            differences = (abs(a - b) for a, b in zip(labels[cell], labels[goal], strict=True))
            return max([octile(cell, goal), *differences])

        return astar(grid, start, goal, guess).expanded

    return sum(work(start, goal) for _, start, goal in random_trips(grid, 40, seed))


SLOW = "The heuristic is admissible, but does not yet save enough. It earns a share of the marks."


def judge_labels(case, rows):
    grid, (plain, target) = rooms(case.given), case.expected
    labels = dict(zip(grid.cells(), rows, strict=True))
    for cell, numbers in labels.items():
        if numbers is None or len(numbers) != 4 or not all(map(math.isfinite, numbers)):
            return Fault("Every open cell needs 4 finite numbers.", got=f"{cell}: {brief(numbers)}")
    for cell, numbers in labels.items():
        for beside, cost in grid.neighbours(cell):
            change = max(a - b for a, b in zip(numbers, labels[beside], strict=True))
            if change > cost + 1e-9:
                found = f"a change of {change:.6g} between {cell} and {beside}"
                if all(number == round(number, 2) for number in [*numbers, *labels[beside]]):
                    found += ". If you rounded the numbers, do not."
                mistake = "It overestimates: a number changes by more than the cost of a step."
                return Fault(mistake, f"changes of at most {cost:.6g}", found)
    if (work := expansions(case.given, rows)) <= target:
        return None
    mistake = SLOW if work < plain else "The heuristic is admissible, but saves nothing."
    return Fault(mistake, f"at most {target:,} expansions (octile needs {plain:,})", f"{work:,}")


def share_saved(trials):
    def share(trial):
        if not trial.fault or trial.fault.mistake != SLOW:
            return float(not trial.fault)
        plain, target = trial.case.expected
        return (plain - expansions(trial.case.given, trial.outcome.value)) / (plain - target)

    return sum(map(share, trials)) / len(trials)


a_better_guess = Exercise(
    name="a_better_guess",
    marks=5,
    variable="label",
    run=run_labels,
    judge=judge_labels,
    credit=share_saved,
    seconds=10,
    cases=[
        Case(seed, work, f"rooms(seed={seed})")
        for seed, work in enumerate([(6142, 2338), (4482, 1819), (7288, 2837)], 1)
    ],
    hints=[
        "One step changes your true distance from any fixed cell by at most the step's cost.",
        "A fixed cell helps most on trips that head straight towards it, or straight away.",
        "Choose each fixed cell to be as far as it can be from those already chosen.",
    ],
)

EXERCISES = [trace_the_searches, mend_the_search, drive_the_tank, the_heist, a_better_guess]
