"""What the checks of several sheets have in common."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gameai.course.exercise import Case, Exercise, Fault, Trial, brief, by_parts


def by_hand(*, parts: Iterable[Any], **details: Any) -> Exercise:
    """An exercise whose answer is a dict of results worked by hand, for an equal share each.

    Each of the `parts` is a key of that dict, or a `Case` that is given one.
    """
    cases = [part if isinstance(part, Case) else Case(part, about=repr(part)) for part in parts]
    return Exercise(run=lambda answer, part: answer[part], cases=cases, credit=by_parts, **details)


def within(tolerance: float) -> Callable[[Case, Any], Fault | None]:
    """A judge of a number worked by hand. Unlike `compare`, it never gives the answer away."""

    def judge(case: Case, got: Any) -> Fault | None:
        if not isinstance(got, int | float):
            return Fault("Give a number.", got=brief(got))
        if abs(got - case.expected) < tolerance:
            return None
        slips = (slip for slip, value in case.slips.items() if abs(got - value) < tolerance)
        return Fault(next(slips, case.point or "The result is wrong."), got=brief(got))

    return judge


def letters(written: Iterable[str]) -> str:
    """`"a, b"` and `["A", "B"]` are both `"AB"`."""
    return "".join(filter(str.isalpha, "".join(written))).upper()


def one_point(rule: str) -> str:
    """A case's `point`, where that states the rule under test and not a mistake."""
    return f"This case tests one thing. {rule}"


def half_for(*mistakes: str) -> Callable[[Sequence[Trial]], float]:
    """A `credit` like `by_parts`, in which a case with one of these mistakes earns half."""

    def credit(trials: Sequence[Trial]) -> float:
        shares = [0.5 * (t.fault.mistake in mistakes) if t.fault else 1 for t in trials]
        return sum(shares) / len(shares)

    return credit


def at_the_end(scene: Any) -> object:
    """A player that opens on a scene's last step, where the failure is."""
    from gameai.show import Player  # slow to load, and a check that passes draws nothing

    scene.opens_at = -1
    return Player(scene)
