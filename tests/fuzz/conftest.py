import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from tests.games.last_war.table import MAP


@pytest.fixture
def campaign(blank_campaign):
    """The small map. Examples share it, so each is a dry run or is undone."""
    Path("map.toml").write_text(MAP, encoding="utf-8")
    with Campaign.open(shutil.copyfile(blank_campaign, "fuzzed.db")) as opened:
        opened.import_scenario("map.toml")
        yield opened
