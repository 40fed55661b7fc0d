"""The course in real JupyterLab, as a student meets it."""

import re

import pytest
from jupyter_lab import CHROMIUM, open_lab, spot
from playwright.sync_api import expect
from support import require

IMPORTS = "from gameai.show import *\nfrom ipywidgets import IntSlider\nimport networkx as nx"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    require(CHROMIUM, "no Chromium on PATH: install it, or set GAMEAI_CHROMIUM to its path")
    with open_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    errors, server.errors[:] = list(server.errors), []
    assert errors == []


def caption(player):
    return player.locator(".gameai-caption")


def bold(player):
    return player.locator("text[font-weight='600']")


def test_lab_is_private_and_opens_on_the_first_lecture(lab):
    url, token = lab.server["url"], lab.server["token"]
    assert url.startswith("http://127.0.0.1:") and len(token) >= 32
    stranger = lab.page.context.browser.new_context()
    assert stranger.request.get(f"{url}api/contents").status == 403
    lab.page.goto(f"{url}?token={token}")
    expect(lab.page.get_by_role("heading", name="00 · Start here")).to_be_visible()


def test_lecture_00_plays_by_arrow_keys_and_gives_feedback(lab):
    game = lab.run("lectures/00_start_here.ipynb").first
    game.locator(".gameai-title").click()
    for key in ("ArrowUp", "ArrowUp", "ArrowRight"):
        lab.page.keyboard.press(key)
    expect(caption(game)).to_contain_text("Move 3: right")
    expect(game.locator("tr", has_text=re.compile("^thief"))).to_contain_text("(2, 4)")
    game.get_by_role("button", name="Start again").click()
    expect(game.locator("tr", has_text=re.compile("^thief"))).to_contain_text("(1, 6)")
    expect(lab.page.get_by_text("leaves the gem unguarded")).to_be_visible()


def test_lecture_01_scrubs_plays_and_drags(lab):
    players = lab.run("lectures/01_decision_trees.ipynb")
    tank, soldier = players.nth(0), players.nth(1)
    slider = tank.get_by_role("slider", name="Step")
    lab.drag(spot(slider, 0.01), spot(slider, 0.5))
    expect(caption(tank)).to_contain_text("decision: attack")
    lab.page.keyboard.press("Home")
    lab.page.keyboard.press("ArrowRight")
    expect(tank.locator(".gameai-counter")).to_have_text("1 / 20")
    tank.get_by_role("combobox", name="Speed").select_option("4")
    tank.get_by_role("button", name="Play or pause").click()
    expect(caption(tank)).to_contain_text("decision: flee")

    expect(bold(soldier).filter(has_text="move")).to_have_count(1)
    behind = spot(soldier.get_by_role("img", name="The field"), 0.5, 0.75)
    lab.drag(spot(soldier.locator("[data-handle]")), behind)
    expect(caption(soldier)).to_have_text("visible? no → audible? yes → creep")
    expect(bold(soldier)).to_have_text(["visible?", "audible?", "creep", "no", "yes"])


def test_lecture_02_steps_prunes_and_trains(lab):
    players = lab.run("lectures/02_entropy_and_id3.ipynb")
    id3, noise, pet = players.nth(1), players.nth(3), players.nth(4)
    id3.get_by_role("button", name="Step forward").click()
    expect(id3.locator("tr", has_text="▸")).to_have_text("▸ Ammo0.420")
    id3.get_by_role("button", name="Step back").click()
    expect(id3.locator("tr", has_text="▸")).to_have_count(0)

    slider = noise.locator(".noUi-target")
    lab.drag(spot(noise.locator(".noUi-handle")), spot(slider, 0))
    expect(caption(noise)).to_contain_text("100% on held-out rows")

    pet.locator(".gameai-title").click()
    lab.page.keyboard.press("s")
    expect(caption(pet)).to_contain_text("You scolded it")
    pet.get_by_role("button", name="Reward", exact=True).click()
    expect(pet.locator("tbody tr")).to_have_count(2)


