"""Drawing up, as a turn or `battle fight` does it."""

import pytest

from ledger import commands
from tests.games.last_war.table import Story

WORKED = {
    "centre": ("archers", 3_000),
    "left": ("cavalry", 1_000),
    "right": ("light infantry", 4_000),
    "centre reserve": ("horse archers", 2_000),
    "left reserve": ("militia", 6_000),
    "right reserve": ("heavy infantry", 3_000),
}
AS_THE_ORIGINAL_HAS_IT = (
    "schierare Soheddia: Centro: 3000 arcieri, Ala Sinistra: 1000 cavalleria, "
    "Ala Destra: 4000 fanti leggeri, Riserva Centro: 2000 arcieri a cavallo, "
    "Riserva Ala Sinistra: 6000 miliziani, Riserva Ala Destra: 3000 fanti pesanti"
)


def fight(table, attackers=("Pikes",)):
    battle = commands.FightBattle(
        name="Test", attacker=attackers, defender=["Axes"], system="last-war"
    )
    return Story(table.campaign.execute(battle, dry_run=True).events)


def values(table, slot=0):
    return {k: v / 1e6 for k, v in fight(table).host("attackers").slots[slot].values.items()}


@pytest.fixture
def soheddia(war):
    war.muster("Soheddia", "Valdor", "Hills", 3_000, "archers")
    for kind, men in list(WORKED.values())[1:]:
        war.enlist("Soheddia", kind, men, kind)
    return war


def test_the_worked_deployment_of_nineteen_thousand_is_legal(soheddia):
    host = soheddia.turn(Valdor=AS_THE_ORIGINAL_HAS_IT).host("attackers")
    assert {slot.name: (slot.troops, slot.men) for slot in host.slots} == WORKED
    assert host.sitting_out == 0


def test_a_seventh_troop_type_sits_out(soheddia):
    soheddia.enlist("Soheddia", "Guns", 500, "firearms")
    assert soheddia.turn().host("attackers").sitting_out == 500


def test_a_slot_holds_one_type_that_the_army_has(peace):
    assert "one troop type" in peace.faults("deploy Host: left=archers, left=light infantry")
    assert "Host has no archers" in peace.faults("deploy Host: left=archers")


def test_a_part_regiment_fights_at_its_real_strength(peace):
    peace.muster("Few", "Valdor", "Vale", 1_350)
    assert [slot.men for slot in fight(peace, ["Few Men"]).host("attackers").slots] == [450] * 3


@pytest.mark.parametrize(
    ("commander", "tech"), [("Marshal", 12), ("Clerk", 6), ("Admiral", 6), (None, 3)]
)
def test_an_unsuitable_commander_halves_tech_and_none_quarters_it(peace, commander, tech):
    peace.do(commands.AssignCommander(army="Host", commander=commander))
    assert fight(peace).host("attackers").tech == tech * 1e6


def test_battle_magic_needs_a_mage(peace):
    assert "Clerk is no Mage" in peace.faults("mage Host: Clerk")
    assert values(peace)["lethality"] == 5
    peace.turn(Valdor="mage Host: Seer")
    assert values(peace)["lethality"] == 6


@pytest.mark.parametrize(
    ("change", "value", "expected"),
    [
        ("army deploy Host tactic=offensive", "offence", 5 + 2),
        ("region set Hills terrain=forest", "superiority", 5 + 1),
        ('rule set races "human: survival 2"', "survival", 4 + 2),
        ("ruling modifier character=Marshal defence=1", "defence", 5 + 1),
        ("state set Valdor tech=17", "superiority", 5 + 1),
        ("unit set Pikes skill=14", "offence", 5 + 2),
        ("unit set Pikes condition=0.5", "defence", 5 - 2),
        ("unit set Pikes armour=4", "survival", 4 + 2),
    ],
)
@pytest.mark.usefixtures("first_edition")
def test_what_goes_into_a_troops_values(peace, change, value, expected):
    peace(change)
    assert values(peace)[value] == expected


def test_notes_against_the_tactic_wait_for_a_ruling_that_trades_one_sector_for_the_rest(peace):
    peace.submit(Valdor="deploy Host: tactic=defensive, notes=the right charges, come what may")
    assert peace.campaign.turn_status().sheets[0].notes == ["the right charges, come what may"]
    peace("ruling modifier army=Host defence=-3 this-turn=yes")
    peace("ruling modifier army=Host sector=right offence=4 this-turn=yes")
    assert [(values(peace, s)["offence"], values(peace, s)["defence"]) for s in (0, 2)] == [
        (5, 2),
        (9, 2),
    ]
    peace.turn()
    assert peace.campaign.rulings() == []


def test_a_direct_battle_reaches_the_real_units_and_moves_no_army(peace):
    events = peace("battle fight Test --attacker Pikes --defender Axes --system last-war")["events"]
    blows = [each["data"] for each in events if each["type"] == "SectorStruck"]
    felled = sum(blow["losses"] for blow in blows if blow["side"] == "defenders")
    pikes = peace.unit("Pikes")
    assert felled > 0
    assert (pikes["men"], pikes["wounded"]) == (20_000 - felled, felled // 2)
    assert pikes["condition"] < 1
    assert peace.where("Host") == "Vale"
