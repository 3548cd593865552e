import pytest

from ledger import commands
from ledger.games.last_war.battle.hosts import wall_penalties

SIEGE = "move Host: Ford > Moor > Keep|besiege Host"


def held(table, name="Keep"):
    region = table.region(name)
    return region.owner, region.holder


def weights(table, name="Keep"):
    odds = table.campaign.siege_odds(name)
    return odds.resist, odds.surrender


@pytest.fixture
def at_the_gates(war):
    war.put("Host", "Keep")
    return war


@pytest.fixture
def besieged(war):
    """The Keep has held once."""
    war.submit(Valdor=SIEGE)
    war.roll("siege/1203/keep", 1)
    war.turn()
    return war


def test_a_siege_takes_the_city_at_the_turns_end_and_the_countryside_comes_later(war):
    war.submit(Valdor=f"{SIEGE}|conquer Host")
    war.roll("siege/1203/keep", 9)
    assert war.turn().skipped == ["The city of Keep is not taken"]
    assert (held(war), war.army("Host").men) == (("Karsk", "Valdor"), 20_000)
    war.turn(Valdor="conquer Host")
    assert held(war) == ("Valdor", "Valdor")


@pytest.mark.usefixtures("first_edition")
def test_an_assault_takes_the_city_at_once_and_costs_the_men_that_a_siege_spares(at_the_gates):
    at_the_gates.submit(Valdor="assault Host|conquer Host")
    at_the_gates.roll("battle/1203/keep/walls", 1)
    story = at_the_gates.turn()
    assert held(at_the_gates) == ("Valdor", "Valdor")
    assert (story.of("CityFell")[0].garrison, at_the_gates.region("Keep").garrison) == (7_500, 0)
    assert at_the_gates.army("Host").men < 19_500


def test_a_failed_assault_drives_the_attacker_home(at_the_gates):
    at_the_gates.verdict("Keep", "Karsk")
    at_the_gates.turn(Valdor="assault Host")
    assert (held(at_the_gates), at_the_gates.where("Host")) == (("Karsk", "Karsk"), "Ford")


def test_the_countryside_can_be_taken_in_each_empty_region_crossed(peace):
    peace.turn(Karsk="move Horde: Waste|conquer Horde|move Horde: Far|conquer Horde")
    assert [peace.region(each).owner for each in ("Waste", "Far")] == ["Karsk", "Karsk"]


def test_the_worked_siege_by_order(besieged):
    seen = []
    for year in (1204, 1205, 1206):
        odds = besieged.campaign.siege_odds("Keep")
        seen.append((odds.resist, odds.surrender, round(100 * odds.chance_to_hold)))
        besieged.submit(Valdor="besiege Host")
        besieged.roll(f"siege/{year}/keep", 8)
        besieged.turn()
    assert seen == [(8, 9, 47), (8, 11, 42), (8, 14, 36)]


def test_famine_kills_a_fifth_of_the_shortfall(besieged):
    (famine,) = besieged.events("FamineStruck")
    assert (famine["data"]["shortfall"], besieged.region("Keep").population) == (5, 10)


def test_an_ordered_siege_lapses_unless_it_is_paid_for_again(besieged):
    assert "will lift its siege of Keep" in besieged.check("").warnings[0].message
    story = besieged.turn()
    assert ([each.lifted for each in story.of("SiegeLeft")], story.of("SiegeRolled")) == (
        [True],
        [],
    )


def test_a_besieger_who_beats_the_relief_goes_on_where_he_was(besieged):
    besieged.verdict("Keep", "Valdor")
    story = besieged.turn(Karsk="move Horde: Keep", Valdor="besiege Host")
    assert [each.turn for each in story.of("SiegeRolled")] == [2]


def test_a_besieger_beaten_by_the_relief_starts_over(besieged):
    besieged.verdict("Keep", "Karsk")
    besieged.turn(Karsk="move Horde: Keep", Valdor="besiege Host")
    besieged.put("Horde", "Far")
    story = besieged.turn(Valdor="move Host: Moor > Keep|besiege Host")
    assert [each.turn for each in story.of("SiegeRolled")] == [1]


def test_a_stalemate_with_the_relief_suspends_the_siege_roll(besieged):
    besieged.verdict("Keep")
    story = besieged.turn(Karsk="move Horde: Keep", Valdor="besiege Host")
    assert (story.of("SiegeRolled"), weights(besieged)) == ([], (8, 9))


def test_a_conqueror_beaten_before_the_countryside_loses_the_city_too(at_the_gates):
    at_the_gates.turn(Valdor="assault Host")
    at_the_gates.verdict("Keep", "Karsk")
    at_the_gates.turn(Karsk="move Horde: Keep")
    assert held(at_the_gates) == ("Karsk", "Karsk")


@pytest.fixture
def reinforced(war):
    """The Horde is shut in the Keep, which has held once."""
    war.put("Horde", "Keep")
    war.submit(Karsk="defend Horde", Valdor=f"tactic Host: balanced|{SIEGE}")
    war.roll("siege/1203/keep", 1)
    war.turn()
    return war


def test_a_defending_army_inside_adds_its_men_and_one_to_resist(reinforced):
    # 20,000 against 11,500 is one bonus for numbers, and a turn has passed.
    assert weights(reinforced) == (8 + 1, 6 + 1 + 1)


@pytest.mark.parametrize("order", ["besiege Host", "assault Host"])
def test_reinforcements_and_their_leader_are_lost_with_the_city(reinforced, order):
    reinforced.submit(Valdor=order)
    reinforced.verdict("Keep", "Valdor")
    reinforced.roll("siege/1204/keep", 16)
    reinforced.turn()
    assert (reinforced.armies(), reinforced.state().captives) == (["Host"], ["Hetman"])
    reinforced.has("Axes", men=0, wounded=0)


