import pytest

from tests.scheduler.club import Club, seated


@pytest.fixture
def club(gm, monkeypatch):
    return Club(seated(gm), monkeypatch)
