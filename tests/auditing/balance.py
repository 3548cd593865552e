"""What the audit of men must add up to, in any campaign."""

from collections import Counter

from ledger.sql import battles, men


def require_balance(campaign):
    """It reads the views' rows without SQL, which would take a process for each."""
    engine, held, booked = campaign._engine, Counter(), Counter()
    status, lines = campaign.status(), list(men.men_lines(engine, engine.point()))
    for unit in status.units:
        held[unit.faction, "unit"] += unit.men + unit.wounded
    for region in status.regions:
        held[region.holder, "garrison"] += region.garrison
    for faction in status.factions:
        held[faction.name, "prisoners"] += campaign.state(faction.name).prisoners
    for line in lines:
        booked[line["faction"], line["kind"]] += line["change"]
    assert booked == held
    # An event whose cause is unknown goes by its type.
    assert [line["cause"] for line in lines if not line["cause"].islower()] == []

    tolls = list(battles.casualty_rows(engine, engine.point()))
    killed = sum(line["lost"] for line in lines if line["cause"] == "killed")
    assert sum(toll["dead"] for toll in tolls) == killed
    felled, lost = Counter(), Counter()
    for toll in (toll for toll in tolls if toll["side"]):
        felled[toll["battle_id"], toll["side"] == "attackers"] += toll["felled"]
        lost[toll["battle_id"], toll["side"] != "attackers"] += toll["losses"]
    # A correction that keeps a battle may have left one side with nobody in it.
    both = felled.keys() & lost.keys()
    assert {side: felled[side] for side in both} == {side: lost[side] for side in both}
    assert [toll for toll in tolls if toll["fought"] > toll["men_before"]] == []
