"""What a token force cannot do, and what a peace is worth, in the oldest edition and the newest."""

import pytest

from ledger import commands

pytestmark = pytest.mark.usefixtures("edition")


@pytest.fixture(params=[1, 3])
def edition(peace, request):
    peace.rule("edition", request.param)


def test_ten_men_carry_off_ten_loads_and_leave_no_mark(war):
    war.muster("Band", "Valdor", "Moor", men=10)
    war.submit(Valdor="plunder Band")
    war.roll("plunder/1203/moor", 6)
    (haul,) = war.turn().of("RegionRavaged")
    assert (haul.amount, haul.slaves) == (10 * 2_000, 10 * 2)
    assert war.state("Karsk").revenues == {"regions": 60_000}


@pytest.mark.parametrize(("men", "scatters"), [(10, False), (749, False), (750, True)])
def test_it_takes_a_quarter_of_a_levy_to_scatter_it(war, men, scatters):
    war.muster("Band", "Valdor", "Moor", men=men)
    story = war.preview(Karsk="raise Levy: 3000 militia, in Moor")
    assert (len(story.of("LevyScattered")), len(story.of("UnitMustered"))) == (
        scatters,
        not scatters,
    )


def test_ten_men_neither_conquer_nor_massacre_nor_take_an_empty_ruin(war):
    war.muster("Band", "Valdor", "Moor", men=10)
    war.muster("Gang", "Valdor", "Ruin", men=10)
    story = war.preview(Valdor="conquer Band|massacre Band|assault Gang")
    assert story.skipped == [
        f"So few men cannot master {each}" for each in ("Moor", "Moor", "Ruin")
    ]


@pytest.mark.parametrize("act", ["sack", "burn"])
@pytest.mark.parametrize(("men", "is_done"), [(49, False), (50, True)])
def test_it_takes_fifty_men_to_ravage_a_city_that_has_fallen(war, act, men, is_done):
    war.put("Host", "Haven")
    war.verdict("Haven", "Valdor")
    war.turn(Valdor="assault Host")
    war.put("Host", "Vale")
    war.muster("Band", "Valdor", "Haven", men=men)
    story = war.preview(Valdor=f"{act} Band")
    assert len(story.of("RegionRavaged")) == is_done
    assert story.skipped == ["So few men cannot master Haven"] * (not is_done)


@pytest.mark.parametrize(("men", "conquers"), [(399, False), (400, True)])
def test_it_takes_one_man_for_every_250_people(war, men, conquers):
    war("region set Moor population=100")
    war.muster("Band", "Valdor", "Moor", men=men)
    assert len(war.preview(Valdor="conquer Band").of("RegionConquered")) == conquers


@pytest.mark.parametrize(("men", "bonus"), [(49, None), (50, 1)])
def test_it_takes_fifty_men_to_give_a_city_the_bonus_for_defending(war, men, bonus):
    war.muster("Watch", "Karsk", "Keep", men=men)
    war.turn(Karsk="defend Watch")
    war.put("Host", "Keep")
    (siege,) = war.preview(Valdor="besiege Host", Karsk="defend Watch").of("SiegeRolled")
    assert siege.resist.get("defending") == bonus


@pytest.mark.parametrize(("men", "ravaged"), [(1_874, False), (1_875, True)])
def test_it_takes_a_quarter_of_the_garrison_to_lower_an_income_by_plunder(war, men, ravaged):
    war.muster("Band", "Valdor", "Keep", men=men)
    assert war.turn(Valdor="plunder Band").of("RegionRavaged")
    assert bool(war.region("Keep").ravaged) == ravaged


@pytest.mark.parametrize(("men", "is_cut_off"), [(1_874, False), (1_875, True)])
def test_it_takes_a_quarter_of_the_defenders_to_cut_a_city_off(war, men, is_cut_off):
    war.muster("Band", "Valdor", "Keep", men=men)
    war("siege begin Band")
    assert war.region("Keep").famine == (11 - 6) * is_cut_off
    assert len(war.preview().of("SiegeRolled")) == is_cut_off


def test_ten_besiegers_stop_no_levy_no_works_and_no_reaction(war):
    war.put("Horde", "Keep")
    war.muster("Band", "Valdor", "Keep", men=10)
    war("siege begin Band")
    orders = "raise Levy: 1000 militia, in Keep|build Keep: barracks|react Horde"
    story = war.preview(Valdor="move Host: Ford > Moor", Karsk=orders)
    assert [len(story.of(each)) for each in ("UnitMustered", "WorksFinished")] == [1, 1]
    assert story.told("ReactionFired") == ["Horde set out to meet Host in Moor."]


def test_ten_besiegers_do_not_keep_a_rival_from_the_walls(war):
    war.muster("Band", "Ilmar", "Keep", men=10)
    war("siege begin Band")
    war.put("Host", "Keep")
    assert war.preview(Valdor="besiege Host").of("SiegeRolled")[0].attackers == 20_000


def test_ten_men_draw_off_no_reaction(war):
    war.muster("Band", "Valdor", "Waste", men=10)
    war.put("Horde", "Keep")
    story = war.preview(Valdor="move Band: Hills|move Host: Ford > Moor", Karsk="react Horde")
    assert story.told("ReactionFired") == ["Horde set out to meet Host in Moor."]


def test_ten_men_hold_down_no_revolt(war):
    war.muster("Band", "Karsk", "Moor", men=10)
    war("ruling region Moor --unrest 1")
    assert len(war.preview().of("RevoltRolled")) == 1


