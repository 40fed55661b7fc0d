"""A table of examples: one row for each situation, with the decision that was taken in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gameai._words import count, suggest
from gameai.trees.tree import Decision

Row = Mapping[str, Any]
MAX_COLUMNS = 250


class Examples:
    """Rows that all have the same columns. The decision is in `target`, by default the last.

    Looping over it gives each row as a dict. Parts of it (from `split_by`, `subset` or a slice)
    share the table rather than copy it.
    """

    __slots__ = ("_rows", "_table", "decisions")

    def __init__(self, rows: Iterable[Row], target: str | None = None) -> None:
        self._table = _Table(_columns_of(list(rows)), target)
        self.decisions: Sequence[Decision] = self._table.decisions
        self._rows: Sequence[int] = range(len(self.decisions))

    @property
    def target(self) -> str:
        return self._table.target

    @property
    def attributes(self) -> tuple[str, ...]:
        """The names of all columns but the target."""
        return self._table.attributes

    @property
    def majority(self) -> Decision:
        """The commonest decision. Of those that tie, the one that appears first."""
        return max(dict.fromkeys(self.decisions), key=self.decisions.count)

    def column(self, name: str) -> list[Any]:
        column = self._table.column(name)
        return [column[row] for row in self._rows]

    def values(self, name: str) -> tuple[Any, ...]:
        """The values that a column takes in the whole table, in order of first appearance."""
        self._table.column(name)
        return self._table.values[name]

    def split_by(self, attribute: str) -> dict[Any, Examples]:
        """A group for each of `values(attribute)`. Some groups may be empty."""
        column = self._table.column(attribute)
        groups: dict[Any, list[int]] = {value: [] for value in self._table.values[attribute]}
        for row in self._rows:
            groups[column[row]].append(row)
        return {value: _part(self._table, rows) for value, rows in groups.items()}

    def subset(self, positions: Iterable[int]) -> Examples:
        return _part(self._table, [self._rows[position] for position in positions])

    def without(self, *names: str) -> Examples:
        """The same rows with some attributes left out."""
        for name in names:
            if name not in self.attributes:
                raise ValueError(f"{name!r} is not an attribute. {suggest(name, self.attributes)}")
        kept = {name: column for name, column in self._table.columns.items() if name not in names}
        return _part(_Table(kept, self.target), self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, position: int | slice) -> Any:
        if isinstance(position, slice):
            return _part(self._table, self._rows[position])
        row = self._rows[position]
        return {name: column[row] for name, column in self._table.columns.items()}

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (self[position] for position in range(len(self)))

    def __repr__(self) -> str:
        attributes = count(len(self.attributes), "attribute")
        return f"Examples({count(len(self), 'row')}, {attributes}, deciding {self.target!r})"


def train_test_split(
    examples: Examples, seed: int, test_share: float = 0.25
) -> tuple[Examples, Examples]:
    """Shuffle the examples, and set `test_share` of them aside to test on."""
    held_out = round(len(examples) * test_share)
    if not 0 < held_out < len(examples):
        rows = count(len(examples), "row")
        raise ValueError(f"A test_share of {test_share} leaves one side empty, with {rows}.")
    order = Random(seed).sample(range(len(examples)), len(examples))
    return examples.subset(order[held_out:]), examples.subset(order[:held_out])


def tally_all(examples: Examples) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Count every (attribute, value, decision) in one pass.

    Gives a matrix with a row for each decision and a column for each value of each attribute,
    and the column at which each attribute's values start.
    """
    codes, starts, shape = examples._table.coded
    cells = codes.take(examples._rows, axis=0).ravel()
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape), starts


class _Table:
    """The whole table, column by column."""

    def __init__(self, columns: dict[str, Sequence[Any]], target: str | None) -> None:
        self.columns = columns
        self.target = list(columns)[-1] if target is None else target
        self.decisions = self.column(self.target)
        self.attributes = tuple(name for name in columns if name != self.target)
        self.values = {name: _distinct(name, column) for name, column in columns.items()}

    def column(self, name: str) -> Sequence[Any]:
        if name not in self.columns:
            raise ValueError(f"There is no column {name!r}. {suggest(name, self.columns)}")
        return self.columns[name]

    @cached_property
    def coded(self) -> tuple[NDArray[np.intp], NDArray[np.intp], tuple[int, int]]:
        """Each cell as the position, in `tally_all`'s matrix, of the count that it adds to."""
        edges = np.cumsum([0, *(len(self.values[name]) for name in self.attributes)])
        codes = np.column_stack([self._numbered(name) for name in self.attributes])
        codes += edges[:-1] + edges[-1] * self._numbered(self.target)[:, None]
        return codes, edges[:-1], (len(self.values[self.target]), int(edges[-1]))

    def _numbered(self, name: str) -> NDArray[np.intp]:
        number = {value: n for n, value in enumerate(self.values[name])}
        return np.fromiter(map(number.__getitem__, self.columns[name]), np.intp)


def _part(table: _Table, rows: Sequence[int]) -> Examples:
    part, decisions = object.__new__(Examples), table.decisions
    part._table, part._rows, part.decisions = table, rows, [decisions[row] for row in rows]
    return part


def _columns_of(rows: list[Row]) -> dict[str, Sequence[Any]]:
    if not rows:
        raise ValueError("There are no examples. A table needs at least one row.")
    names: list[str] = []
    for number, row in enumerate(rows, 1):
        if not hasattr(row, "keys"):
            raise TypeError(
                f"Each example is a dict of column: value, but row {number} is {row!r}."
            )
        names = names or list(row)
        if list(row) != names and set(row) != set(names):  # the first is quick, and usual
            raise ValueError(f"Row {number} has the columns {[*row]}, but row 1 has {names}.")
    if not 2 <= len(names) <= MAX_COLUMNS:
        raise ValueError(f"A table needs from 2 to {MAX_COLUMNS} columns, not {len(names)}.")
    return {name: tuple([row[name] for row in rows]) for name in names}


def _distinct(name: str, column: Sequence[Any]) -> tuple[Any, ...]:
    try:
        values = tuple(dict.fromkeys(column))
    except TypeError:
        raise TypeError(
            f"Column {name!r} must hold words or numbers, not lists or dicts."
        ) from None
    if any(value is None or value != value for value in values):
        raise ValueError(f"Column {name!r} holds None or NaN. Write a word such as '?' instead.")
    return values
