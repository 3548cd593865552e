import shutil

import pytest

from ledger import commands
from tests.games.last_war.conftest import mapped_campaign  # noqa: F401
from tests.house.books import WORKED, company_at
from tests.house.realms import Realm


@pytest.fixture
def company(tmp_path):
    return company_at(tmp_path / "company.db")


@pytest.fixture
def worked(company):
    company.imports(WORKED)
    return company


@pytest.fixture
def realm(mapped_campaign, tmp_path):  # noqa: F811
    """Last War's small map, where Valdor is at war with Karsk, with no book yet."""
    gm = Realm(shutil.copyfile(mapped_campaign, tmp_path / "realm.db"))
    with gm.campaign:
        gm.do(commands.RuleWar(faction="Valdor", other="Karsk"))
        yield gm
