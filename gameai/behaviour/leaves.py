"""The nodes that look at the world, and the nodes that change it."""

from collections.abc import Callable
from typing import Any

from gameai import conditions
from gameai._words import count
from gameai.behaviour.node import FAILURE, RUNNING, SUCCESS, Node, Run, Status, require_count
from gameai.conditions import as_test, for_the_record, holds, name_of, wording
from gameai.trees import Test


class Condition(Node):
    """Succeeds if a test, or a function of the blackboard, holds. It never takes time."""

    test: Test

    def __init__(self, condition: conditions.Condition) -> None:
        test = as_test(condition)
        super().__init__(str(test), test=test)

    def tick(self, me: Run, at: int) -> Status:
        return SUCCESS if self.test.answer(me) == "yes" else FAILURE

    def evidence(self, me: Run, status: Status) -> str:
        return for_the_record(self.test, me)


class Action(Node):
    """Calls `function(me)` on each tick, which must return SUCCESS, FAILURE or RUNNING.

    `me.elapsed` is 0 when it starts afresh. `interrupted(me)` is called if it is cut off.
    """

    function: Callable[[Run], Status]
    interrupted: Callable[[Run], object] | None

    def __init__(
        self,
        function: Callable[[Run], Status],
        name: str = "",
        interrupted: Callable[[Run], object] | None = None,
    ) -> None:
        if not callable(function):
            raise TypeError(f"Action needs a function, without (), not {function!r}. Or use Do.")
        if interrupted is not None and not callable(interrupted):
            raise TypeError(f"interrupted needs a function, without (), not {interrupted!r}.")
        super().__init__(name or name_of(function), function=function, interrupted=interrupted)

    def tick(self, me: Run, at: int) -> Status:
        me.elapsed = elapsed = me.progress.pop(at, 0)
        status = self.function(me)
        if status is RUNNING:
            me.progress[at] = elapsed + 1
        elif status is not SUCCESS and status is not FAILURE:
            wanted = "return SUCCESS, FAILURE or RUNNING"
            raise TypeError(f"The action {self.name!r} must {wanted}, but gave {status!r}.")
        return status

    def halt(self, me: Run, at: int) -> None:
        if (elapsed := me.progress.pop(at, None)) is not None and self.interrupted:
            me.elapsed = elapsed
            self.interrupted(me)


class Do(Node):
    """Keeps choosing one action in the world. `Do("go to door", until=Flag("at_door"))`

    It succeeds, without acting, once `until` holds or it has acted for `ticks` ticks. Given
    neither, it runs until it is interrupted.
    """

    action: Any
    until: Test | None
    ticks: int | None

    def __init__(
        self, action: Any, *, until: conditions.Condition | None = None, ticks: int | None = None
    ) -> None:
        lines, test = [str(action)], None if until is None else as_test(until)
        if ticks is not None:
            require_count(ticks, "ticks")
            lines.append(f"for {count(ticks, 'tick')}")
        if test is not None:
            lines.append(f"until {wording(test)}")
        super().__init__("\n".join(lines), action=action, until=test, ticks=ticks)

    def tick(self, me: Run, at: int) -> Status:
        elapsed = me.progress.pop(at, 0)
        if elapsed == self.ticks or (self.until is not None and holds(self.until, me)):
            return SUCCESS
        me["action"], me.progress[at] = self.action, elapsed + 1
        return RUNNING
