"""The check for any exercise in which a brain must get the guard through a night."""

from collections.abc import Callable, Iterator
from typing import Any

from gameai import behaviour, machines
from gameai.conditions import calls_a_function
from gameai.course.exercise import Case, Exercise, Fault, by_parts
from gameai.worlds.bridge import recorded
from gameai.worlds.guard import Rules, Watch, keep_watch

PUBLIC_NIGHTS = range(1, 21)
OUTCOMES = {
    "fell": "He fell. See in the replay what he was doing while he was being hit.",
    "starved": "He starved. See in the replay what kept him from his food.",
    "raised a false alarm": "A false alarm: he rang for no big intruder, or he rang twice.",
    "smashed an unlocked door": "He smashed a door that was only shut. Try the handle first.",
    "tended a lamp out of turn": "He tended a lamp out of turn, so he has lost his place.",
}


def night_exercise(
    *,
    kind: type[machines.Machine | behaviour.Node],
    rules: Rules,
    most: int,
    **details: Any,
) -> Exercise:
    """A brain of this kind, built of ready-made parts, with at `most` so many transitions or nodes.

    Each night that succeeds earns an equal share of the marks.
    """
    what, unit = ("Machine", "transitions") if kind is machines.Machine else ("tree", "nodes")

    def run(brain: Any, seed: int) -> tuple[bool, int, list[str]]:
        if brain is ...:
            raise NotImplementedError
        if not isinstance(brain, kind):
            raise TypeError(f"This needs a {what}, but has {type(brain).__name__}.")
        size = brain.size if isinstance(brain, behaviour.Node) else len(brain.transitions)
        plain = not any(_own_code(brain))
        return plain, size, keep_watch(brain, seed, rules).actions if plain else []

    def judge(case: Case, got: Any) -> Fault | None:
        plain, size, actions = got
        if not plain:
            return Fault("Use only ready-made conditions and `Do`, and no functions of your own.")
        if size > most:
            return Fault(f"Use at most {most} {unit}.", got=f"{size} {unit}")
        watch = keep_watch(recorded(actions), case.given, rules)
        if watch.outcome == "succeeded":
            return None
        mistake = OUTCOMES.get(watch.outcome) or _why_so_slow(watch)
        return Fault(mistake, "he succeeds", watch.summary, _replay(actions, case.given, rules))

    cases = [Case(seed, about=f"night {seed}") for seed in PUBLIC_NIGHTS]
    return Exercise(run=run, judge=judge, credit=by_parts, cases=cases, **details)


def _own_code(brain: machines.Machine | behaviour.Node) -> Iterator[bool]:
    """For each part of the brain, whether it is anything but a ready-made test or a `Do`."""
    if isinstance(brain, machines.Machine):
        states = [path[-1] for path in brain.paths.values()]
        actions = [action for s in states for action in (*s.enter, *s.tick, *s.exit)]
        actions += [*brain.setup, *(action for move in brain.transitions for action in move.do)]
        yield from (type(action) is not machines.Do for action in actions)
        tests = [move.when for move in brain.transitions]
    else:
        nodes = [node for _, node in brain.walk()]
        yield from (isinstance(node, behaviour.Action) for node in nodes)
        yield from (not type(node).__module__.startswith("gameai.") for node in nodes)
        tests = [vars(node).get(name) for node in nodes for name in ("test", "until")]
    yield from (calls_a_function(test) for test in tests if test is not None)


def _why_so_slow(watch: Watch) -> str:
    stuck = len(set(watch.actions[-100:])) == 1
    if watch.intruder and watch.intruder.size == "big" and "ring bell" not in watch.actions[-100:]:
        return "Time ran out with a big intruder still in the yard. Only the bell sees one off."
    if stuck and watch.actions[-1] != "patrol":
        return "Time ran out with him stuck at one job. What should have ended it?"
    if watch.lamps < watch.rules.lamps:
        return "Time ran out with lamps still to tend. See in the replay where the night went."
    return "Time ran out before he had seen off enough intruders."


def _replay(actions: list[str], seed: int, rules: Rules) -> Callable[[], object]:
    def picture() -> object:
        from gameai.show import Player
        from gameai.show.scenes.guard import watch_scene

        scene = watch_scene(recorded(actions), seed, rules)
        scene.opens_at = -1
        return Player(scene)

    return picture
