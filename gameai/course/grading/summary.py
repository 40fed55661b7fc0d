"""How a class did on one sheet."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median
from typing import NamedTuple

from gameai.course.grading.rows import Row

BANDS = 10
MAX_MISTAKES = 10


class Difficulty(NamedTuple):
    exercise: str
    marks: float
    share: float  # of the marks, on average
    full: int
    skipped: int


class Summary(NamedTuple):
    sheet: str
    max_score: float
    scores: list[float]
    mean: float
    median: float
    bands: list[int]  # how many scores fall in each tenth of the marks
    hardest: list[Difficulty]
    mistakes: list[tuple[tuple[str, str], int]]  # an exercise and a mistake, and how many made it


def summaries(rows: Sequence[Row]) -> list[Summary]:
    """One for each sheet. Work with no score counts in none of the figures."""
    scored = [row for row in rows if row.score is not None]
    sheets = sorted({row.sheet for row in scored})
    return [_summary([row for row in scored if row.sheet == sheet]) for sheet in sheets]


def _summary(rows: list[Row]) -> Summary:
    marks, most = rows[0].marks, sum(rows[0].marks.values())
    scores = sorted(row.score or 0 for row in rows)
    tenths = Counter(min(int(round(BANDS * score / most, 6)), BANDS - 1) for score in scores)
    marked = [name for name in marks if any(row.score_for(name) is not None for row in rows)]
    hardest = sorted((_difficulty(name, rows) for name in marked), key=lambda each: each.share)
    mistakes = Counter(made for row in rows for made in row.mistakes.items())
    spread = scores, mean(scores), median(scores), [tenths[band] for band in range(BANDS)]
    return Summary(rows[0].sheet, most, *spread, hardest, mistakes.most_common(MAX_MISTAKES))


def _difficulty(exercise: str, rows: list[Row]) -> Difficulty:
    marks, skipped = rows[0].marks[exercise], sum(exercise in row.skipped for row in rows)
    scores = [score for row in rows if (score := row.score_for(exercise)) is not None]
    return Difficulty(exercise, marks, mean(scores) / marks, scores.count(marks), skipped)
