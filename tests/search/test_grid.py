"""Grids, and jump point search against a graph that is built here from the rules."""

import copy
import math
import pickle
import random
from itertools import product

import networkx as nx
import numpy as np
import pytest

from gameai.search import Grid, Search, astar, euclidean, manhattan, octile

ROOT_2 = math.sqrt(2)
ROOM = Grid("""
    ......
    .###..
    ...#..
""")


def random_rows(dice, letters):
    width, height = (dice.choice([1, 2, 3, 5, 8, 12, 16]) for _ in "xy")
    shares = [dice.random() ** 2 for _ in letters]
    return ["".join(dice.choices("." + letters, [1.5, *shares], k=width)) for _ in range(height)]


def by_the_rules(rows, moves):
    at = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "#"}
    graph = nx.DiGraph()
    graph.add_nodes_from(at)
    for (x, y), dx, dy in product(at, (-1, 0, 1), (-1, 0, 1)):
        touched = {(x, y), (x + dx, y), (x, y + dy), end := (x + dx, y + dy)}
        if len(touched) in (2, moves / 2) and touched <= at.keys():  # noqa: SIM102
            if len({at[cell] == "W" for cell in touched}) == 1:
                cost = int(at[end]) if at[end].isdigit() else 1
                graph.add_edge((x, y), end, weight=cost * (ROOT_2 if dx and dy else 1))
    return graph


@pytest.mark.parametrize(
    ("letters", "moves"), [("#", 8), ("#W", 8), ("#W", 4), ("#W29", 8), ("#W29", 4)]
)
def test_random_grids_give_the_cheapest_route_step_by_step(letters, moves):
    dice = random.Random(0)
    for _ in range(120):
        rows = random_rows(dice, letters)
        grid, graph = Grid(rows, moves=moves), by_the_rules(rows, moves)
        assert nx.utils.graphs_equal(grid.to_networkx(), graph)
        for start in dice.sample(grid.cells(), min(2, len(graph))):
            true = nx.single_source_dijkstra_path_length(graph, start)
            for goal in dice.choices(grid.cells(), k=8):
                for route in grid.find_path(start, goal), astar(grid, start, goal):
                    assert route.cost == pytest.approx(true.get(goal, math.inf)), (rows, start)
                    if route:
                        assert (route.path[0], route.path[-1]) == (start, goal)
                        walked = nx.path_weight(graph, route.path, "weight")
                        assert walked == pytest.approx(route.cost)


def test_jumping_finds_a_route_in_any_order_and_the_best_with_any_tie_break():
    dice = random.Random(1)
    for _ in range(300):
        if cells := (grid := Grid(random_rows(dice, "#"))).cells():
            ends = dice.choices(cells, k=2)
            plain = astar(grid, *ends)
            for option in {"order": "breadth-first"}, {"order": "greedy"}, {"weight": 3}:
                assert bool(grid.search(*ends, jumps=True, **option).run()) == bool(plain)
            for option in {"order": "dijkstra"}, {"ties": "oldest"}, {"ties": "newest"}:
                route = grid.search(*ends, jumps=True, **option).run()
                assert route.cost == pytest.approx(plain.cost)


def test_a_jump_search_steps_through_turning_points_only():
    search = ROOM.search((2, 2), (5, 2), jumps=True)
    assert [step.node for step in search] == [(2, 2), (0, 2), (0, 0), (4, 0), (5, 1), (5, 2)]
    route = ROOM.find_path((2, 2), (5, 2))
    assert (len(route.path), route.expanded) == (11, 6)


def test_jumps_need_even_ground_and_diagonals():
    for grid in Grid([".2"]), Grid([".."], moves=4), Grid([[0, 0]]):
        with pytest.raises(ValueError, match="all cost the same"):
            grid.search((0, 0), (1, 0), jumps=True)
        assert grid.find_path((0, 0), (1, 0)).path == [(0, 0), (1, 0)]
    route = Grid(np.full((9, 9), 0.25)).find_path((0, 0), (8, 0))
    assert (route.cost, route.expanded) == (2, 2)


def test_terrain_never_inflates_the_heuristic():
    assert Grid([[1, 2, 1, 1], [1, 1, 1, 1]], moves=4).find_path((0, 0), (3, 0)).cost == 4
    road = Grid([[1, 1, 1, 1, 1], [0.1] * 5], moves=4)
    assert road.find_path((0, 0), (4, 0)).cost == pytest.approx(1.5)


def test_a_diagonal_needs_both_sides_and_costs_what_it_enters():
    assert dict(Grid(["..", ".3"]).neighbours((0, 0)))[1, 1] == 3 * ROOT_2
    assert Grid([".#", ".."]).find_path((0, 0), (1, 1)).cost == 2
    assert Grid([".W", ".."]).find_path((0, 0), (1, 1)).cost == 2
    assert not Grid([".#", "#."]).find_path((0, 0), (1, 1))


