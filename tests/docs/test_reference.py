"""The reference pages leave nothing out."""

import os
import re
import subprocess
import sys

import pytest

from ledger import Campaign
from ledger.campaign.games import installed_games
from ledger.cli.at_once import HELP
from ledger.values.settings import NEWEST_RULES
from scripts.reference import every_command, pages
from tests.docs.pages import PAGES, ROOT, text_of

GENERATED = [
    "gm/commands.md",
    "gm/settings.md",
    "gm/views.md",
    "programmer/events.md",
    "programmer/python-reference.md",
]


@pytest.mark.parametrize("name", GENERATED)
def test_the_page_is_as_scripts_reference_would_write_it(name):
    assert text_of(name) == pages()[ROOT / "docs" / name]


def test_every_command_has_an_entry_with_all_its_flags():
    entries = text_of("gm/commands.md").split("### `")
    for name, command in every_command():
        (entry,) = (each for each in entries if re.match(rf"{name}(?: [^a-z]|`)", each))
        flags = {each.opts[0] for each in command.params if each.opts[0].startswith("--")}
        shared = {"--json", "--why", "--tell", "--dry-run", "--key", "--at"}
        assert [flag for flag in flags - shared if f"`{flag}" not in entry] == [], name


def test_every_setting_has_a_row_with_its_default():
    manual = text_of("gm/settings.md")
    rows = (
        f"| `{s.name}` | {s.text(NEWEST_RULES)}{' (ours)' * s.ours} |"
        for s in installed_games().settings.values()
    )
    assert [row for row in rows if row not in manual] == []


def test_every_view_has_a_row_with_its_columns():
    rows = text_of("gm/views.md").splitlines()
    for name, columns in Campaign.views().items():
        (row,) = (row for row in rows if row.startswith(f"| `{name}` |"))
        assert ", ".join(columns) in row, name


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    targets = {
        page: {
            (page.parent / link).resolve()
            for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))
        }
        for page in PAGES
    }
    assert [link for links in targets.values() for link in links if not link.exists()] == []
    assert {page.resolve() for page in PAGES[1:]} <= targets[ROOT / "README.md"]


def headings(page):
    found = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in found}


def test_every_link_to_a_heading_finds_it():
    lost = [
        (page.name, file, heading)
        for page in (*PAGES, ROOT / "CHANGELOG.md")
        for file, heading in re.findall(
            r"\]\(([^):#]*)#([^)]+)\)", page.read_text(encoding="utf-8")
        )
        if heading not in headings(page.parent / file if file else page)
    ]
    assert lost == []


def test_the_help_that_comes_at_once_is_that_of_the_commands():
    assert HELP.read_text(encoding="utf-8") == pages()[HELP]
    asked = [sys.executable, "-X", "importtime", "-m", "ledger", "--help"]
    done = subprocess.run(
        asked, capture_output=True, text=True, check=True, env=os.environ | {"COLUMNS": "80"}
    )
    assert (done.stdout, "pydantic" in done.stderr) == (pages()[HELP], False)
