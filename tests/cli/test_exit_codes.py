"""Exit 1 means that nothing was written, and exit 3 that something was, or may have been."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from ledger.campaign import Campaign

needs_a_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")


def with_full_output(gm, *words, errors_too=False):
    command = [sys.executable, "-m", "ledger", "--campaign", gm.location, *words]
    with Path("/dev/full").open("w") as full:
        errors = full if errors_too else subprocess.PIPE
        return subprocess.run(command, stdout=full, stderr=errors, text=True)


@needs_a_full_disk
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_write_whose_answer_cannot_be_printed_exits_3_and_names_its_entry(either, flags):
    either("faction add F")
    outcome = with_full_output(either, "faction", "credit", "F", "5", *flags)
    assert outcome.returncode == 3
    assert "entry 3 was written" in outcome.stderr
    assert either.treasury("F") == 5


@needs_a_full_disk
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("faction credit Valdor 5", 3),
        ("backup copy.db", 3),
        ("export roster.csv", 3),
        ("report --output news.md", 3),
        ("faction credit Valdor 5 --dry-run", 1),
        ("faction credit Nobody 5 --json", 1),
        ("status", 1),
        ("faction credit", 2),
    ],
)
def test_the_code_is_true_even_when_no_message_can_be_printed(valdor, line, code):
    assert with_full_output(valdor, *line.split(), errors_too=True).returncode == code


def test_a_report_that_is_tagged_but_cannot_be_saved_says_so(valdor):
    outcome = valdor.tries("report --publish news --output absent/news.md --json")
    assert outcome.code == 3
    assert (json.loads(outcome.out)["entry"], json.loads(outcome.out)["written"]) == (4, True)


@pytest.mark.parametrize("mishap", [KeyboardInterrupt, ZeroDivisionError])
def test_a_mishap_just_after_the_commit_exits_3(valdor, monkeypatch, mishap):
    execute = Campaign.execute

    def then_fail(*given, **how):
        execute(*given, **how)
        raise mishap

    monkeypatch.setattr(Campaign, "execute", then_fail)
    outcome = valdor.tries("faction credit Valdor 5")
    assert (outcome.code, "entry 4 was written" in outcome.err) == (3, True)
