import pytest

from ledger import commands


@pytest.fixture
def afloat(war):
    war.muster("Fleet", "Valdor", "Sea", kind="ships", commander="Admiral")
    route = {"name": "Fur Run", "port": ["Haven", "Vale"], "sea": ["Sea"], "profit": 900}
    war.do(commands.OpenRoute(faction="Karsk", **route))
    return war


def trade(table):
    return table.state("Karsk").revenues.get("sea routes"), table.state().revenues.get("piracy")


def test_a_blockade_cuts_the_ports_routes_for_as_long_as_it_is_ordered(afloat):
    afloat.turn(Valdor="blockade Fleet: Haven")
    assert trade(afloat) == (None, None)
    afloat.turn()
    assert trade(afloat) == (900, None)


@pytest.mark.parametrize(("blockade", "port"), [("", 1), ("blockade Fleet", None)])
def test_a_port_can_be_besieged_unblockaded_but_resists_better(afloat, blockade, port):
    afloat.put("Host", "Haven")
    (roll,) = afloat.turn(Valdor=f"besiege Host|{blockade}").of("SiegeRolled")
    assert roll.resist.get("port") == port


def test_pirates_take_a_routes_profit_and_in_peace_give_offence(afloat):
    afloat("state peace Valdor Karsk")
    afloat.turn(Valdor="piracy Fleet: Fur Run")
    assert (trade(afloat), afloat.state("Karsk").casus_belli) == ((None, 900), ["Valdor"])


@pytest.mark.parametrize("order", ["blockade Host", "piracy Host"])
def test_it_takes_a_ship(afloat, order):
    assert "at least one ship" in afloat.faults(order)


def test_ships_carry_two_men_for_each_of_their_crew_and_keep_to_the_coast(afloat):
    afloat.enlist("Host", "Barges", men=9_999, kind="ships")
    assert "ships for 19,998 of 20,000 men" in afloat.faults("move Host: Sea")
    afloat.enlist("Host", "Skiffs", men=100, kind="ships")
    assert afloat.check("move Host: Sea > Haven").ok
    assert "ships cannot reach Ford" in afloat.faults("move Host: Ford")


def test_fleets_fight_at_naval_tech_and_a_general_is_no_captain(afloat):
    afloat.play("state set Valdor naval-tech=16 \n army assign Horde")
    afloat.muster("Galleys", "Karsk", "Haven", kind="ships", commander="Hetman")
    story = afloat.turn(Karsk="move Galleys: Sea")
    assert (story.host("attackers").tech, story.host("defenders").tech) == (6e6, 16e6)


def test_a_faction_that_holds_keeps_up_its_blockade(afloat):
    afloat.turn(Valdor="blockade Fleet: Haven")
    afloat("orders hold Valdor")
    afloat.turn()
    assert trade(afloat) == (None, None)
