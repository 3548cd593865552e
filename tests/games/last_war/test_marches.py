import pytest

from ledger import commands

FIVE = "Ford > Moor > Keep > Hills > Waste"


def test_orders_interleave_by_priority_and_ties_go_to_the_higher_roll(peace):
    peace.submit(
        Valdor="move Host: Ford|move Host: Vale", Karsk="move Horde: Keep|move Horde: Moor"
    )
    peace.roll("initiative/1203/valdor", 1)
    peace.roll("initiative/1203/karsk", 1000)
    moves = peace.turn().told("ArmyMoved")
    assert [move.split()[-1] for move in moves] == ["Keep.", "Ford.", "Moor.", "Vale."]


def test_orders_wait_until_the_clock_leaves_their_year(peace):
    peace.submit(Valdor="move Host: Ford")
    peace.do(commands.Advance(to="1203-12-31"))
    assert peace.where("Host") == "Vale"
    peace.do(commands.Advance(days=1))
    assert (peace.where("Host"), peace.campaign.turn_status().submitted) == ("Ford", [])


def test_an_order_that_has_become_impossible_is_skipped_and_the_rest_go_on(war):
    war.submit(Valdor="move Host: Ford > Moor|conquer Host|assign Host: Clerk")
    war("orders strike Valdor 1")
    assert war.turn().skipped == ["Host is in Vale, not in Moor"]
    assert war.army("Host").commander == "Clerk"


@pytest.mark.parametrize(
    ("kind", "tech", "regions"),
    [("archers", 12, 3), ("cavalry", 12, 4), ("horse archers", 12, 4), ("archers", 20, 4)],
)
def test_an_army_moves_three_regions_or_more_by_horse_or_tech(peace, kind, tech, regions):
    peace.do(commands.SetState(faction="Valdor", tech=tech))
    peace.muster("Van", "Valdor", "Vale", kind=kind)
    way = FIVE.split(" > ")
    assert peace.check(f"move Van: {' > '.join(way[:regions])}").ok
    assert f"moves {regions} in a turn" in peace.faults(
        f"move Van: {', '.join(way[: regions + 1])}"
    )


def test_the_cap_is_for_the_whole_turn_and_one_footman_slows_the_horse(peace):
    peace.enlist("Host", "Lancers", kind="cavalry")
    fault = peace.faults("move Host: Ford > Moor|move Host: Keep > Hills")
    assert fault.startswith("line 4: Host would enter 4 regions, and moves 3")


@pytest.mark.parametrize(
    "orders",
    [
        f"move Host: {FIVE}|forced march Host",
        f"forced march Host|move Host: {FIVE}",
        f"forced march Host: {FIVE}",
    ],
)
@pytest.mark.parametrize(("die", "end"), [(3, "Waste"), (4, "Keep")])
def test_a_forced_march_adds_two_regions_if_morale_holds(peace, orders, die, end):
    assert peace.check(orders).cost == 1
    peace.submit(Valdor=orders)
    peace.roll("forced-march/1203/host", die)
    story = peace.turn()
    assert (story.of("MarchForced")[0].roll.sides, peace.where("Host")) == (4, end)
    assert story.skipped == ["Host could march no further than Keep"] * (end == "Keep")


def test_a_forced_march_costs_morale_for_that_turn_only(war):
    war.submit(Valdor="forced march Host: Ford > Moor > Keep > Hills")
    war.roll("forced-march/1203/host", 1)
    war.verdict("Hills")
    assert war.turn().host("attackers").morale == -1
    assert {host.morale for host in war.turn().of("HostDrawnUp")} == {0}


def test_a_defending_army_cannot_move_or_react(peace):
    assert "is defending, and cannot move" in peace.faults("defend Host|move Host: Ford")
    assert "is defending, and cannot move" in peace.faults("react Host|defend Host")


def test_defending_lapses_unless_it_is_ordered_again(peace):
    peace.turn(Valdor="defend Host")
    assert peace.turn(Valdor="defend Host").of("ArmyStoodDown") == []
    assert peace.turn().told("ArmyStoodDown") == ["Host is no longer defending."]


def test_enemies_who_meet_fight_and_the_loser_goes_to_the_nearest_friendly_region(war):
    war.rule("winner-goes-on", "no")
    war.put("Horde", "Ford")
    war.verdict("Ford", "Valdor")
    story = war.turn(Valdor="move Host: Ford > Ruin", Karsk="defend Horde|assign Horde: Hetman")
    assert "Host met the enemy in Ford, and went no further" in story.skipped
    assert (war.where("Host"), war.where("Horde") in ("Moor", "Ruin")) == ("Ford", True)


