import shutil

import pytest

from ledger import Campaign, commands
from tests.games.last_war.table import MAP, Table


@pytest.fixture(scope="session")
def mapped_campaign(blank_campaign, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mapped")
    (folder / "map.toml").write_text(MAP, encoding="utf-8")
    with Campaign.open(shutil.copyfile(blank_campaign, folder / "campaign.db")) as campaign:
        campaign.import_scenario(folder / "map.toml")
    return folder / "campaign.db"


@pytest.fixture
def peace(mapped_campaign, tmp_path):
    """Valdor's Host of 20,000 is in Vale, and Karsk's Horde of 4,000 in the Hills."""
    table = Table(shutil.copyfile(mapped_campaign, tmp_path / "table.db"))
    with table.campaign:
        yield table


@pytest.fixture
def war(peace):
    peace.do(commands.RuleWar(faction="Valdor", other="Karsk"))
    return peace


@pytest.fixture
def first_edition(peace):
    """For the worked values of the first edition."""
    peace("rule set edition 1")
