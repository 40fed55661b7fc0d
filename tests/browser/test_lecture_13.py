"""Lecture 13 in real JupyterLab."""

from jupyter_lab import CHROMIUM, open_lab, spot
from playwright.sync_api import expect
from support import require


def test_the_counter_picker_can_be_outwitted_and_the_orc_tuned(tmp_path):
    require(CHROMIUM, "no Chromium on PATH: install it, or set GAMEAI_CHROMIUM to its path")
    with open_lab(tmp_path) as lab:
        players = lab.run("lectures/13_learning_engine.ipynb")
        game, sliders = players.nth(0), players.nth(3)
        game.locator(".gameai-title").click()
        for turn, key in enumerate("uuuo", 1):
            lab.page.keyboard.press(key)
            expect(game.locator(".gameai-caption")).to_contain_text(f"Turn {turn}.")
        expect(game.locator(".gameai-caption")).to_contain_text("stomp kick, hit for 4")
        expect(game.locator(".gameai-caption")).to_contain_text("It expected sidekick")

        heal = sliders.locator("tr", has_text="health < 50").first
        expect(sliders.locator(".gameai-title")).to_contain_text("wins 30%")
        expect(heal).to_contain_text("23%")
        weight = sliders.locator(".widget-slider", has_text="cue weight")
        track = weight.locator(".noUi-base")
        lab.drag(spot(weight.locator(".noUi-handle")), spot(track, 1.1))
        expect(heal).to_contain_text("(100%)")
        expect(heal).not_to_contain_text("23%")
        expect(sliders.locator(".gameai-title")).not_to_contain_text("wins 30%")
        expect(lab.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(
            0
        )
        assert lab.errors == []
