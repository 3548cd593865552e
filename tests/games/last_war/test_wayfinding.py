"""A march needs only its goal."""

import pytest

from ledger import commands


def read(table, orders):
    check = table.check(orders)
    assert check.faults == []
    return [order.text for order in check.orders]


def bypass(table, *names, owner=None):
    """A second road from Vale to Moor."""
    for name, before in zip(names, ["Vale", *names], strict=False):
        border = [before, "Moor"] if name == names[-1] else [before]
        table.do(commands.AddRegion(name=name, owner=owner, border=border))


@pytest.mark.parametrize("line", ["move Host: Keep", "Host marches to Keep", "Muovo Host a Keep"])
def test_the_goal_is_enough(war, line):
    assert read(war, line) == ["move Host: Ford > Moor > Keep"]
    war.turn(Valdor=line)
    assert war.where("Host") == "Keep"


@pytest.mark.parametrize("line", ["move Host: Lane > Moor", "Host marches to Moor via Lane"])
def test_a_region_on_the_way_steers(war, line):
    bypass(war, "Track", "Lane")
    assert read(war, line) == ["move Host: Track > Lane > Moor"]


@pytest.mark.parametrize("at_war", [False, True])
def test_it_goes_round_the_land_of_a_third_party(war, at_war):
    bypass(war, "Track", "Lane")
    war("region set Ford owner=Ilmar")
    if at_war:
        war.do(commands.RuleWar(faction="Valdor", other="Ilmar"))
    assert read(war, "move Host: Moor") == ["move Host: Track > Lane > Moor"]


def test_it_crosses_closed_land_only_with_leave_or_when_told_to(war):
    war("region set Ford owner=Ilmar")
    assert "closed, such as Ford of Ilmar" in war.faults("move Host: Keep")
    way = "move Host: Ford > Moor > Keep"
    assert read(war, "move Host: Ford > Keep") == [way]
    assert read(war, "declare war: Ilmar|move Host: Keep")[1] == way
    war.do(commands.RulePassage(faction="Ilmar", other="Valdor"))
    assert read(war, "move Host: Keep") == [way]


def test_an_alliance_that_the_sheet_breaks_opens_no_road(war):
    war("region set Ford owner=Ilmar")
    war.do(commands.RuleAlliance(faction="Valdor", other="Ilmar"))
    assert war.faults("move Host: Keep") == ""
    assert "closed" in war.faults("break alliance: Ilmar|move Host: Keep")


def test_a_goal_with_no_way_to_it_is_a_fault(war):
    war.do(commands.AddRegion(name="Isle", border=["Sea"]))
    assert "No way that this army can take leads from Vale to Isle" in war.faults("move Host: Isle")


def test_where_the_enemy_stands_changes_no_way(war):
    bypass(war, "Track")
    before = read(war, "move Host: Keep")
    war.put("Horde", before[0].split(": ")[1].split(" > ")[0])
    assert read(war, "move Host: Keep") == before


def test_a_far_goal_is_marched_towards_and_the_next_template_carries_it_on(war):
    war.put("Horde", "Haven")
    (line,) = read(war, "move Host: Waste > Far")
    assert line == "move Host: Ford > Moor > Keep, towards Waste > Far"
    assert read(war, line) == [line]
    war.turn(Valdor="move Host: Waste > Far")
    assert war.where("Host") == "Keep"
    template = war.campaign.orders_template("Valdor").text
    assert template.endswith("\nmove Host: Waste > Far")
    war.campaign.submit_orders(war.write(template))
    war.turn()
    assert war.where("Host") == "Far"
    assert "\nmove" not in war.campaign.orders_template("Valdor").text


def test_a_forced_march_presses_on_towards_the_goal(war):
    assert read(war, "move Host: Far|forced march Host") == [
        "move Host: Ford > Moor > Keep, towards Far",
        "forced march Host: Hills > Waste, towards Far",
    ]
    assert read(war, "forced march Host: Waste") == [
        "forced march Host: Ford > Moor > Keep > Hills > Waste"
    ]


def test_what_was_meant_for_the_goal_is_not_done_on_the_way(war):
    assert "does not reach Haven in this turn" in war.faults("Host marches to Haven and assaults")
    assert war.faults("move Host: Haven|assault Host: Keep") == ""


@pytest.mark.parametrize("in_the_turn", [False, True])
def test_a_borrower_s_goal_is_not_in_the_lender_s_template(war, in_the_turn):
    war.play("state ally Valdor Ilmar \n army lend Host --to Ilmar \n state war Ilmar Karsk")
    war.put("Horde", "Haven")
    if in_the_turn:
        war.turn(Ilmar="move Host: Far|break alliance: Valdor")
    else:
        war.turn(Ilmar="move Host: Far")
        assert war.campaign.orders_template("Ilmar").text.endswith("\nmove Host: Far")
        war("state ally Valdor Ilmar --stop")
    assert (war.where("Host"), war.army("Host").lent_to) == ("Keep", None)
    assert "\nmove" not in war.campaign.orders_template("Valdor").text
