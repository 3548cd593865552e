import os
import secrets
import shutil
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from ledger import Campaign
from tests.gm import GM
from tests.installing import Installer, pip_install_supply

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = ["tests.hooks"]
START = "1203-01-01"
# A schedule takes the computer's zone, which is read once in each process.
os.environ["TZ"] = "UTC"


def pytest_addoption(parser):
    parser.addoption(
        "--require-postgres",
        action="store_true",
        help="Fail the PostgreSQL tests, rather than skip them, if there is no server.",
    )
    parser.addoption(
        "--require-browser",
        action="store_true",
        help="Fail the browser tests, rather than skip them, if Chromium or WebKit is missing.",
    )
    parser.addoption(
        "--require-hledger",
        action="store_true",
        help="Fail the journal's tests, rather than skip them, if there is no hledger.",
    )


def pytest_terminal_summary(terminalreporter):
    """One line for each thing that is missing, and not one for each test."""
    reasons = Counter(each.longrepr[2] for each in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{count} tests: {reason}")


@pytest.fixture(autouse=True)
def _own_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARLEDGER_AUTHOR", "the GM")
    # A fault of our own must fail the test, not pass for a refusal.
    monkeypatch.setenv("WARLEDGER_DEBUG", "1")
    monkeypatch.setenv("WARLEDGER_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("WARLEDGER_CAMPAIGN", raising=False)
    monkeypatch.delenv("WARLEDGER_BACKUPS", raising=False)


@pytest.fixture(scope="session")
def blank_campaign(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank") / "campaign.db"
    Campaign.init(path, START, seed="tests", author="the GM")
    return path


@pytest.fixture
def gm(blank_campaign, tmp_path):
    return GM(shutil.copyfile(blank_campaign, tmp_path / "campaign.db"))


@pytest.fixture
def valdor(gm):
    """A rich faction with one unit: the first of the worked values."""
    gm.play("""
        faction add Valdor --treasury 100000000
        unit raise Pikes --faction Valdor --men 500 --skill 12 --weapon 2 --armour 3 --kit-price 300 --free
    """)
    return gm


@pytest.fixture
def besieging(gm):
    """20,000 men before a level 3 city with a granary: the worked siege."""
    gm.play("""
        faction add Valdor --treasury 100000000000
        faction add Karsk --treasury 100000000000
        region add Keep --owner Karsk --city 3 --granary --food 6 --population 11
        unit raise Pikes --faction Valdor --men 10000 --skill 10
        unit raise Bows --faction Valdor --men 10000 --skill 10
        army form Host --faction Valdor --region Keep --unit Pikes --unit Bows
        siege begin Host
    """)
    return gm


@pytest.fixture
def postgres(request):
    """Gives URLs of schemas that do not exist yet."""
    server = os.environ.get("WARLEDGER_TEST_POSTGRES")
    if not server:
        give_up = pytest.fail if request.config.getoption("--require-postgres") else pytest.skip
        give_up("no PostgreSQL server: run scripts/with-postgres scripts/test")
    return lambda name="test": f"{server}?schema={name}_{secrets.token_hex(6)}"


@pytest.fixture(params=["sqlite", "postgresql"])
def new_location(request, tmp_path):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres")
    return lambda: str(tmp_path / f"{secrets.token_hex(6)}.db")


@pytest.fixture
def either(new_location):
    """A new campaign, once on each database."""
    gm = GM(new_location())
    gm(f"init --start {START} --seed tests")
    return gm


@pytest.fixture(scope="session")
def installed_supply(tmp_path_factory):
    return pip_install_supply(tmp_path_factory.mktemp("supply"))


@pytest.fixture
def games(installed_supply, tmp_path):
    installer = Installer(installed_supply, tmp_path / "site-packages")
    yield installer
    installer.uninstall()
