from random import Random

import pytest

from gameai.trees import Leaf
from gameai.worlds import bridge, marine, recorded, soldier, vault
from gameai.worlds.pet import Pet


@pytest.mark.parametrize(
    ("enemy", "visible", "audible"),
    [
        ((0, 20), True, False),
        ((0, -5), False, True),
        ((-6, 9), False, True),
        ((-4, 5), True, True),
        ((0, 23), False, False),
    ],
)
def test_the_soldiers_senses(enemy, visible, audible):
    seen = soldier.sense(enemy)
    assert (seen["visible"], seen["audible"]) == (visible, audible)
    assert seen["enemy"] == (enemy if visible or audible else None)


def test_the_marine_stops_at_a_door():
    assert marine.pace(Leaf("left"), 120, seed=0)[99:102] == [-4.95, -5, -5]


def test_noise_changes_its_share_of_decisions_and_nothing_else():
    clean, noisy = (marine.battle_log(2000, noise, seed=1) for noise in (0, 0.2))
    assert all(clean.column(name) == noisy.column(name) for name in clean.attributes)
    changed = sum(a != b for a, b in zip(clean.decisions, noisy.decisions, strict=True))
    assert changed == pytest.approx(400, abs=50)


def test_the_pet_learns_what_its_owner_wants():
    pet, mistakes = Pet(seed=1), []
    for _ in range(150):
        wanted = "eat" if pet.situation["thing"] == "grain" else "leave"
        mistakes.append(pet.choice != wanted)
        pet.scold() if mistakes[-1] else pet.reward()
    assert any(mistakes[:20]) and not any(mistakes[-50:])


def test_a_theft_that_the_search_finds_really_works():
    def patrol(senses):
        return senses["thief" if senses["sees_thief"] else "post"]

    state = vault.Vault()
    for move in vault.quickest_theft(patrol):
        assert not state.outcome
        state = state.after(move, patrol)
    assert state.outcome == "escaped"
    assert vault.quickest_theft(lambda senses: senses["gem"]) is None


@pytest.mark.parametrize("seed", range(10))
def test_a_raid_replays_from_its_actions(seed):
    dice = Random(seed)
    played = bridge.raid(lambda seen: dice.choice(bridge.ACTIONS), seed)
    assert bridge.raid(recorded([turn.action for turn in played.turns]), seed) == played
    assert played.outcome != "won"


def test_an_unknown_action_is_named():
    with pytest.raises(ValueError, match="Did you mean 'make arrow'"):
        bridge.raid(lambda seen: "make_arrow", seed=1)
