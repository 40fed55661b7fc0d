"""One student's result for one sheet, from which every report is made."""

from dataclasses import dataclass, field

from gameai.course.grading.marking import total
from gameai.course.intake import Submission


@dataclass
class Row:
    """It holds no feedback, which stays on disk under `key` until a page needs it."""

    submission: Submission
    sheet: str  # the one that was due, even if the work cannot be read; empty if that is unknown
    marks: dict[str, float]  # what each exercise is worth
    key: str = ""
    failure: tuple[str, str] | None = None  # the status and reason, if it was not marked
    scores: dict[str, float | None] = field(default_factory=dict)
    mistakes: dict[str, str] = field(default_factory=dict)
    skipped: set[str] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    by_hand: dict[str, float] = field(default_factory=dict)  # by exercise, or "" for the total
    comments: dict[str, list[str]] = field(default_factory=dict)  # likewise
    outdated: list[str] = field(default_factory=list)  # of overrides made for earlier work
    page: str = ""

    @property
    def name(self) -> str:
        return self.submission.student.name

    def score_for(self, exercise: str) -> float | None:
        return self.by_hand.get(exercise, self.scores.get(exercise))

    @property
    def score(self) -> float | None:
        added = total([self.score_for(name) for name in self.marks]) if self.marks else None
        return self.by_hand.get("", added)

    @property
    def max_score(self) -> float | None:
        return sum(self.marks.values()) if self.marks else None

    @property
    def status(self) -> str:
        if self.score is not None:
            return "by_hand" if self.by_hand else "graded"
        return self.failure[0] if self.failure else "incomplete"

    @property
    def obstacle(self) -> str:
        """Why there is no score, or nothing."""
        if self.score is not None:
            return ""
        unjudged = ", ".join(name for name in self.marks if self.score_for(name) is None)
        return self.failure[1] if self.failure else f"Could not judge what {unjudged} gave."

    @property
    def reason(self) -> str:
        changed = ", ".join(name or "the total" for name in self.by_hand)
        said = [self.obstacle, changed and f"Set by hand: {changed}.", *self.outdated]
        return " | ".join(filter(None, [*said, *self.submission.notes, *self.problems]))

    @property
    def attention(self) -> list[str]:
        """Why a person should look at this one."""
        said = [self.obstacle, *self.outdated, *self.submission.notes, *self.doubts]
        return list(filter(None, said))
