"""grades.csv."""

import csv
import io
from collections.abc import Sequence

from gameai.course.grading.rows import Row
from gameai.course.grading.spreadsheets import as_text, figures

FIRST = ["student", "sheet", "status", "score", "max_score", "reason"]
LAST = ["student_id", "late", "counted_file", "feedback_page", "comment", "needs_attention"]


def grades_table(rows: Sequence[Row]) -> bytes:
    by_sheet = sorted(rows, key=lambda row: row.sheet)
    exercises = list(dict.fromkeys(name for row in by_sheet for name in row.marks))
    writer = csv.writer(text := io.StringIO())
    writer.writerow(FIRST + exercises + LAST)
    for row in rows:
        first = [row.name, row.sheet, row.status, row.score, row.max_score, row.reason]
        writer.writerow(map(_cell, [*first, *map(row.score_for, exercises), *_last(row)]))
    return text.getvalue().encode("utf-8", "replace")


def _last(row: Row) -> list[str]:
    work = row.submission
    comments = " | ".join(comment for each in row.comments.values() for comment in each)
    late, attention = "yes" * work.late, " | ".join(row.attention)
    return [work.student.id, late, work.file, row.page, comments, attention]


def _cell(value: str | float | None) -> str:
    return as_text(value.replace("\0", "")) if isinstance(value, str) else figures(value)
