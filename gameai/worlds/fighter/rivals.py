"""Rivals for sheet 12, each with three routines of its own, and their logs from training."""

from random import Random

from gameai.conditions import Below
from gameai.learning import Entry
from gameai.machines import Do, Machine, State, Transition
from gameai.worlds.fighter.bout import Bout, Corner
from gameai.worlds.fighter.players import SPARRING_PARTNER

SLOTS = [  # a routine has one move from each of these, in any order
    ["sidekick"],
    ["stomp kick"],
    ["left hook", "right hook"],
    ["cross", "roundhouse", "front kick"],
    ["block", "low block"],
]


def rival(seed: int) -> Machine:
    """It repeats one routine of five moves, and changes it at two thresholds of health."""
    dice = Random(seed)

    def routine() -> str:
        return " + ".join(dice.choice(slot) for slot in dice.sample(SLOTS, len(SLOTS)))

    return Machine(
        [State(name, tick=Do(routine())) for name in ("Fresh", "Hurt", "Desperate")],
        [
            Transition("Fresh", "Hurt", when=Below("health", dice.randint(60, 75))),
            Transition("Hurt", "Desperate", when=Below("health", dice.randint(30, 45))),
        ],
    )


def training_logs(player: Machine, bouts: int = 3) -> list[list[Entry]]:
    """Logs that run all the way down to no health, since this sparring partner cannot be hurt."""
    logs = []
    for seed in range(bouts):
        bout = Bout(turns=1_000)
        brains = player.start(), SPARRING_PARTNER.start()
        corners = [Corner(brain, bout, side, seed) for side, brain in enumerate(brains)]
        while not bout.over:
            bout.step(*(corner.next_move() for corner in corners))
            bout.fighters[1].health = 100
        logs.append(bout.logs[0])
    return logs
