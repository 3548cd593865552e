"""Reading a text file however it was saved. Every kind of text file comes in through here."""

import re
from pathlib import Path

import chardet

from ledger.values import limits
from ledger.values.errors import NotFound, Refused

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Old Windows programs end a file with Ctrl-Z.
_END_MARK = "\x1a"
# Windows may double the CR. The lookbehind keeps a long run of them from being scanned twice.
_CRLF = re.compile(r"\r(?<!\r\r)\r*+\n")


def unreadable(path: Path, error: OSError) -> Refused:
    if isinstance(error, FileNotFoundError):
        return NotFound(f"There is no file at {path}.")
    return Refused(f"{path} cannot be read: {error.strerror}.")


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    if len(data) > limit:
        raise Refused(f"{path} is larger than the limit of {limit // 2**20} MB.")
    return data


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=limits.FILE_BYTES)
    return found["encoding"] or "utf-8"


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    return text_of(read_bytes(path, limit), path)


def text_of(data: bytes, path: Path) -> str:
    """Decode a file's bytes, and end every line with a plain newline."""
    try:
        text = data.decode(encoding_of(data.removesuffix(_END_MARK.encode())))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refused(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8 text."
        )
    return _CRLF.sub("\n", text).replace("\r", "\n").lstrip("\ufeff").removesuffix(_END_MARK)
