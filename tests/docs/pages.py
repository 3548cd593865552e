"""The manual's pages, and the files and commands that they show."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_FENCE = re.compile(r'^```(\w*)(?: title="(.+)")?\n((?:.*\n)*?)```$', re.MULTILINE)


@dataclass
class Example:
    command: str
    shown: list[str] = field(default_factory=list)


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(page):
    """Each fenced block's language, file name and text."""
    return _FENCE.findall(page.read_text(encoding="utf-8"))


def examples(console):
    found = []
    for line in console.splitlines():
        if line.startswith("$ warledger "):
            found.append(Example(line.removeprefix("$ warledger ")))
        else:
            found[-1].shown.append(line)
    return found
