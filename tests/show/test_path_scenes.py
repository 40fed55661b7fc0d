"""The levels and scenes of lectures 06 to 08."""

import networkx as nx
import pytest

from gameai.geometry import NavMesh, VisibilityGraph, minkowski_sum
from gameai.search import Search, astar
from gameai.show.scenes.geometry.bodies import carry_scene, drag_scene, visibility_scene
from gameai.show.scenes.geometry.planners import funnel_scene, mesh_scene, rrt_scene
from gameai.show.scenes.geometry.sums import merge_scene, overlap_scene
from gameai.show.scenes.grids import playground, race_scene
from gameai.show.scenes.heist import heist_scene
from gameai.worlds.cave import BUDGET, cave, explore_cave
from gameai.worlds.floors import WAREHOUSE, random_pairs, rectangle, square
from gameai.worlds.grids import YARD, Trip, rooms, trip
from gameai.worlds.heist import Heist

WEDGE = [(0, 0), (3, 0), (0, 2)]


@pytest.mark.parametrize("seed", range(10))
def test_a_dungeon_and_a_cave_can_always_be_crossed(seed):
    assert nx.is_strongly_connected(rooms(seed).to_networkx())
    floor = cave(seed)
    assert VisibilityGraph(floor.free()).find_path(floor.start, floor.goal)


def test_a_long_race_takes_strides_and_ends_on_the_true_result():
    journey = Trip(rooms(1, side=12), (1, 1), (71, 47))
    scene, route = race_scene(journey, {"A*": Search}, ""), astar(*journey)
    assert len(scene.steps) <= 401 < route.expanded
    assert scene.result == f"A*: {route.expanded} expanded, cost {route.cost:.1f}"


def test_painting_reruns_the_search_and_never_buries_an_end():
    player = playground(YARD, {"A*": Search}, "")
    for cell in [YARD.start, YARD.goal, (6, 0), (6, 6)]:
        player.scene.panels[0].on_click(cell)
    player._rerun()
    assert not player.error and player.scene.result.endswith("no route")


def test_a_searcher_that_forgets_to_return_is_named():
    assert "Mine must return a Search" in playground(YARD, {"Mine": lambda *_: None}, "").error


def test_the_thief_is_stopped_where_his_path_goes_wrong():
    job = Heist(*trip("S.G", moves=4), [frozenset(), frozenset([(1, 0)])])
    results = {
        "he is seen on tick 1": [(0, 0), (1, 0), (2, 0)],
        "he jumps on tick 1": [(0, 0), (2, 0)],
        "he stops on tick 0": [(0, 0)],
        "he arrives on tick 3": [(0, 0), (0, 0), (1, 0), (2, 0)],
        "no path": None,
    }
    assert [heist_scene(job, path).result for path in results.values()] == list(results)


def test_the_two_pictures_agree_only_if_the_body_is_reflected():
    places = [start for start, _ in random_pairs(WAREHOUSE.free(), 12, seed=1)]

    def quarrels(*grown):
        return sum(
            "BUT" in drag_scene(WAREHOUSE, WEDGE, p, *grown).steps[0].caption for p in places
        )

    assert quarrels() == 0 < quarrels(minkowski_sum)


def test_a_body_gets_stuck_only_on_a_path_planned_without_it():
    crate = square(1)
    for body, result in [(None, "stuck"), (crate, "clear")]:
        path = NavMesh(WAREHOUSE.free(body)).find_path(WAREHOUSE.start, WAREHOUSE.goal).path
        assert carry_scene(WAREHOUSE, [(at, crate) for at in path], "").result.startswith(result)


def test_the_funnel_says_when_it_starts_afresh_and_when_it_sees_the_goal():
    scene = funnel_scene((0, 0), [((2, 1), (2, -1)), ((4, 6), (4, 4))], (5, 7))
    assert [step.caption for step in scene.steps[1:-1]] == [
        "Portal 1: its ends make a new funnel.",
        "Portal 2: it lies beyond the left side, whose end becomes a corner and the new apex.",
        "Portal 2: its ends make a new funnel.",
        "The goal: it can be seen from the apex.",
    ]


def test_corners_can_be_dragged_anywhere():
    crossed, flat = [(0, 0), (2, 2), (2, 0), (0, 2)], [(0, 0), (1, 0), (3, 0)]
    assert merge_scene(crossed, flat).result == "6 edges, area 10"
    assert "overlap" in overlap_scene(rectangle(0, 0, 2, 2), WEDGE, (1, 1)).steps[0].caption


@pytest.mark.parametrize("scene", [visibility_scene, mesh_scene, lambda floor, _: rrt_scene(floor)])
def test_an_end_in_a_wall_gets_a_caption_and_no_error(scene):
    caption = scene(WAREHOUSE._replace(goal=(9.5, 2)), square(1)).steps[-1].caption
    assert caption.startswith("The goal is not in free space")


@pytest.mark.parametrize("scene", [visibility_scene, mesh_scene])
def test_a_closed_gap_is_no_route(scene):
    assert "no route" in scene(WAREHOUSE, square(2.6)).steps[-1].caption


def test_a_planner_cannot_catch_its_way_past_the_budget():
    def stubborn(clear, start, goal, dice):
        while True:
            try:
                clear(start, goal)
            except Exception:
                continue

    probes, path = explore_cave(stubborn, 1)
    assert (len(probes), path) == (BUDGET, None)
