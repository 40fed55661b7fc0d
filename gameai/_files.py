"""Reading and writing the files that people keep."""

import codecs
import os
import re
import unicodedata
from os import PathLike
from pathlib import Path

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = {b"PK\x03\x04": "a workbook or zip", b"\xd0\xcf\x11\xe0": "a workbook", b"%PDF": "a PDF"}


class FileError(ValueError):
    """A file that cannot be read, with the line and the cause."""

    def __init__(self, path: str | PathLike[str], cause: str, line: int | None = None) -> None:
        super().__init__(f"{Path(path).name}{f', line {line}' if line else ''}: {cause}")


def read_text(path: str | PathLike[str], limit: int, form: str) -> str:
    """The text of a file of at most `limit` bytes, whatever its encoding and line ends."""
    with open(path, "rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise FileError(path, f"the file is over the limit of {limit // 10**6} MB.")
    for start, kind in NOT_TEXT.items():
        if data.startswith(start):
            raise FileError(path, f"this is {kind}, not text. Save it as {form}.")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", tidy(text))
    raise FileError(path, "this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def tidy(text: str) -> str:
    """The text with plain line ends, and without the invisible marks that editors leave."""
    return re.sub("\r+\n?", "\n", re.sub("[\ufeff\u200b\x1a]", "", text))


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return [encoding]
    if data.count(0) > len(data) / 8:  # UTF-16 with no mark: every other byte is mostly 0
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file all at once, so that an interruption cannot leave half of it."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(data)
    os.replace(draft, path)
