"""The check for any exercise in which a hero must win a share of some matches in the MOBA."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gameai.course.exercise import Case, Fault
from gameai.worlds import recorded, wake
from gameai.worlds.moba import Match, opponents, play_match

Series = tuple[str, Sequence[int]]  # an opponent's name, and the seeds


def series(opponent: str, seeds: Iterable[int], wins: int) -> Case:
    """The hero changes sides every four seeds, so that it plays each class from each side."""
    seeds = list(seeds)
    return Case((opponent, seeds), wins, f"{len(seeds)} matches against the {opponent}")


def side_for(seed: int) -> int:
    return seed // 4 % 2


def _play(brains: Iterable[Any], given: Series) -> Iterator[Match]:
    name, seeds = given
    for brain, seed in zip(brains, seeds, strict=True):
        left, right = [brain, getattr(opponents, name)][:: -1 if side_for(seed) else 1]
        yield play_match(left, right, seed)


def run_series(hero: Any, given: Series) -> list[list[str]]:
    """The hero's actions in each match."""
    if hero is ...:
        raise NotImplementedError
    matches = _play((wake(hero, seed, side_for(seed)) for seed in given[1]), given)
    return [match.actions[side_for(match.seed)] for match in matches]


def judge_series(case: Case, got: Sequence[Sequence[str]]) -> Fault | None:
    matches = list(_play(map(recorded, got), case.given))
    lost = [match for match in matches if match.winner != side_for(match.seed)]
    if (wins := len(matches) - len(lost)) >= case.expected:
        return None

    def replay() -> object:
        from gameai.show import Player
        from gameai.show.scenes.moba import replay_scene

        names = ["your hero", case.given[0]][:: -1 if side_for(lost[0].seed) else 1]
        return Player(replay_scene(lost[0], names))

    seeds = ", ".join(str(match.seed) for match in lost)
    report = f"{wins} wins. It did not win matches {seeds}"
    return Fault(_diagnosis(lost), f"at least {case.expected} wins", report, replay)


def _diagnosis(lost: Sequence[Match]) -> str:
    """What stands out in the matches that were lost."""
    totals = Counter[str]()
    for match in lost:
        mine, theirs = match.stats(side := side_for(match.seed)), match.stats(1 - side)
        totals.update(deaths=mine.deaths - theirs.deaths, levels=theirs.level - mine.level)
        totals.update(match.actions[side])
    if not totals["farm"] + totals["push"] + totals["attack"]:
        return "It never goes out to fight."
    if totals["deaths"] > 2 * len(lost):
        return "It dies far more often than its opponent. Watch what it is doing just before."
    if not totals["push"]:
        return "It never pushes, so it leaves the towers to its creeps."
    if totals["levels"] > len(lost):
        return "It falls behind in levels. Is it spending too long away from anything to fight?"
    return "It does not win often enough. See in the replay where the opponent gains on it."
