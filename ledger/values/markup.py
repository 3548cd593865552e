"""Keeping a user's text as text, in each kind of markup that Warledger writes."""

import re

_JOINER = "\u200b"
_FORMULA = re.compile(r"\s*'*[=+@-]")
_GUARDED = re.compile(r"'\s*'*[=+@-]")
_MARKDOWN = re.compile(r"[\\*_~`|<>#&$\[\]]|:(?=\S)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^([0-9]+)([.)]) ")
LONGEST_MESSAGE = 2_000


def unpinging(text: str) -> str:
    return text.replace("@", f"@{_JOINER}")


def in_markdown(text: str) -> str:
    # Most text has nothing to escape, and `sub` is slow to find that out.
    if _MARKDOWN.search(text):
        text = _MARKDOWN.sub(r"\\\g<0>", text)
    return unpinging(_NUMBERED.sub(r"\1\\\2 ", text) if _NUMBERED.match(text) else text)


def in_code_block(text: str) -> str:
    return unpinging(text.replace("`", f"`{_JOINER}"))


def in_bbcode(text: str) -> str:
    """BBCode has no escape that every forum knows, but none takes this for a tag."""
    return unpinging(text.replace("[", f"[{_JOINER}"))


def message_length(text: str) -> int:
    """As Discord counts it."""
    return len(text.encode("utf-16-le")) // 2


def in_cell(text: str) -> str:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(text: str) -> str:
    return text[1:] if text[:1] == "'" and _GUARDED.match(text) else text
