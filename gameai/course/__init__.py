"""Exercises. Students use `check` and `hint`; the other names are for writing a sheet's checks."""

from gameai.course.exercise import Case, Exercise, Fault, Hidden, Wrong
from gameai.course.feedback import check, hint

__all__ = ["Case", "Exercise", "Fault", "Hidden", "Wrong", "check", "hint"]
