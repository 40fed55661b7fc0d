"""The village: its economy, its record, and replaying it."""

import json
from random import Random

import pytest

from gameai.rules.scripts import ScriptError
from gameai.worlds.village import tables
from gameai.worlds.village.economy import Village
from gameai.worlds.village.playing import SHARES, VERBS, play_village, replay_village

GROW = "(defrule (can-train villager) => (train villager))"
HOUSES = "(defrule (housing-headroom < 2) (can-build house) => (build house))"


def shares(**percentages):
    actions = [
        f"(set-strategic-number sn-{r}-gatherer-percentage {n})" for r, n in percentages.items()
    ]
    return f"(defrule (true) => {' '.join(actions)})"


def one(building, when="(true)"):
    return f"(defrule {when} (building-type-count-total {building} < 1) => (build {building}))"


def rich(*owned):
    village = Village(0)
    village.stock = dict.fromkeys(tables.RESOURCES, 5000)
    village.have.update(owned)
    return village


def wait(village, seconds):
    return [sentence for _ in range(seconds // 5) for sentence in village.step()]


def news(record):
    return " ".join(sentence for entry in record.passes for sentence in entry.news)


def test_a_seed_settles_the_game_and_seeds_differ():
    assert play_village(GROW + HOUSES, 1, 5) == play_village(GROW + HOUSES, 1, 5)
    assert len({str(play_village("", seed, 5).passes[-1]) for seed in range(20)}) == 20


def test_training_takes_time_and_stops_at_the_cap():
    watch = "(defrule (unit-type-count villager == 3) (unit-type-count-total villager == 4) =>)"
    passes = play_village(GROW + watch, 0, 2).passes
    assert [p.time for p in passes if 1 in p.fired] == [0, 5, 10, 15, 20]
    assert [p.time for p in passes if not p.centre_idle] == list(range(0, 50, 5))
    assert passes[1].outcomes[0].why == "the town-center is busy"
    assert (passes[-1].population, passes[-1].outcomes[0].why) == (5, "there is housing for only 5")


def test_a_naive_house_rule_builds_too_many_and_builders_do_not_gather():
    passes = play_village(GROW + HOUSES, 0, 1.5).passes
    assert passes[-1].buildings["house"] >= 3
    assert any(p.builders == 4 and not any(p.gatherers.values()) for p in passes)


def test_an_action_that_cannot_be_done_changes_nothing_and_says_why():
    record = play_village(GROW.replace("train villager))", "build farm))"), 0, 1)
    (order,) = record.passes[0].orders
    assert (str(order), order.rule) == ("(build farm) did nothing: it needs a mill", 0)
    assert record.passes[-1].stock == play_village("", 0, 1).passes[-1].stock
    assert not any(record.commands)
    village = rich("barracks")
    village.stock["gold"] = 19.9
    assert village.begin("militiaman") == "it costs 20 gold, and there is 19"
    assert village.stock["food"] == 5000


def test_an_age_needs_two_different_buildings_and_occupies_the_centre():
    village = rich("mill", "mill", "house")
    assert "two of" in village.begin("feudal-age") and "feudal-age" in village.begin("market")
    village.have["barracks"] += 1
    assert village.begin("feudal-age") == "" and "busy" in village.begin("villager")
    wait(village, 130)
    assert "already" in village.begin("feudal-age") and "two of" in village.begin("castle-age")
    village.have.update(["market", "blacksmith"])
    village.begin("castle-age")
    wait(village, 200)
    assert village.ages == {"dark-age": 0, "feudal-age": 130, "castle-age": 290}


def test_villagers_follow_the_shares_but_wait_for_the_scout():
    passes = play_village(
        shares(food=2, gold=1, stone=-5) + "(defrule (resource-found gold) =>)"
    ).passes
    found = next(n for n, p in enumerate(passes) if 1 in p.fired)
    assert (passes[found - 1].gatherers["gold"], passes[found - 1].idle) == (0, 1)
    assert passes[found].gatherers == {"food": 2, "wood": 0, "gold": 1, "stone": 0}


@pytest.mark.parametrize("seed", range(5))
def test_a_camp_helps_only_if_it_is_begun_after_the_scout_finds_the_place(seed):
    early, timely = (
        play_village(shares(wood=100) + one("lumber-camp", when), seed, 15)
        for when in ("(true)", "(resource-found wood)")
    )
    assert "shortens no walk" in news(early) and "beside the forest" in news(timely)
    assert timely.passes[-1].stock["wood"] > 1.2 * early.passes[-1].stock["wood"]


def test_wild_food_runs_out_and_so_does_a_farm():
    farm = "(defrule (sheep-and-forage-too-far) (can-build farm) => (build farm) (disable-self))"
    record = play_village(shares(food=100) + one("mill") + farm + GROW, 0, 70)
    first, last = record.passes[0], record.passes[-1]
    assert "A farm is used up." in news(record) and last.buildings["farm"] == 0
    wild = sum(s.left for s in tables.draw_map(0).sources if s.resource == "food")
    spent = 50 * sum(words == ["train", "villager"] for p in record.commands[1:] for words in p)
    assert last.stock["food"] == pytest.approx(first.stock["food"] + wild + 175 - spent, abs=1)
    assert last.idle == last.population


def test_technologies_do_their_work():
    plain, better = rich(), rich("ri-wheel-barrow", "ri-double-bit-axe")
    wait(plain, 10), wait(better, 10)
    gains = [(better.stock[r] - 5000) / (plain.stock[r] - 5000) for r in ("food", "wood")]
    assert gains == pytest.approx([1.1, 1.1 * 1.2])
    for owned, survivors in (([], 2), (["ri-loom"], 3), (["militiaman"], 3)):
        wait(village := rich(*owned), 600)
        assert village.have["villager"] == survivors


def test_the_game_can_stop_at_an_age():
    text = one("mill") + one("lumber-camp") + "(defrule (true) => (research feudal-age))"
    record = play_village(text + "(defrule (current-age >= feudal-age) =>)", 0, 40, "feudal-age")
    assert [p.time for p in record.passes if 3 in p.fired] == [record.ages["feudal-age"]]
    assert record.summary.startswith("feudal-age at ")
    assert replay_village(record.commands, 0, 40, "feudal-age").summary == record.summary


def random_script(dice):
    actions = [f"({verb} {name})" for verb, kind in VERBS.items() for name in kind.names]
    rules = [f"(defrule (game-time > {dice.randrange(1500)}) => {a})" for a in actions]
    rules += [
        f"(defrule (game-time == {dice.randrange(0, 900, 5)}) => (set-strategic-number {name} 25))"
        for name in SHARES
    ]
    return "".join(dice.sample(rules, len(rules))) + GROW + HOUSES


@pytest.mark.parametrize("seed", range(8))
def test_any_game_keeps_its_books_and_replays_from_json(seed):
    record = play_village(random_script(Random(seed)), seed)
    again = replay_village(json.loads(json.dumps(record.commands)), seed)
    assert len(record.passes) == 301 and again.commands == record.commands
    for entry, replayed in zip(record.passes, again.passes, strict=True):
        assert entry._replace(orders=(), outcomes=()) == replayed._replace(orders=())
        assert min(*entry.stock.values(), entry.idle, entry.cap - entry.population) >= 0
        assert (
            sum(entry.gatherers.values()) + entry.builders + entry.idle == entry.units["villager"]
        )


def test_a_replay_gets_nothing_for_free():
    record = replay_village([[["research", "castle-age"], *[["train", "villager"]] * 50]], 0, 3)
    assert record.summary == "still in the dark-age; 4 villagers at 3:00"


@pytest.mark.parametrize(
    "commands",
    [
        *(None, "train", {}, [None], [["train", "villager"]], [[]] * 2000),
        [[["train", "villager"]] * 201],
        *([[words]] for words in ([], ["train"], ["train", "house"], ["cheat", "food"], [[], []])),
        *([[["set-strategic-number", "sn-food-gatherer-percentage", n]]] for n in ("1", 0.5, True)),
    ],
)
def test_malformed_commands_are_refused(commands):
    with pytest.raises(ValueError, match=r"command|passes"):
        replay_village(commands)


def test_mistakes_are_named_before_the_game_starts():
    with pytest.raises(ScriptError, match=r"(?s)'villager'\?.*'ri-loom'\?.*'town-center'\?"):
        play_village("(defrule (false) => (train vilager) (research loom) (build town-centre))")
    with pytest.raises(ValueError, match="Did you mean 'feudal-age'"):
        play_village("", until_age="feudal")
    with pytest.raises(ValueError, match="0 to 120 minutes"):
        play_village("", minutes=float("nan"))
    with pytest.raises(TypeError, match="A script is text"):
        play_village(...)