@pytest.mark.parametrize(("winner", "region"), [("Karsk", "Hills"), ("Valdor", "Keep")])
def test_a_besieged_army_gets_out_only_by_winning(reinforced, winner, region):
    reinforced.verdict("Keep", winner)
    reinforced.roll("siege/1204/keep", 1)
    story = reinforced.turn(Karsk="move Horde: Hills", Valdor="besiege Host")
    assert (reinforced.where("Horde"), len(story.of("BattleBegan"))) == (region, 1)


def test_an_empty_ruin_falls_to_an_assault_without_a_fight_but_not_without_one(war):
    war.put("Host", "Ruin")
    assert war.preview(Valdor="conquer Host").skipped == ["The city of Ruin is not taken"]
    assert "takes an assault" in war.preview(Valdor="besiege Host").skipped[0]
    assert war.turn(Valdor="assault Host|conquer Host").of("BattleBegan") == []
    assert held(war, "Ruin") == ("Valdor", "Valdor")


@pytest.mark.parametrize(
    ("level", "row"),
    list(enumerate(["----", "m---", "mm--", "mmm-", "mmmm", "Smmm", "SSmm", "SSSm", "SSSS"])),
)
def test_the_penalties_of_each_level_of_walls(level, row):
    sizes = {"-": 0, "m": -2, "S": -4}
    expected = [sizes[row[0]], sizes[row[1]], sizes[row[2]] // 2, sizes[row[3]]]
    found = wall_penalties(level, {})
    assert [found.get(v, 0) for v in ("superiority", "offence", "morale", "lethality")] == expected


def stormers(table):
    """The values of each troop type that goes in."""
    host = table.preview(Valdor="assault Host").host("attackers")
    return {slot.troops: {k: v / 1e6 for k, v in slot.values.items()} for slot in host.slots}


@pytest.mark.usefixtures("first_edition")
def test_a_level_seven_city_in_the_mountains_gives_all_four_strong_penalties(at_the_gates):
    at_the_gates.do(commands.SetRegion(region="Keep", city=7, mountain=True, terrain="plains"))
    assert stormers(at_the_gates)["light infantry"] == {
        "superiority": 5 - 4,
        "offence": 5 - 4,
        "defence": 5,
        "lethality": 5 - 4,
        "survival": 4,
        "morale": -2,
    }


@pytest.mark.parametrize("morale", ["5", "5.3", "6"])
def test_the_walls_morale_penalty_is_never_rounded_away(at_the_gates, morale):
    at_the_gates(f"unit set Pikes morale={morale}")
    before_high_walls = at_the_gates.preview(Valdor="assault Host").host("attackers").morale
    at_the_gates.do(commands.SetRegion(region="Keep", city=2))
    assert at_the_gates.preview().host("attackers").morale == before_high_walls + 1


@pytest.mark.usefixtures("first_edition")
def test_special_defences_are_the_gms_ruling(at_the_gates):
    at_the_gates("ruling modifier region=Keep walls=2 lethality=3")
    assert stormers(at_the_gates)["light infantry"]["superiority"] == 5 - 4
    assert at_the_gates.preview().host("defenders").slots[0].values["lethality"] == 7e6


@pytest.mark.usefixtures("first_edition")
def test_an_ability_against_walls_helps_only_its_own_unit(at_the_gates):
    at_the_gates.enlist("Host", "Sappers", kind="archers")
    at_the_gates("ruling modifier unit=Sappers walls=3")
    assert {kind: each["superiority"] for kind, each in stormers(at_the_gates).items()} == {
        "light infantry": 5 - 2,
        "archers": 5,
    }


def test_cavalry_sits_out_an_assault_unless_a_ruse_opens_the_gates(at_the_gates):
    at_the_gates.enlist("Host", "Lancers", kind="cavalry")
    assert "cavalry" not in stormers(at_the_gates)
    at_the_gates.muster("Riders", "Valdor", "Haven", kind="cavalry")
    assert "cavalry cannot" in at_the_gates.preview(Valdor="assault Riders").skipped[0]
    at_the_gates("ruling modifier army=Host gates=1 this-turn=yes")
    assert "cavalry" in stormers(at_the_gates)


def test_the_garrison_fights_even_when_the_plan_inside_fills_every_slot(reinforced):
    slots = [f"{s}{r}" for r in ("", " reserve") for s in ("centre", "left", "right")]
    reinforced.do(commands.Deploy(army="Horde", plan=[(each, "light infantry") for each in slots]))
    host = reinforced.preview(Valdor="assault Host").host("defenders")
    assert (sum(slot.men for slot in host.slots), host.sitting_out) == (7_500 + 4_000, 0)


@pytest.mark.parametrize(("men", "tech"), [(4_000, 12), (8_000, 3)])
@pytest.mark.usefixtures("first_edition")
def test_a_garrison_has_its_own_officers_whose_tech_counts_while_it_is_the_greater_part(
    reinforced, men, tech
):
    reinforced.play(f"army assign Horde \n unit set Axes men={men}")
    host = reinforced.preview(Valdor="assault Host").host("defenders")
    assert host.tech == tech * 1e6
    assert {slot.troops: slot.values["superiority"] for slot in host.slots} == {
        "garrison": 3e6,
        "light infantry": 5e6 - 1.8e6,
    }


def test_defending_trades_offence_for_safety_and_adds_superiority_on_the_walls(reinforced):
    host = reinforced.preview(Karsk="defend Horde", Valdor="assault Host").host("defenders")
    values = next(slot.values for slot in host.slots if slot.troops == "light infantry")
    assert [values[name] / 1e6 for name in values] == [5 + 2, 5 - 1, 5 + 2, 5 - 1, 4 + 2, 0]