def test_lecture_03_fires_events_and_moves_the_intruder(lab):
    players = lab.run("lectures/03_state_machines.ipynb")
    events, game = players.nth(1), players.nth(4)
    events.get_by_role("button", name="small enemy").click()
    expect(caption(events)).to_have_text("On Guard → Fight: small enemy.")
    expect(bold(events).filter(has_text="Fight")).to_have_count(1)
    lab.page.mouse.click(*spot(game.get_by_role("img", name="The castle"), 10.5 / 19, 0.25))
    expect(caption(game)).to_contain_text("On Guard → Fight: enemy is small")
    lab.page.keyboard.press("ArrowRight")
    expect(caption(game)).to_contain_text("Tick 2")


def test_lecture_04_changes_the_kind_of_history(lab):
    duel = lab.run("lectures/04_hierarchical_state_machines.ipynb").nth(2)
    duel.locator(".widget-dropdown select").select_option("deep")
    expect(duel.locator("text", has_text="(H*)")).to_have_count(1)
    duel.get_by_role("slider", name="Step").press("End")
    expect(caption(duel)).to_contain_text("Stunned → Strike")


def test_lecture_05_makes_the_dog_remember(lab):
    dog = lab.run("lectures/05_behaviour_trees.ipynb").nth(3)
    expect(dog.locator("text", has_text="remembering")).to_have_count(1)
    dog.get_by_label("the root remembers").check()
    expect(dog.locator("text", has_text="remembering")).to_have_count(2)
    dog.get_by_role("button", name="Make a noise").click()
    expect(caption(dog)).to_contain_text("Action: patrol")
    expect(caption(dog)).to_contain_text("He hears a noise")


def test_lecture_06_paints_walls_and_drags_the_goal(lab):
    yard = lab.run("lectures/06_a_star.ipynb").first
    grid = yard.get_by_role("img", name="Breadth-first")
    expect(caption(yard)).to_contain_text("cost 13.0")
    lab.drag(spot(grid, 6.5 / 11, 0.5 / 7), spot(grid, 6.5 / 11, 6.5 / 7))
    expect(caption(yard)).to_contain_text("no route")
    lab.drag(spot(yard.locator("[data-handle]").last), spot(grid, 4.5 / 11, 3.5 / 7))
    expect(caption(yard)).to_contain_text("cost 2.0")


def test_lecture_07_drags_a_body_and_a_corner_and_closes_a_gap(lab):
    players = lab.run("lectures/07_minkowski_sums.ipynb")
    body, merge, gap = players.nth(1), players.nth(2), players.nth(4)
    world = body.get_by_role("img", name="The world")
    lab.drag(spot(body.locator("[data-handle]").first), spot(world, 2.5 / 20, 0.6))
    expect(caption(body)).to_contain_text("hits an obstacle, and its point is inside")
    shape = merge.get_by_role("img", name="B", exact=True)
    lab.drag(spot(merge.locator("[data-handle]").last), spot(shape, 0.5, 0.6))
    expect(merge.locator("tbody tr")).to_have_count(6)
    lab.drag(spot(gap.locator(".noUi-handle")), spot(gap.locator(".noUi-target"), 1))
    expect(caption(gap)).to_contain_text("There is no route")


def test_lecture_08_steps_the_funnel_and_biases_the_tree(lab):
    players = lab.run("lectures/08_navmeshes_and_rrt.ipynb")
    funnel, tree = players.nth(0), players.nth(2)
    for _ in range(2):
        funnel.get_by_role("button", name="Step forward").click()
    expect(caption(funnel)).to_contain_text("Portal 2: the left side moves in")
    lab.drag(
        spot(tree.locator(".noUi-handle").nth(1)), spot(tree.locator(".noUi-target").nth(1), 1)
    )
    expect(caption(tree)).to_have_text("It gives up after 2,000 tries.")


