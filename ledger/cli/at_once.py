"""`--version` and `--help`, answered before any library is loaded."""

import os
import shutil
from contextlib import suppress
from importlib.metadata import entry_points
from pathlib import Path

from ledger.values.release import GAMES_GROUP, RELEASE, is_built_in

# `scripts/reference` writes it from the commands, and a test keeps it true.
HELP = Path(__file__).with_name("help.txt")
HELP_WIDTH = 80


def _answer_to(flag: str) -> str | None:
    if flag == "--version":
        return f"warledger {RELEASE}\n"
    # Another game may add commands, and a narrow terminal needs other lines.
    is_usual = all(is_built_in(each.module) for each in entry_points(group=GAMES_GROUP))
    fits = shutil.get_terminal_size().columns >= HELP_WIDTH
    return HELP.read_text(encoding="utf-8") if is_usual and fits else None


def answered(flag: str) -> bool:
    """If the answer cannot be written, the usual way says why."""
    with suppress(OSError):
        if answer := _answer_to(flag):
            os.write(1, answer.encode())
            return True
    return False
