import pytest

from ledger import commands


def name_of(table, faction="Valdor"):
    state = table.state(faction)
    return state.stability, state.honour, state.standing, state.rumours


@pytest.fixture
def allied(peace):
    peace.do(commands.RuleAlliance(faction="Valdor", other="Ilmar"))
    return peace


def test_a_casus_belli_from_the_gm_makes_a_surprise_attack_free_and_is_spent(peace):
    peace("state casus-belli Valdor Karsk --cause", "forged by a spy")
    peace.turn(Valdor="declare war: Karsk")
    assert name_of(peace) == (0, 0, 0, 0)
    assert (peace.state().at_war_with, peace.state().casus_belli) == (["Karsk"], [])


def test_a_casus_belli_gained_in_the_same_turn_counts(peace):
    peace.put("Horde", "Moor")
    story = peace.turn(Karsk="move Horde: Ford", Valdor="defend Host|declare war: Karsk")
    assert story.of("WarDeclared")[0].manner == "with a casus belli"
    assert name_of(peace) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("order", "race", "price"),
    [
        ("declare war: Karsk", "orc", (-2, -2, -1, 1)),
        ("declare war: Karsk, public", "orc", (-1, -1, -1, 1)),
        ("declare war: Karsk", "Human", (-4, -2, -1, 1)),
    ],
)
def test_an_unjust_war_costs_stability_honour_and_standing_and_starts_rumours(
    peace, order, race, price
):
    peace.do(commands.SetState(faction="Karsk", race=race))
    assert "no casus belli" in peace.check(order).warnings[0].message
    peace.turn(Valdor=order)
    assert name_of(peace) == price


def test_free_people_resent_a_warmonger_more(peace):
    peace.do(commands.SetState(faction="Karsk", standing=-3))
    peace.turn(Karsk="move Horde: Waste|conquer Horde")
    assert peace.region("Waste").unrest == 1 + 3


def test_a_conquest_gives_its_neighbours_a_casus_belli(peace):
    peace.put("Host", "Waste")
    peace.turn(Valdor="conquer Host")
    assert [peace.state(each).casus_belli for each in ("Karsk", "Ilmar")] == [["Valdor"], []]


@pytest.mark.parametrize(("leave", "offended"), [("", ["Valdor"]), ("grant passage: Valdor", [])])
def test_entering_neutral_land_offends_unless_passage_is_granted(peace, leave, offended):
    peace.turn(Ilmar=leave, Valdor="tactic Host: balanced|move Host: Wood")
    assert (peace.where("Host"), peace.state("Ilmar").casus_belli) == ("Wood", offended)


def test_a_hostile_act_needs_a_declared_war(peace):
    orders = "move Host: Ford > Moor|plunder Host"
    assert "Put before it: declare war: Karsk" in peace.faults(orders)
    assert peace.check(f"declare war: Karsk|{orders}").ok


def test_an_alliance_takes_a_public_post_and_both_sheets(peace):
    assert "needs a public post" in peace.faults("ally: Ilmar")
    assert peace.preview(Valdor="ally: Ilmar, the Pact").skipped == ["Ilmar did not order the same"]
    peace.turn(Ilmar="ally: Valdor, the Pact")
    assert peace.state().allies == ["Ilmar"]


def test_alliances_are_limited_and_breaking_one_makes_room_at_a_price(allied):
    allied.rule("alliances", 1)
    assert "all the alliances that it can" in allied.faults("ally: Karsk, a pact")
    allied.turn(Valdor="break alliance: Ilmar|ally: Karsk, a pact", Karsk="ally: Valdor, a pact")
    assert (allied.state().allies, allied.state().honour) == (["Karsk"], -2)


def test_an_ally_cannot_be_attacked_and_its_war_is_a_casus_belli(allied):
    assert "break alliance: Ilmar" in allied.faults("declare war: Ilmar")
    allied("state war Ilmar Karsk")
    allied.turn(Valdor="declare war: Karsk")
    assert name_of(allied) == (0, 0, 0, 0)


@pytest.mark.parametrize(("allies", "still_at_war"), [(True, []), (False, ["Ilmar"])])
def test_peace_covers_allies_but_not_others_who_share_the_war(war, allies, still_at_war):
    war("state war Ilmar Karsk")
    if allies:
        war("state ally Valdor Ilmar")
    war.turn(Valdor="make peace: Karsk", Karsk="make peace: Valdor")
    assert war.state("Karsk").at_war_with == still_at_war


def test_peace_gives_back_a_city_whose_countryside_was_not_taken(war):
    war.turn(Valdor="move Host: Ford > Ruin|assault Host")
    assert war.region("Ruin").holder == "Valdor"
    war("state peace Karsk Valdor")
    assert war.region("Ruin").holder == "Karsk"


@pytest.mark.parametrize(
    ("bond", "together"),
    [("state ally Valdor Ilmar", True), ("state set Karsk race=undead", True), ("status", False)],
)
def test_only_allies_and_crusaders_fight_together(war, bond, together):
    war.play(f"state war Ilmar Karsk \n {bond}")
    war.muster("Rangers", "Ilmar", "Hills")
    war.put("Host", "Hills")
    first = war.turn().of("BattleBegan")[0]
    assert len(first.attackers) == 1 + together


def test_a_loan_takes_a_move_from_each_state_and_so_does_its_return(allied):
    assert allied.check("lend Host: Wood").cost == 0.5
    allied.turn(Valdor="lend Host: Wood")
    assert (allied.army("Host").faction, allied.army("Host").lent_to) == ("Valdor", "Ilmar")
    assert "no army of Valdor" in allied.faults("move Host: Vale")
    assert "needs a move first" in allied.faults("defend Host", "Ilmar")
    allied.turn(Ilmar="move Host: Glade|return Host: Wood > Vale")
    assert allied.army("Host").lent_to is None
    assert "needs a move first" in allied.faults("defend Host")


def test_lent_troops_keep_their_lenders_tech_and_race_and_cannot_change_armies(allied):
    allied.play("""
        state set Valdor tech=8
        state set Ilmar tech=20
        rule set races "human: lethality 3; elf: survival 3"
        state war Ilmar Karsk
        army lend Host --to Ilmar
    """)
    allied.muster("Rangers", "Ilmar", "Vale")
    assert "on loan" in allied.faults("merge Host: Rangers", "Ilmar")
    host = allied.turn(Ilmar="move Host: Ford", Karsk="move Horde: Keep > Moor > Ford")
    (lent,) = (each for each in host.of("HostDrawnUp") if each.slots[0].men > 6_000)
    values = lent.slots[0].values
    assert (lent.tech, values["lethality"], values["survival"]) == (8e6, 8e6, 4e6)


def test_a_loan_needs_an_ally_and_the_leave_of_those_between(allied):
    assert "no alliance with Karsk" in allied.faults("lend Host: Ford > Moor")
    allied("region set Ford owner=Karsk")
    allied("region set Moor owner=Ilmar")
    assert "Karsk has not granted passage" in allied.faults("lend Host: Ford > Moor")
    allied("state passage Karsk Valdor")
    assert allied.check("lend Host: Ford > Moor").ok


def test_a_lent_army_goes_back_to_its_lender_when_the_alliance_ends(allied):
    allied("army lend Host --to Ilmar")
    allied.turn(Ilmar="break alliance: Valdor")
    assert allied.army("Host").lent_to is None
