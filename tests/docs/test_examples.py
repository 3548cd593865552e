"""Each page's examples are run in order, in a folder of their own."""

import re
import shutil
from pathlib import Path

import pytest

from ledger.files.scripts import words_of
from tests.docs.pages import PAGES, ROOT, blocks, examples
from tests.gm import warledger

RUNNABLE = [page for page in PAGES if {"console", "python"} & {block[0] for block in blocks(page)}]


def as_pattern(shown):
    """A line of three dots stands for any lines."""
    lines = (r"(?:.*\n)*?" if line == "..." else re.escape(line) + r"\n" for line in shown)
    return "".join(lines)


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_do_what_the_page_shows(page, request):
    if page.name == "games.md":
        request.getfixturevalue("games").install()
    shutil.copytree(ROOT / "docs", "docs")
    for language, name, text in blocks(page):
        if name:
            Path(name).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, {})
        elif language == "console":
            for example in examples(text):
                outcome = warledger(*words_of(example.command))
                printed = outcome.out + outcome.err
                refused = any(line.startswith("Error: ") for line in example.shown)
                assert outcome.code == int(refused), f"{example.command}\n{printed}"
                if example.shown:
                    assert re.fullmatch(as_pattern(example.shown), printed), printed
