"""Reading a text file however it was saved. Every kind of text file comes in through here."""

import re
from pathlib import Path
from typing import BinaryIO

import chardet

from ledger.store.sqlite_files import MAGIC
from ledger.values import limits
from ledger.values.errors import NotFound, Refused
from ledger.values.messages import say

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Old Windows programs end a file with Ctrl-Z.
_END_MARK = "\x1a"
# Windows may double the CR. The lookbehind keeps a long run of them from being scanned twice.
_CRLF = re.compile(r"\r(?<!\r\r)\r*+\n")
_CAMPAIGNS = {
    MAGIC: say("a database, such as a whole campaign or its backup"),
    b'{"warledger_format"': say("a whole campaign's log"),
}


def unreadable(path: Path, error: OSError) -> Refused:
    if isinstance(error, FileNotFoundError):
        return NotFound(say("There is no file at {path}.", path))
    return Refused(say("{path} cannot be read: {strerror}.", path, error.strerror))


def _require_no_campaign(data: bytes, path: Path) -> None:
    for start, what in _CAMPAIGNS.items():
        if data.startswith(start):
            raise Refused(
                say(
                    "{path} is {what}, "
                    "which goes to {`restore`} and becomes a campaign of its own.",
                    *(path, what),
                ),
                say("In the browser, that is under Campaigns."),
            )


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    _require_no_campaign(data, path)
    if len(data) > limit:
        raise Refused(say("{path} is larger than the limit of {limit} MB.", path, limit // 2**20))
    return data


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=limits.FILE_BYTES)
    return found["encoding"] or "utf-8"


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    return text_of(read_bytes(path, limit), path)


def text_of(data: bytes, path: Path) -> str:
    """Decode a file's bytes, and end every line with a plain newline."""
    _require_no_campaign(data, path)
    try:
        text = data.decode(encoding_of(data.removesuffix(_END_MARK.encode())))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refused(
            say("{path} is not text in UTF-8, UTF-16 or Windows-1252.", path),
            say("Save it again as UTF-8 text."),
        )
    return _CRLF.sub("\n", text).replace("\r", "\n").lstrip("\ufeff").removesuffix(_END_MARK)


def read_stream(stream: BinaryIO) -> str:
    if len(data := stream.read(limits.FILE_BYTES + 1)) > limits.FILE_BYTES:
        raise Refused(
            say("The input is larger than the limit of {limit} MB.", limits.FILE_BYTES // 2**20)
        )
    return text_of(data, Path("The input"))