def test_a_beaten_army_with_no_friendly_region_surrenders(war):
    war.rule("safe-retreat", "no")
    war.do(*(commands.SetRegion(region=each, owner="Ilmar") for each in ("Vale", "Ford")))
    war.put("Host", "Hills")
    war.verdict("Hills", "Karsk")
    war.turn()
    assert (war.armies(), war.state("Karsk").prisoners) == (["Horde"], 20_000)


def test_a_passer_by_is_not_stopped_by_the_battle_of_others(war):
    war.put("Host", "Ford")
    war.put("Horde", "Ford")
    war.muster("Rangers", "Ilmar", "Vale")
    story = war.turn(Ilmar="move Rangers: Ford > Moor")
    assert (story.skipped, war.where("Rangers"), len(story.of("BattleBegan"))) == ([], "Moor", 1)


@pytest.mark.parametrize(
    ("reaction", "fires"),
    [("", False), ("react Horde", True), ("react Horde: Moor", True), ("react Horde: Keep", False)],
)
def test_a_defender_elsewhere_comes_only_by_a_reaction_that_covers_the_region(war, reaction, fires):
    war.verdict("Moor", "Karsk")
    war.turn(Valdor="move Host: Ford > Moor|conquer Host", Karsk=reaction)
    assert (war.where("Horde"), war.region("Moor").owner) == (
        ("Moor", "Karsk") if fires else ("Hills", "Valdor")
    )


def test_a_reaction_goes_no_further_than_a_march(war):
    story = war.turn(Valdor="move Host: Ford > Ruin", Karsk="react Horde")
    assert (story.of("ReactionFired"), war.where("Horde")) == ([], "Hills")


def test_a_reaction_meets_an_invader_whom_a_battle_has_stopped_short(war):
    war.rule("winner-goes-on", "no")
    war.muster("Picket", "Karsk", "Moor")
    war.verdict("Moor", "Valdor")
    war.do(commands.SetRegion(region="Keep", owner="Ilmar"))
    war("state passage Ilmar Karsk")
    story = war.turn(Valdor="move Host: Ford > Moor > Keep", Karsk="react Horde")
    assert story.told("ReactionFired") == ["Horde set out to meet Host in Moor."]


def test_a_stalemate_pins_both_armies_and_is_fought_on_next_year(war):
    war.put("Horde", "Ford")
    war.enlist("Horde", "Bows")
    war.verdict("Ford")
    story = war.turn(
        Valdor="move Host: Ford",
        Karsk="tactic Horde: balanced|move Horde: Moor|split Horde: Rear = Bows",
    )
    assert story.skipped == ["Horde is locked in battle"] * 2
    assert len(story.of("BattleBegan")) == 1
    assert [each.name for each in war.turn().of("BattleBegan")] == ["The Battle of Ford (1204)"]


def test_armies_split_and_merge_for_nothing_but_only_in_one_region(peace):
    peace.enlist("Host", "Bows", kind="archers")
    orders = "split Host: Van = Bows|assign Van: Marshal|move Van: Ford"
    assert peace.check(orders).cost == 0.5
    peace.turn(Valdor=orders)
    van = peace.army("Van")
    assert (van.units, van.region, van.commander) == (["Bows"], "Ford", "Marshal")
    assert peace.army("Host").commander is None
    assert "that is in Ford by then" in peace.faults("merge Van: Host")
    peace.turn(Valdor="move Van: Vale|merge Van: Host")
    assert (peace.armies(), peace.army("Host").men) == (["Host", "Horde"], 21_000)


def test_men_march_no_further_by_changing_armies(peace):
    peace.enlist("Host", "Bows")
    orders = "move Host: Ford > Moor > Keep|split Host: Van = Bows|move Van: Hills"
    assert "Van would enter 4 regions" in peace.faults(orders)


def test_a_full_stop_in_a_name_does_not_cut_a_skipped_orders_reason_short(war):
    war.muster("St. Anne", "Valdor", "Vale")
    war.submit(Valdor="move St. Anne: Ford > Moor|conquer St. Anne")
    war("orders strike Valdor 1")
    assert war.turn().skipped == ["St. Anne is in Vale, not in Moor"]
