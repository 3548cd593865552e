"""Many effects are summed up, and no sum names a secret rule to a player."""

from types import SimpleNamespace

import pytest

from ledger.commands import Advance
from ledger.scheduler.summaries import summary_of
from tests.house.books import GMWithBook, rule

UNITS = 30
BOOK = (
    '[fields.unit.supplies]\nstart = 9\n[fields.region.mud]\nstart = 0\nseen-by = "everyone"\n'
    + rule("men -= 8", name="Winter", say="{name} shivered.")
    + rule("supplies -= 1", name="Rations", seen_by="everyone")
    + rule("faction.treasury -= 5", name="Graft", when="1d6 > 0")
    + rule("mud += 1", name="Curse", of="region")
)


@pytest.fixture
def host(company):
    """Thirty units in all, and one region."""
    rows = "".join(f"Band {nth},Valdor,100,10\n" for nth in range(UNITS - 2))
    company("import", company.file(f"name,faction,men,skill\n{rows}", "roster.csv"))
    company("region add Vale --owner Valdor")
    company.imports(BOOK)
    return GMWithBook(company.path)


def test_an_advance_and_its_reports_sum_the_effects_up(host):
    told = " ".join(host.reads("advance --months 2").split())
    assert 'By the rule "Winter", 30 units lost 480 men.' in told
    assert 'By the rule "Rations", supplies changed 60 times, by -60 in all.' in told
    assert 'By the rule "Graft", treasury changed 60 times, by -300 in all.' in told
    assert "Graft: 60 rolls." in told
    assert told.count("shivered. (2 times)") == UNITS

    assert 'By the rule "Winter", 30 units lost 480 men; among them, Pikes lost 16' in host.told()
    player = host.told("--faction", "Valdor")
    assert "All told, 30 units lost 480 men; among them, Pikes lost 16 men" in player
    assert "All told, the mud of Vale changed by +2." in player
    assert 'By the rule "Rations"' in player
    assert player.count("shivered. (2 times)") == UNITS
    assert not any(secret in player for secret in ("Winter", "Graft", "Curse"))


def test_a_webhook_s_summary_names_no_secret_rule(company):
    company("region add Vale --owner Valdor")
    company.imports(BOOK)
    with company.open() as campaign:
        events = campaign.execute(Advance(months=UNITS)).events
        run = SimpleNamespace(timeline="main", date="today", halted=None, events=events)
        run.about_orders, run.private_summaries = list, False
        summary = summary_of(run, campaign.world())
    assert summary.count("mud") == 1
    assert "All told, mud changed 30 times" in summary
    assert "Curse" not in summary