def test_a_route_may_stay_on_water_but_not_leave_it():
    lake = Grid([".WWW."])
    assert lake.find_path((1, 0), (3, 0)).cost == 2 and lake.is_water((1, 0))
    assert not lake.find_path((0, 0), (4, 0)) and not lake.find_path((1, 0), (0, 0))


def test_open_ground_is_crossed_without_a_wasted_expansion():
    grid, dice = Grid(["." * 200] * 200), random.Random(0)
    for goal in dice.sample(grid.cells(), 40):
        route = astar(grid, (0, 0), goal)
        assert route.expanded == len(route.path)


def test_a_goal_test_finds_the_nearest():
    assert astar(ROOM, (0, 0), lambda cell: cell[1] == 2).path == [(0, 0), (0, 1), (0, 2)]


def test_every_way_to_write_a_grid_gives_the_same_one():
    table = [[1, None, 3], [1, 1, math.inf]]
    array = np.array([[1, math.inf, 3], [1, 1, math.inf]])
    ways = [".#3\n..#", "\r\n  G@3 \r\n  S1T\r\n", [".O3", "..#"], table, array]
    grids = [Grid(way) for way in (*ways, np.asfortranarray(array), [list(".#3"), [1, 1, "#"]])]
    grids += [pickle.loads(pickle.dumps(grids[0])), copy.deepcopy(grids[0])]
    array[0, 0] = 9
    assert len(set(grids)) == 1 and Grid(table, moves=4) != grids[0] != Grid(array)
    for grid in grids:
        assert repr(grid) == "Grid(3 × 2, 4 open, 8 moves)"
        assert grid.cells() == [(0, 0), (2, 0), (0, 1), (1, 1)]
        assert [grid.cost((x, 0)) for x in range(-1, 4)] == [math.inf, 1, math.inf, 3, math.inf]
        assert grid.neighbours((1, 0)) == grid.neighbours((-1, 0)) == []


def test_painting_makes_a_new_grid():
    before = Grid(["W..", "..."], moves=4)
    after = before.painted({(0, 0): 2, (1, 0): None, (2, 0): "W", (0, 1): "#"})
    assert after == Grid(["2#W", "#.."], moves=4) and before == Grid(["W..", "..."], moves=4)
    assert ROOM.find_path((0, 0), (5, 0))
    assert not ROOM.painted({(2, 0): math.inf}).find_path((0, 0), (5, 0))
    with pytest.raises(AttributeError):
        ROOM.width = 3


def test_cells_may_be_lists_or_numpy_integers():
    route = ROOM.find_path([0, 0], np.array([5, 2], np.uint8))
    assert route == ROOM.find_path((0, 0), (5, 2))
    assert {type(number) for cell in route.path for number in cell} == {int}
    search = Search(ROOM, [0, 0], [1, 0])
    assert search.run().path == search.path_to([1, 0]) == [(0, 0), (1, 0)]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: ROOM.find_path((1, 1), (0, 0)), "The start, (1, 1), is blocked"),
        (lambda: astar(ROOM, (0, 0), (3, 2)), "The goal, (3, 2), is blocked"),
        (lambda: ROOM.find_path((0, 0), (2, 5)), "The goal, (2, 5), is outside the grid"),
        (lambda: ROOM.find_path((-1, 0), (0, 0)), "x runs from 0 to 5 and y from 0 to 2"),
        (lambda: ROOM.find_path((0.5, 0), (0, 0)), "a pair of integers, not (0.5, 0)"),
        (lambda: ROOM.painted({(9, 9): 1}), "(9, 9), is outside"),
        (lambda: ROOM.painted({(1, 2): -1}), "Cell (1, 2) costs -1"),
        (lambda: Grid([[1, 1], [-2, 1]]), "Cell (0, 1) costs -2"),
        (lambda: Grid(np.array([[1, math.nan]])), "Cell (1, 0) costs nan"),
        (lambda: Grid(np.ones((2, 2), bool)), "Cell (0, 0) costs True"),
        (lambda: Grid("..\n.x"), "Cell (1, 1) is 'x'"),
        (lambda: Grid("..\n."), "Row 1 has 1 cell, but row 0 has 2"),
        (lambda: Grid(""), "at least one cell"),
        (lambda: Grid([]), "at least one cell"),
        (lambda: Grid("." * 5_000), "the limit is 4,096"),
        (lambda: Grid(".", moves=6), "moves=8, or moves=4"),
    ],
)
def test_mistakes_say_where(mistake, words):
    with pytest.raises(ValueError) as caught:
        mistake()
    assert words in str(caught.value)


def test_a_flat_list_is_not_a_grid():
    with pytest.raises(TypeError, match="list of rows"):
        Grid([1, 2, 3])


def test_the_distances():
    a, b = (1, 5), (4, 1)
    assert (manhattan(a, b), euclidean(a, b)) == (7, 5)
    assert octile(a, b) == octile(b, a) == pytest.approx(1 + 3 * ROOT_2)
