"""What a run leaves for the next one: the seed, each notebook's hero, and each match's result."""

import json
import secrets
from collections.abc import Callable, Iterator, MutableMapping
from pathlib import Path
from typing import TypeVar

from gameai._files import write_whole
from gameai.course.catalogue import CourseError
from gameai.course.league.entrants import Entry
from gameai.course.league.referee import Result

FORMAT = 1
Stored = TypeVar("Stored", Entry, Result)


class Shelf(MutableMapping[str, Stored]):
    """A JSON file for each key. One that is damaged or in another format counts as missing."""

    def __init__(self, folder: Path, kind: Callable[..., Stored]) -> None:
        self._folder = folder
        self._kind: Callable[..., Stored] = kind
        folder.mkdir(parents=True, exist_ok=True)

    def __getitem__(self, key: str) -> Stored:
        try:
            fields = dict(json.loads(self._path(key).read_bytes()))
            if fields.pop("format") == FORMAT:
                return self._kind(**fields)
        except (FileNotFoundError, ValueError, TypeError):
            pass
        raise KeyError(key)

    def __setitem__(self, key: str, value: Stored) -> None:
        write_whole(self._path(key), json.dumps({"format": FORMAT} | value._asdict()).encode())

    def __delitem__(self, key: str) -> None:
        self._path(key).unlink()

    def __iter__(self) -> Iterator[str]:
        return (path.stem for path in self._folder.glob("*.json") if path.stem in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"


def settle_seed(folder: Path, wanted: int | None) -> int:
    """The seed that is wanted, or the recorded one, or a new one. It is recorded in turn."""
    recorded = _recorded_seed(path) if (path := folder / "league.json").exists() else None
    seed = next(s for s in (wanted, recorded, secrets.randbits(32)) if s is not None)
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(path, json.dumps({"format": FORMAT, "seed": seed}).encode())
    return seed


def _recorded_seed(path: Path) -> int:
    try:
        stored = json.loads(path.read_bytes())
        if (version := stored["format"]) == FORMAT:
            return int(stored["seed"])
    except (ValueError, TypeError, KeyError):
        raise CourseError(f"{path} is damaged. Restore it, or choose another --out.") from None
    raise CourseError(f"{path} is in format {version!r}, not {FORMAT}. Upgrade gameai.")