def test_ten_men_bar_no_retreat(war):
    war.do(commands.SetRegion(region="Vale", owner="Ilmar"))
    war.put("Host", "Hills")
    war.muster("Band", "Karsk", "Ford", men=10)
    war.verdict("Hills", "Karsk", defeat="rout")
    war.roll("battle/1203/hills/fate/army/host", 1)
    war.turn()
    assert (war.where("Host"), war.army("Host").men > 19_000) == ("Ford", True)


def test_ten_sailors_close_no_port(war):
    war.muster("Skiff", "Valdor", "Sea", men=10, kind="ships")
    assert "a crew of 50" in war.faults("blockade Skiff")


def test_ten_sailors_prey_on_no_route(war):
    war("route add Furs --faction Karsk --port Haven --port Vale --sea Sea --profit 90000")
    war.muster("Skiff", "Valdor", "Sea", men=10, kind="ships")
    assert "a crew of 50" in war.faults("piracy Skiff")


def test_ten_men_do_not_lend_their_forced_march_to_an_army(peace):
    peace.muster("Band", "Valdor", "Wood", men=10)
    peace.submit(Valdor="forced march Band: Vale|merge Band: Host|move Host: Ford > Moor")
    peace.roll("forced-march/1203/band", 1)
    peace("state war Valdor Karsk")
    peace.put("Horde", "Moor")
    assert peace.preview().host("attackers").morale == 0


def test_ten_men_cancel_no_orders(war):
    war.muster("Picket", "Karsk", "Ford", men=10)
    assert war.turn(Valdor="move Host: Ford > Moor|conquer Host").skipped == []
    assert war.region("Moor").owner == "Valdor"


def test_a_winner_that_marches_on_beats_an_army_once(war):
    war.do(commands.SetRegion(region="Ruin", owner="Ilmar"))
    war.put("Horde", "Ford")
    war.verdict("Ford", "Valdor")
    story = war.turn(Valdor="move Host: Ford > Moor|conquer Host")
    assert (len(story.of("BattleBegan")), story.skipped) == (1, [])
    assert (war.where("Horde"), war.army("Horde").men) == ("Keep", 4_000)


def test_a_few_men_do_not_make_a_beaten_army_give_way_again(war):
    war.put("Horde", "Moor")
    war.muster("Band", "Valdor", "Hills", men=10)
    war.verdict("Moor", "Valdor")
    story = war.turn(Valdor="move Host: Ford > Moor|move Band: Keep")
    assert [each.name for each in story.of("BattleBegan") if "Keep" in each.name]
    assert war.where("Horde") == "Keep"


TERMS = ", cede Moor, tribute 1000 for 10 turns from Karsk"


def test_a_peace_binds_for_the_rest_of_its_turn(war):
    orders = "|assign Host: Marshal|declare war: Karsk|move Host: Ford > Moor > Keep|assault Host"
    story = war.turn(Valdor=f"make peace: Karsk{TERMS}{orders}", Karsk=f"make peace: Valdor{TERMS}")
    assert story.skipped == [
        "The peace with Karsk binds for the rest of this turn",
        "Valdor is not at war with Karsk",
    ]


@pytest.mark.parametrize(
    ("attacker", "victim", "paid"), [("Valdor", "Karsk", 1), ("Karsk", "Valdor", 3)]
)
def test_a_tribute_ends_when_its_receiver_makes_war(war, attacker, victim, paid):
    war.turn(Valdor=f"make peace: Karsk{TERMS}", Karsk=f"make peace: Valdor{TERMS}")
    war.turn(**{attacker: f"declare war: {victim}"})
    war("advance --years 2")
    assert len(war.events("ContractPaid")) == paid


@pytest.mark.parametrize("flag", ["", "--keep-outcomes"])
def test_a_tribute_that_a_war_ended_stays_ended_through_a_correction(war, flag):
    # It shifts no turn, but every one after it is told or decided again.
    gift = war("faction credit Karsk 5")["entry"]
    war.turn(Valdor=f"make peace: Karsk{TERMS}", Karsk=f"make peace: Valdor{TERMS}")
    war.turn(Valdor="declare war: Karsk")
    war("advance --years 1")
    before = war.treasury("Karsk")
    war(f"correct {gift} amount=7 {flag}")
    assert war.treasury("Karsk") == before + 2
    war("advance --years 1")
    assert (len(war.events("ContractPaid")), war.state().at_war_with) == (1, ["Karsk"])


@pytest.mark.parametrize(("quiet", "honour"), [(2, -3), (3, 0)])
def test_breaking_a_peace_within_three_turns_costs_even_with_a_casus_belli(war, quiet, honour):
    war.turn(Valdor="make peace: Karsk", Karsk="make peace: Valdor")
    war.play(f"advance --years {quiet} \n state casus-belli Valdor Karsk")
    assert ("recent peace" in str(war.check("declare war: Karsk").warnings)) == bool(honour)
    war.turn(Valdor="declare war: Karsk")
    assert war.state().honour == honour


def test_pirates_take_no_more_than_their_crews_can_carry(war):
    war("route add Furs --faction Karsk --port Haven --port Vale --sea Sea --profit 90000")
    war.muster("Skiff", "Valdor", "Sea", men=60, kind="ships")
    war.turn(Valdor="piracy Skiff")
    assert war.state().revenues == {"piracy": 60 * 2_000 // 12}
