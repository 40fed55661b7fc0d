"""Scripted fighters: some to spar with, and some whose strategies we know, to test a learner on."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from gameai.conditions import AtLeast, Below, Equals, Not
from gameai.learning import CounterPicker, Entry, NaiveBayes
from gameai.learning.cloning import state_for
from gameai.machines import Do, Machine, State, Transition
from gameai.worlds.fighter.bout import MOVES, fight

_MIXTURE = {
    "sidekick": 3,
    "stomp kick": 3,
    "left hook": 2,
    "haymaker": 1,
    "block": 3,
    "low block": 1,
}
_MIXTURE |= {"knee": 2, "uppercut": 2, "right hook": 2}
SPARRING_PARTNER = Machine(
    [State("Mix it up", tick=Do(_MIXTURE)), State("Chase", tick=Do("forward lunge"))],
    [
        Transition("Mix it up", "Chase", when=AtLeast("distance", 8)),
        Transition("Chase", "Mix it up", when=Below("distance", 8)),
    ],
)

COUNTERS = {name: move.evasion or move.block for name, move in MOVES.items() if move.block} | {
    "haymaker": "back lunge",  # nothing stops it, so be out of reach of the next one
    "block": "stomp kick",
    "low block": "sidekick",
    "evade back": "sidekick",
    "evade left": "sidekick",
    "evade right": "sidekick",
    "back lunge": "forward lunge",
    "forward lunge": "uppercut",
}
COUNTER_PICKER = CounterPicker(COUNTERS, default={"cross": 1, "left hook": 1, "short cross": 1})


def _tactic(name: str) -> str:
    """The designer's label for a move on its own."""
    if MOVES[name].damage:
        return "Outer" if MOVES[name].near else "Inner"
    return "Inner" if name == "forward lunge" else "Defend"


CLASSIFIER = NaiveBayes([(name, _tactic(name)) for name in MOVES] * 3)

# Every scripted player draws on these. The moves are those of the paper; the weights are our own.
HABITS = {
    "Outer": {"jab + jab + cross": 6, "jab": 2, "cross + cross": 1, "jab + jab": 1},
    "Defend": {"block": 6, "block + block": 2, "evade back": 1, "back lunge": 1},
    "Inner": {
        "uppercut": 6,
        "left body shot + left body shot": 2,
        "right body shot": 1,
        "uppercut + uppercut": 1,
    },
}


def _by_health(tactics: list[str], thresholds: list[int]) -> Machine:
    states: list[State] = []
    for tactic in tactics:
        states.append(state_for(tactic, HABITS, earlier=states))
    steps = zip(pairwise(states), thresholds, strict=True)
    return Machine(
        states, [Transition(a.name, b.name, when=Below("health", n)) for (a, b), n in steps]
    )


def _to_and_fro(first: str, second: str, there: Any, back: Any) -> Machine:
    ways = [Transition(first, second, when=there), Transition(second, first, when=back)]
    return Machine([state_for(first, HABITS), state_for(second, HABITS)], ways)


_COVERED = Equals("enemy_move", "block")
SCRIPTS = {
    "Table III": _by_health(["Outer", "Defend", "Inner"], [70, 50]),
    "Table V": _by_health(["Inner", "Outer", "Defend", "Inner"], [65, 35, 15]),
    "Table VI": _by_health(["Defend", "Outer"], [50]),
    "Pacer": _to_and_fro("Inner", "Defend", Below("stamina", 60), AtLeast("stamina", 90)),
    "Ranger": _to_and_fro("Outer", "Inner", Below("distance", 4.1), AtLeast("distance", 4.1)),
    "Poacher": _to_and_fro("Outer", "Inner", _COVERED, Not(_COVERED)),
}


def clumsy(player: Machine, slips: float) -> Machine:
    """A scripted player who, at this share of its decisions, makes any one move at random."""
    if not 0 <= slips <= 1:
        raise ValueError(f"slips is a share from 0 to 1, such as 0.1, not {slips}.")

    def fumbled(state: State) -> State:
        match state.tick:
            case [Do(dict(meant))]:
                mix = dict.fromkeys(MOVES, slips / len(MOVES))
                for combination, weight in meant.items():
                    share = (1 - slips) * weight / sum(meant.values())
                    mix[combination] = mix.get(combination, 0) + share
                return State(state.name, enter=state.enter, tick=Do(mix))
        raise ValueError(f"{state.name!r} needs a repertoire, as in tick=Do({{'jab': 1}}).")

    return Machine(map(fumbled, player.states), player.transitions)


def spar(player: Any, seeds: Iterable[int]) -> list[list[Entry]]:
    """The player's log of a bout with the sparring partner, for each seed."""
    return [fight(player, SPARRING_PARTNER, seed).logs[0] for seed in seeds]
