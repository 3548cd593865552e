"""What follows a battle on the map in the second edition, and what a city can withstand."""

import pytest

from ledger import commands
from ledger.games.last_war.war.siege_odds import is_invested


def test_a_winner_goes_on_with_its_march_its_assault_and_its_conquest(war):
    war.muster("Picket", "Karsk", "Moor", men=10)
    war.verdict("Keep", "Valdor")
    story = war.turn(Valdor="move Host: Ford > Moor > Keep|assault Host|conquer Host")
    assert story.of("BattleBegan")[0].name == "The Battle of Moor (1203)"
    assert (story.skipped, war.region("Keep").owner) == ([], "Valdor")


@pytest.mark.parametrize(("winner", "end"), [("Karsk", "Ford"), (None, "Moor")])
def test_an_army_that_does_not_win_goes_no_further(war, winner, end):
    war.put("Horde", "Moor")
    war.verdict("Moor", winner)
    story = war.turn(Valdor="move Host: Ford > Moor > Keep")
    assert story.skipped == ["Host met the enemy in Moor, and went no further"]
    assert war.where("Host") == end


@pytest.fixture
def last_stand(war):
    """Vale is all that Valdor has."""
    war.do(commands.SetRegion(region="Ford", owner="Karsk"))
    war.put("Horde", "Vale")
    return war


def lose(table, region, defeat="retreat", **orders):
    """Karsk wins, and the Marshal and his army both roll safe."""
    table.verdict(region, "Karsk", defeat=defeat)
    table.submit(**orders)
    for who in ("leader/marshal", "army/host")[: 1 + (defeat != "retreat")]:
        table.roll(f"battle/1203/{region.lower()}/fate/{who}", 1)
    return table.turn()


@pytest.mark.parametrize("defeat", ["retreat", "rout"])
def test_an_army_beaten_in_its_last_region_falls_back_into_its_city(last_stand, defeat):
    story = lose(last_stand, "Vale", defeat)
    assert story.told("ArmySheltered") == ["Host fell back into the city of Vale."]
    host = last_stand.army("Host")
    assert (host.men, host.commander, host.doing) == (20_000, "Marshal", ["defending the city"])
    assert (last_stand.state("Karsk").prisoners, len(story.of("BattleBegan"))) == (0, 1)


def test_the_winner_can_then_besiege_it_there(last_stand):
    last_stand("unit set Axes men=10000")
    last_stand.submit(Karsk="besiege Horde")
    last_stand.verdict("Vale", "Karsk")
    assert last_stand.preview().of("SiegeRolled")[0].defenders == 20_000 + 2_500


@pytest.fixture
def landless(war):
    war.do(*(commands.SetRegion(region=each, owner="Ilmar") for each in ("Vale", "Ford")))
    war.put("Host", "Hills")
    return war


def test_a_plain_retreat_with_no_friendly_region_gives_no_prisoners(landless):
    lose(landless, "Hills")
    assert landless.where("Host") in ("Keep", "Waste", "Haven")
    assert (landless.army("Host").men, landless.state("Karsk").prisoners) == (20_000, 0)


def test_a_rout_with_no_friendly_region_surrenders_but_a_safe_leader_stays_safe(landless):
    lose(landless, "Hills", "rout")
    karsk = landless.state("Karsk")
    assert (landless.armies(), karsk.prisoners, karsk.captives) == (["Horde"], 20_000, [])
    assert landless.campaign.character("Marshal").state == "fit"


def test_an_army_with_nowhere_at_all_to_go_gives_up_the_field_for_the_turn(war):
    war.do(commands.AddRegion(name="Isle", owner="Valdor"))
    war.put("Host", "Isle")
    war.put("Horde", "Isle")
    story = lose(war, "Isle", Karsk="conquer Horde")
    assert story.told("ArmyCornered") == ["Host could not leave Isle, and gave up the field."]
    assert (war.region("Isle").owner, war.army("Host").men) == ("Karsk", 20_000)
    assert len(war.turn().of("BattleBegan")) == 1


@pytest.mark.parametrize(("die", "falls"), [(95, True), (96, False)])
def test_the_walls_hold_one_time_in_twenty_against_any_assault(war, die, falls):
    war.put("Host", "Haven")
    war("ruling modifier army=Host offence=50 defence=50")
    war.submit(Valdor="assault Host")
    war.roll("battle/1203/haven/walls", die)
    story = war.turn()
    assert (story.of("FieldDecided")[0].reason == "walls held") != falls
    assert (bool(story.of("CityFell")), war.where("Host")) == (falls, "Haven")


def test_the_gms_verdict_on_an_assault_is_not_rolled_for(war):
    war.put("Host", "Keep")
    war.verdict("Keep", "Valdor")
    story = war.turn(Valdor="assault Host")
    assert (story.of("WallsTested"), story.of("FieldDecided")[0].reason) == ([], "ruling")


def test_the_walls_penalties_are_three_and_five(war):
    war.do(commands.SetRegion(region="Keep", city=5))
    war.put("Host", "Keep")
    values = war.preview(Valdor="assault Host").host("attackers").slots[0].values
    found = [values[name] / 1e6 for name in ("superiority", "offence", "morale", "lethality")]
    assert found == [5 - 5, 5 - 3, 0 - 1, 5 - 3]


def besiege(war, men):
    war.do(commands.SetRegion(region="Keep", income=50_000))
    war.muster("Ring", "Valdor", "Keep", men=men)
    war("siege begin Ring")


@pytest.mark.parametrize(
    ("edition", "men", "invested"),
    [(2, 10, False), (2, 1_874, False), (2, 1_875, True), (1, 10, False)],
)
def test_it_takes_a_quarter_of_the_defenders_to_starve_a_city(war, edition, men, invested):
    war.rule("edition", edition)
    besiege(war, men)
    world = war.campaign.world()
    assert is_invested(world, world.regions.find("Keep")) == invested
    assert war.region("Keep").famine == war.campaign.siege_odds("Keep").famine == 5 * invested
    story = war.turn()
    kinds = ("FamineStruck", "SiegeRolled", "SiegeFellShort")
    assert [len(story.of(kind)) for kind in kinds] == [invested, invested, not invested]


@pytest.mark.parametrize(("men", "pays"), [(10, 50_000), (1_875, 0)])
def test_it_takes_as_many_to_cut_off_its_income(war, men, pays):
    besiege(war, men)
    assert war.state("Karsk").revenues["regions"] == 60_000 + pays


def test_a_siege_by_too_few_gains_no_time(war):
    besiege(war, 10)
    war.turn()
    war.turn()
    odds = war.campaign.siege_odds("Keep")
    assert (odds.turn, odds.needed, odds.chance_to_hold) == (1, 1_875, 1)
