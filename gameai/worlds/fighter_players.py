"""Scripted fighters: some to spar with, and some whose strategies we know, to test a learner on."""

from gameai.conditions import AtLeast, Below
from gameai.learning import CounterPicker
from gameai.machines import Do, Machine, State, Transition
from gameai.worlds.fighter import MOVES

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
