"""Random turns stand under a correction that keeps outcomes, and under a merge with other ids."""

import os
from random import Random

import pytest

from ledger import commands
from ledger.corrections.correcting import Correction
from ledger.events.campaign import EntryCorrected
from tests.auditing.balance import require_balance
from tests.games.last_war.test_random_turns import FACTIONS, any_sheet

GAMES = int(os.environ.get("WARLEDGER_TEST_GAMES", "1"))
WAR = ("BattleRecorded", "CharacterFated", "ArmyMoved", "RegionConquered", "RegionFreed")


def told(campaign, at=None):
    events = campaign.log(at=at).events
    return [(each.type, each.text) for each in events if not isinstance(each.data, EntryCorrected)]


@pytest.mark.parametrize("seed", range(GAMES))
def test_random_turns_stand(war, seed):
    chance, campaign = Random(seed), war.campaign
    borders = {each.name: war.region(each.name).borders for each in campaign.status().regions}
    campaign.fork("other")
    shared = len(told(campaign))
    war.do(
        commands.OpenRoute(name="Run", faction="Karsk", port=["Haven", "Vale"], sea=["Sea"]),
        commands.RuleWar(faction="Ilmar", other="Karsk"),
    )
    war("region set Vale population=9")
    for faction in FACTIONS:
        war.muster(f"{faction} Fleet", faction, "Sea", kind="ships")
        for army in (f"{faction} Van", f"{faction} Rear"):
            war.muster(army, faction, chance.choice(["Vale", "Ford", "Moor", "Keep"]), 3_000)
            war.enlist(army, f"{army} Horse", chance.randint(20, 4_000), "cavalry")
    mustered = campaign.status().head
    for _ in range(3):
        war.turn(**{each: any_sheet(war, each, chance, borders) for each in FACTIONS})
    before = told(campaign)

    war("--timeline other character add Stranger --faction Valdor")
    for flag in ("", "--keep-outcomes"):
        assert war(f"--timeline other timeline merge main {flag}")["remapped"]
        assert told(campaign, "other")[shared + 1 :] == before[shared:]
        war("--timeline other undo")

    raised = [each.entry for each in campaign.log().events if each.type == "UnitRaised"]
    sizes = {entry: [("men", str(chance.choice([10, 300, 9_000])))] for entry in raised}
    poverty = commands.SetFaction(faction=chance.choice(FACTIONS), treasury=5_000, income=0)
    correction = Correction(at=mustered, insert=poverty, also_amend=sizes, keep_outcomes=True)
    assert campaign.correct(correction).remarks["cuts"]
    assert [x for x in told(campaign) if x[0] in WAR] == [x for x in before if x[0] in WAR]
    require_balance(campaign)
    status = campaign.status()
    assert all(unit.men >= 0 <= unit.wounded for unit in status.units)
    assert campaign.query("SELECT min(balance) FROM treasury_lines").rows[0][0] >= 0
    assert campaign.replay().units == status.units
    assert campaign.verify().ok
    campaign.execute(commands.Advance(years=1))
