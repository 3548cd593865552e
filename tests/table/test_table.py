"""A minute of whole tables. `scripts/soak` plays a thousand."""

import pytest

from ledger.rules.upkeep import outlook
from tests.table.playing import TableFailed, play_a_table

STEPS = 25


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


def test_a_table_keeps_every_promise(new_location, folder):
    location = new_location()
    steps = play_a_table(102 if location.startswith("postgres") else 1, STEPS, location, folder)
    assert sum(bool(step.action) for step in steps) > STEPS / 2


def test_a_failure_gives_its_seed_and_its_steps(monkeypatch, folder):
    monkeypatch.setattr(outlook, "supposing_others_pay", lambda world, faction: world)
    with pytest.raises(TableFailed, match=r"(?s)Seed 2: .* differs in the twin.*\n1\. .*--first 2"):
        play_a_table(2, STEPS, "table.db", folder)
