import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from gameai.learning.engine import Brain, Contestant, variants
from gameai.worlds.duel import BUILDS, KNIGHT, MENU, ORC, THIEF, WIZARD, Item, batch, play
from gameai.worlds.duel.__main__ import main
from gameai.worlds.duel.demonstrations import RIGGED, Demonstration
from gameai.worlds.duel.plain import Duel, act
from gameai.worlds.duel.rules import (
    ARMOUR,
    BOW,
    METRICS,
    SHIELD,
    SWORD,
    WAND,
    Fighter,
    distance,
    measure,
    requirements,
    roll_dice,
)

IDLE = Contestant("idle", (), Brain({}))
RIVALS = [
    *variants(IDLE, RIGGED, 16, seed=1, coins=120),
    *variants(ORC, MENU, 16, seed=2, coins=60),
    *BUILDS[3],
    *[THIEF, WIZARD, IDLE, IDLE._replace(kit=(Item("wall", "armour", 10_000),))],
]


def possible(me, foe):
    return {ability for ability, allowed in requirements(me, foe).items() if allowed}


@pytest.mark.parametrize("n", range(len(RIVALS)))
def test_the_batch_and_the_plain_duel_agree_on_every_duel(n):
    first, second, dice = RIVALS[n], RIVALS[(7 * n + 3) % len(RIVALS)], roll_dice(40, n)
    health, points = batch.fight_all(first, second, dice)
    outcomes = [Duel(first, second, rolls).fight() for rolls in dice]
    assert health.T.tolist() == [list(outcome.health) for outcome in outcomes]
    assert points.T.tolist() == [list(outcome.points) for outcome in outcomes]
    result = play(first, second, 40, n)
    assert result.wins == sum(outcome.health[1] == 0 for outcome in outcomes)
    assert result.losses == sum(outcome.health[0] == 0 for outcome in outcomes)
    assert result.their_points == sum(outcome.points[1] for outcome in outcomes)


def test_those_rivals_use_every_metric():
    cues = [cue for rival in RIVALS for cues in rival.brain.cues.values() for cue in cues]
    assert {re.split(" [<>]", cue)[0] for cue in cues} == set(METRICS)
    assert set(measure(Fighter(ORC), Fighter(ORC))) | {"last effect"} == set(METRICS)


def test_a_long_match_is_the_same_in_pieces(monkeypatch):
    whole = play(ORC, THIEF, 250, 1)
    monkeypatch.setattr(batch, "MOST_AT_ONCE", 100)
    assert play(ORC, THIEF, 250, 1) == whole


def test_neither_side_is_favoured_and_idlers_draw():
    dice = roll_dice(1, 1)[0].tolist()  # the same rolls a turn later, and the other toss
    first = Duel(ORC, THIEF, [[0, 0], *dice[1:]]).fight()
    assert Duel(THIEF, ORC, [[0.9, 0], *dice[:-1]]).fight().points == first.points[::-1]
    assert play(ORC, ORC, 100_000, 1).rate == pytest.approx(0.5, abs=0.006)
    assert play(IDLE, IDLE, 3, 1) == (0, 0, 3, 390, 390)


def test_footwork_stops_at_the_enemy_and_at_the_wall():
    me, foe, gaps = Fighter(ORC), Fighter(THIEF), []
    for _ in range(4):
        act(me, foe, "melee", 0.5)
        gaps.append(distance(me, foe))
    assert gaps == [6, 4, 2, 1] and foe.health == 100
    assert possible(foe, me) == {"change weapon", "heal", "flee"}
    act(foe, me, "flee", 0)
    act(foe, me, "flee", 0)
    assert distance(me, foe) == 5 and possible(foe, me) == {"ranged", "change weapon", "heal"}


@pytest.mark.parametrize(
    ("attack", "luck", "damage"),
    [("melee", 0.999, 26), ("ranged", 0.999, 18), ("ranged", 0, 0), ("spell", 0, 1)],
)
def test_what_armour_and_shields_stop(attack, luck, damage):
    me, foe = (Fighter(IDLE._replace(kit=kit)) for kit in [(SWORD, BOW, WAND), (ARMOUR, SHIELD)])
    me.room = 11
    act(me, foe, attack, luck)
    assert 100 - foe.health == me.effects[attack] == damage


def test_potions_and_mana_run_out():
    me, foe = Fighter(ORC), Fighter(WIZARD)
    for _ in range(3):
        act(foe, me, "spell", 0.2)
    act(me, foe, "heal", 0)
    assert me.health == 100 and possible(foe, me) == {"melee", "flee"}
    assert "heal" not in possible(me, foe)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"brain": Brain({"mele": 10})}, "Did you mean 'melee'"),
        ({"brain": Brain({"heal": 10}, {"heal": {"helth < 5": 10}})}, "Did you mean 'health'"),
        ({"brain": {"melee": 10}}, "needs a Brain"),
        ({"kit": ("dagger",)}, "holds Items"),
    ],
)
def test_a_faulty_contestant_is_refused(change, words):
    with pytest.raises((ValueError, TypeError), match=words):
        play(ORC._replace(**change), KNIGHT, 1, 1)


def test_the_demonstrations_at_a_small_size(tmp_path):
    with ThreadPoolExecutor(1) as executor:
        small = Demonstration(orcs=12, duels=2000, folder=tmp_path, executor=executor)
        report = "\n".join(small.report())
    assert report.count("A ladder for") == 4 and "MISSED" in report
    honest, rigged = report.split("The rigged shop")
    assert "No item is flagged" in honest and re.findall("Flagged: the (.*) wins", rigged) == [
        "doom blade"
    ]
    refusal = CliRunner().invoke(main, ["--orcs", "11", "--out", str(tmp_path)])
    assert refusal.exit_code == 1 and "'orc 12' is missing" in refusal.output
