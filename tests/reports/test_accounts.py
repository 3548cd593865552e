"""A battle as an account."""

import re

import pytest

from ledger import commands
from tests.reports.reading import prose, sections


def fight(war, name, men=4_000):
    war.do(
        commands.RaiseUnit(name=f"{name} Foot", faction="Valdor", men=men, skill=10, free=True),
        commands.RaiseUnit(name=f"{name} Orcs", faction="Karsk", men=4_000, skill=10, free=True),
    )
    war(f"battle fight {name} --attacker '{name} Foot' --defender '{name} Orcs' --system last-war")


def test_each_side_reads_its_own_deployment_and_an_outsider_only_the_sides(war):
    war.enlist("Host", "Bows", 3_000, "archers")
    war.put("Horde", "Moor")
    war.turn(Valdor="deploy Host: centre=archers, tactic=offensive|move Host: Ford > Moor")
    title = "The Battle of Moor (1203)"
    ours, theirs = (prose(sections(war, faction)[title]) for faction in ("Valdor", "Karsk"))
    assert "Valdor (23,000 men: Host) attacked Karsk (4,000 men) in Moor." in ours
    assert "Valdor fought by the offensive tactic, with 3,000 archers in the centre" in ours
    assert "Valdor (23,000 men) attacked Karsk (4,000 men: Horde) in Moor." in theirs
    assert not re.search("offensive|archers|Host", theirs)
    assert all(re.search(r"In round \d.* won because", each) for each in (ours, theirs))
    outsider = sections(war, "Ilmar")
    assert title not in outsider
    assert f"{title} was fought between Valdor and Karsk, and " in prose(outsider["In Moor"])


def test_a_garrisons_owner_reads_of_its_storming(war):
    war.put("Host", "Keep")
    war.turn(Valdor="assault Host")
    told = prose(sections(war, "Karsk")["The Storming of Keep (1203)"])
    assert "attacked Karsk (a garrison of 7,500) in Keep." in told
    assert re.search(r"Karsk lost [0-9,]+ of 7,500 men", told)


def test_the_reason_that_is_worked_out_is_the_one_that_the_rules_record(war):
    """The same battles are fought twice, once with their reasons kept and once without."""

    def endings():
        told = [section for title, section in sections(war).items() if title.startswith("Field")]
        return [re.search(r"[^.]* won[ :,][^.]*", each.paragraphs[3])[0] for each in told]

    war.rule("battle-accounts", "yes")
    ruled = war.events("HouseRuleSet")[-1]["entry"]
    for nth, men in enumerate([4_000] * 12 + [20_000] * 4):
        fight(war, f"Field{nth}", men)
    recorded = endings()
    war(f"correct {ruled} value=no")
    assert not any(each["data"].get("reason") for each in war.events("FieldDecided"))
    assert endings() == recorded
    assert len({re.sub("Valdor|Karsk", "", each) for each in recorded}) >= 3


@pytest.mark.parametrize(
    ("winner", "told"),
    [("Karsk", "Karsk won by the GM's ruling."), (None, "Nobody won, by the GM's ruling.")],
)
def test_a_battle_that_the_gm_decided_says_so_and_counts_no_zero(war, winner, told):
    war.put("Horde", "Moor")
    war.verdict("Moor", winner)
    war.turn(Valdor="move Host: Ford > Moor")
    report = war.reads("report --turn 1203 --faction Valdor")
    assert told in report
    assert not re.search(r"\b0 men", report)
