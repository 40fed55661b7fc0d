"""Writing the reports, without losing what an instructor has typed into the old ones."""

from hashlib import sha256
from itertools import count
from pathlib import Path

from gameai._files import write_whole
from gameai.course.grading.records import Record


class Outputs:
    """The record knows what was written last time. A file that differs from that is set aside."""

    def __init__(self, out: Path, record: Record) -> None:
        self._out, self._record = out, record
        self._written: dict[str, str] = {}
        self.notices: list[str] = []

    def write(self, name: str, data: bytes, keep_old: str = "") -> None:
        """`keep_old` is a reason to keep the old file even if nobody has edited it."""
        path, self._written[name] = self._out / name, _digest(data)
        if path.exists() and path.read_bytes() != data:
            self._make_way(name, keep_old)
        path.parent.mkdir(exist_ok=True)
        write_whole(path, data)

    def finish(self) -> None:
        """Remove the pages of work that is no longer there, and save the record."""
        for path in sorted(self._out.glob("feedback/*.html")):
            name = f"feedback/{path.name}"
            if name in self._record.written and name not in self._written:
                self._make_way(name)
                path.unlink(missing_ok=True)
        there = {n: d for n, d in self._record.written.items() if (self._out / n).exists()}
        self._record.written = there | self._written
        self._record.save(self._out)

    def _make_way(self, name: str, reason: str = "") -> None:
        path = self._out / name
        if _digest(path.read_bytes()) != self._record.written.get(name):
            reason = "had been edited"
        if reason:
            (folder := self._out / "earlier").mkdir(exist_ok=True)
            places = (folder / f"{path.stem}-{n}{path.suffix}" for n in count(1))
            kept = path.rename(next(place for place in places if not place.exists()))
            self.notices.append(f"The old {name} {reason}, so it is kept as {kept}.")


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]
