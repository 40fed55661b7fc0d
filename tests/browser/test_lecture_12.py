"""Lecture 12 in real JupyterLab: play a bout, and then fight the clone that it gives."""

from jupyter_lab import CHROMIUM, open_lab
from playwright.sync_api import expect
from support import require


def test_a_bout_played_by_keys_and_buttons_becomes_a_clone(tmp_path):
    require(CHROMIUM, "no Chromium on PATH: install it, or set GAMEAI_CHROMIUM to its path")
    with open_lab(tmp_path) as lab:
        players = lab.run("lectures/12_mimicking_a_player.ipynb")
        expect(players.filter(has_text="You have not played yet")).to_have_count(1)
        game = players.filter(has_text="You against Partner")
        caption = game.locator(".gameai-caption")
        game.locator(".gameai-title").click()
        for turn in range(1, 4):
            lab.page.keyboard.press("i")
            expect(caption).to_contain_text(f"Turn {turn}. You: roundhouse")
        game.get_by_role("button", name="roundhouse").click()
        expect(caption).to_contain_text("Turn 4. You: roundhouse")

        players.filter(has_text="You against Script's clone").get_by_role(
            "button", name="Start again"
        ).click()
        rematch = players.filter(has_text="You against Your clone")
        rematch.get_by_role("button", name="low block").click()
        expect(rematch.locator(".gameai-caption")).to_contain_text(
            "Your clone: roundhouse, hit for 2"
        )
        assert lab.errors == []