def test_lecture_09_changes_the_strategy_and_replays_the_village(lab):
    players = lab.run("lectures/09_rule_systems.ipynb")
    healer, village = players.nth(1), players.nth(3)
    healer.locator(".widget-dropdown select").select_option("priority")
    expect(caption(healer)).to_contain_text("The winner is flee")
    expect(village.locator("tr", has_text="Train villagers")).to_contain_text("fired")
    village.get_by_role("button", name="Step forward").click()
    expect(village.locator("tr", has_text="Train villagers")).to_contain_text("is busy")


def test_lecture_10_changes_the_method_and_plays_a_hero_by_keys(lab):
    players = lab.run("lectures/10_fuzzy_state_machines.ipynb")
    rider, game = players.nth(2), players.nth(3)
    rider.locator(".widget-dropdown select").select_option("mean of maximum")
    expect(caption(rider)).to_contain_text("steer = -40.0")
    game.locator(".gameai-title").click()
    lab.page.keyboard.press("f")
    expect(caption(game)).to_contain_text("Tick 6. you: 100% health, farm")


def test_an_error_in_the_students_code_appears_in_the_player(lab):
    code = """
from gameai.show.scenes.soldier import soldier_scene
def brain(seen):
    return "<b>hold</b>" if seen["enemy"][0] > 0 else "wait"
Player(lambda enemy: soldier_scene(brain, enemy), enemy=(5, 5))"""
    player = lab.run_code(IMPORTS, code).first
    expect(caption(player)).to_have_text("<b>hold</b>")
    field, handle = player.get_by_role("img"), player.locator("[data-handle]")
    lab.drag(spot(handle), spot(field, 0.95, 0.95))
    expect(player.get_by_role("alert")).to_contain_text("TypeError")
    expect(player.get_by_role("alert")).to_contain_text('seen["enemy"][0]')
    lab.drag(spot(handle), spot(field, 0.4, 0.6))
    expect(caption(player)).to_have_text("wait")
    expect(player.get_by_role("alert")).to_be_hidden()


def test_grids_are_painted_corners_dragged_and_nodes_clicked(lab):
    code = """
walls, clicked = set(), []
def draw(corners):
    grid = Grid(10, 10, "grid", 200, lambda cell: walls.symmetric_difference_update([cell]))
    board = Board((0, 0, 10, 10), "board", 200)
    board.add(Polygon(corners), *(Handle("corners", c, index=n) for n, c in enumerate(corners)))
    diagram = Diagram(nx.DiGraph([("a", "b")]), "diagram", on_click=clicked.append)
    scene = Scene("All sorts", grid, board, diagram, opens_at=-1)
    scene.step("before")
    grid.paint(walls, Style("red", fill=1))
    scene.step(f"{sorted(walls)} {[round(x) for x, y in corners]} {clicked}")
    return scene
Player(draw, corners=[(1, 1), (9, 1), (5, 8)])"""
    player = lab.run_code(IMPORTS, code).first
    grid, board = (player.get_by_role("img", name=name) for name in ("grid", "board"))
    lab.drag(spot(grid, 0.15, 0.25), spot(grid, 0.35, 0.25))
    expect(caption(player)).to_contain_text("(3, 2)")
    lab.drag(spot(player.locator("[data-handle]").last), spot(board, 0.2, 0.2))
    expect(caption(player)).to_contain_text("[1, 9, 2]")
    lab.page.mouse.click(*spot(player.locator("text", has_text="b")))
    expect(caption(player)).to_have_text("[(1, 2), (2, 2), (3, 2)] [1, 9, 2] ['b']")
    pixel = "canvas => [...canvas.getContext('2d').getImageData(2, 2, 1, 1).data]"
    assert player.locator("canvas").evaluate(pixel) == [0xDD, 0x45, 0x45, 255]
    player.get_by_role("button", name="Step back").click()
    assert player.locator("canvas").evaluate(pixel) == [0, 0, 0, 0]
