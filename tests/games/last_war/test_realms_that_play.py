"""A faction with a temper and no sheet writes its own."""

import shutil

import pytest

from ledger import commands
from ledger.event_types import OrdersSubmitted
from ledger.games.last_war.autoplay import sheets
from ledger.games.last_war.autoplay.wishes import Line
from scripts import balance_wars, balance_worlds
from scripts.balance_bench import among
from tests.games.last_war.table import Table


def temper(table, faction="Valdor", temper="steady", npc=True):
    table.do(commands.SetState(faction=faction, temper=temper, npc=npc))


def suggested(table, faction="Valdor"):
    return [order["text"] for order in table("orders suggest", faction)["orders"]]


def handed_in(table):
    engine = table.campaign._engine
    return [each.event for each in engine.reader.of_types(engine.point(), [OrdersSubmitted])]


def written(table):
    return [[order.text for order in each.orders] for each in handed_in(table)]


def test_with_no_temper_a_faction_does_nothing_and_an_advance_is_one_entry(war):
    before = war("status")["head"]
    assert war("advance --years 2")["entry"] == before + 1
    assert written(war) == []


def test_the_sheet_that_is_suggested_passes_today_and_is_the_one_that_is_played(war):
    temper(war)
    suggestion = war("orders suggest Valdor")
    lines = [order["text"] for order in suggestion["orders"]]
    assert {"move Host: Ford > Moor", "conquer Host"} <= set(lines)
    assert all(order["reason"] for order in suggestion["orders"])
    check = war.campaign.check_orders(war.write(suggestion["text"]))
    assert (check.faults, [order.text for order in check.orders]) == ([], lines)
    preview = [each.text for each in war.campaign.preview_turn().events]
    assert [each.text for each in war.turn()] == preview
    assert written(war) == [lines]
    assert war.region("Moor").owner == "Valdor"


def test_a_sheet_that_is_in_stands(war):
    temper(war)
    war.turn(Valdor="defend Host")
    assert written(war) == [["defend Host"]]


def test_a_long_advance_is_one_undo_and_the_size_of_its_steps_does_not_matter(war, tmp_path):
    temper(war)
    temper(war, "Karsk", "warlike")
    twin = Table(shutil.copyfile(war.location, tmp_path / "twin.db"))
    before, answer = war("status"), war("advance --years 3 --key once")
    assert [len(written(war)), answer["date"]] == [6, "1206-01-01"]
    assert war("advance --years 3 --key once")["events"] == answer["events"]
    with twin.campaign:
        for months in (5, 7, 23, 1):
            twin.do(commands.Advance(months=months))
        assert written(twin) == written(war)
        assert twin.campaign.status().armies == war.campaign.status().armies
    war("undo")
    assert war("status") == before
    war("redo")
    assert len(written(war)) == 6
    assert war("verify")["ok"]


def test_a_stand_in_is_waited_for_and_writes_when_the_gm_goes_on(war):
    temper(war, "Karsk", npc=False)
    temper(war, "Ilmar")
    war.submit(Valdor="defend Host")
    before = war("status")
    for _ in range(2):
        answer = war("advance --years 2 --wait-for-orders")
        assert (answer["date"], answer["waiting_for"]) == ("1203-12-31", ["Karsk"])
    assert len(written(war)) == 1
    war("undo")
    assert war("status") == before
    war("advance --years 1")
    assert len(written(war)) == 3


def test_an_advance_that_stops_in_a_later_year_is_one_undo_too(war):
    temper(war, "Ilmar")
    war.submit(Valdor="defend Host", Karsk="defend Horde")
    before, answer = war("status"), war("advance --years 3 --wait-for-orders")
    assert (answer["date"], answer["waiting_for"]) == ("1204-12-31", ["Valdor", "Karsk"])
    assert len(written(war)) == 3
    war("undo")
    assert war("status") == before


@pytest.mark.parametrize(("flag", "day"), [("", "1206-01-01"), ("--wait-for-orders", "1204-12-31")])
def test_a_long_advance_gives_its_words_once_on_the_day_that_it_reaches(war, flag, day):
    temper(war, "Ilmar")
    war.submit(Valdor="defend Host", Karsk="defend Horde")
    before, line = war("status"), f"advance --years 3 {flag} --tell Comets. --key once"
    for answer in (war(line), war(line)):
        assert [each["date"] for each in answer["events"] if "Comets." in each["text"]] == [day]
    assert war.reads("report --faction Karsk --from 1203-01-01").count("Comets.") == 1
    war("undo")
    assert war("status") == before


def test_its_sheet_is_corrected_as_a_players_is(war):
    temper(war)
    war("advance --years 1")
    (sheet,) = war.events("OrdersSubmitted")
    dropped = [f"{nth}=" for nth in range(2, len(written(war)[0]) + 1)]
    war("correct", sheet["entry"], "1=defend Host", *dropped)
    assert (written(war), war.where("Host")) == ([["defend Host"]], "Vale")


def test_a_stand_in_s_sheet_that_is_corrected_is_still_not_its_player_s(war):
    temper(war, npc=False)
    war("advance --years 1")
    (sheet,) = war.events("OrdersSubmitted")
    dropped = [f"{nth}=" for nth in range(2, len(written(war)[0]) + 1)]
    war("correct", sheet["entry"], "1=defend Host", *dropped)
    assert "a stand-in wrote one" in war.reads("report --turn 1203 --faction Valdor")
    assert war("turn status")["missed"]["Valdor"] == 1


def test_what_it_has_not_seen_changes_nothing(war):
    temper(war)
    before = suggested(war)
    war("unit set Axes men=20000")
    war("faction set Karsk treasury=0")
    war.put("Horde", "Moor")
    war.submit(Karsk="move Horde: Ford")
    assert suggested(war) == before
    war.put("Horde", "Ford")
    assert "move Host: Ford" in suggested(war)


def test_it_relieves_a_siege(war):
    temper(war)
    war.put("Host", "Ford")
    war.put("Horde", "Vale")
    war("siege begin Horde")
    order = war("orders suggest Valdor")["orders"][0]
    assert order == {"text": "move Host: Vale", "reason": "to relieve Vale"}


def test_it_defends_against_an_enemy_too_strong_to_attack(war):
    temper(war, "Karsk")
    war.put("Host", "Hills")
    assert suggested(war, "Karsk")[0] == "defend Horde"


def test_it_names_a_general_and_takes_free_land(peace):
    temper(peace, "Karsk", "timid")
    peace.do(commands.AssignCommander(army="Horde"))
    assert suggested(peace, "Karsk")[:3] == [
        *("assign Horde: Hetman", "move Horde: Waste", "conquer Horde")
    ]


def test_it_raises_and_builds_only_what_it_can_pay_for(peace):
    temper(peace, "Karsk", "timid")
    assert {"raise", "build"} <= {line.split()[0] for line in suggested(peace, "Karsk")}
    peace("faction set Karsk treasury=0")
    assert not {"raise", "build"} & {line.split()[0] for line in suggested(peace, "Karsk")}


@pytest.mark.parametrize(
    ("mood", "npc", "wars"), [("warlike", True, 1), ("timid", True, 0), ("warlike", False, 0)]
)
def test_it_makes_war_on_a_weaker_neighbour_by_its_temper_but_never_as_a_stand_in(
    peace, mood, npc, wars
):
    temper(peace, "Valdor", mood, npc)
    assert [line for line in suggested(peace) if line.startswith("declare")] == [
        "declare war: Ilmar, public"
    ] * wars


@pytest.mark.parametrize(
    ("npc", "terms", "peaces"),
    [
        (True, "", 1),
        (True, ", cede Moor", 1),
        (True, ", cede Moor, cede Keep", 0),
        (False, "", 1),
        (False, ", cede Moor", 0),
        (False, ", tribute 1 for 1 turn from Karsk", 0),
    ],
)
def test_when_it_is_losing_it_takes_a_bearable_peace_but_a_stand_in_gives_nothing(
    war, npc, terms, peaces
):
    war("advance --years 1")
    war.put("Host", "Moor")
    temper(war, "Karsk", npc=npc)
    assert len(war.turn(Valdor=f"make peace: Karsk{terms}").of("PeaceMade")) == peaces


@pytest.fixture
def offered(war):
    """Karsk has offered Valdor's player peace, at the end of the last turn."""
    war("advance --years 1")
    temper(war, "Karsk", "timid")
    (lapsed,) = war.turn().told("OfferLapsed")
    assert "can still be accepted" in lapsed
    return war


def test_it_keeps_its_word_to_a_player_in_the_next_turn_however_the_war_now_stands(offered):
    temper(offered, "Karsk", "warlike")
    offered("unit set Pikes men=10")
    assert offered.check("accept peace: Karsk").warnings == []
    story = offered.turn(Valdor="accept peace: Karsk")
    assert (len(story.of("PeaceMade")), story.skipped) == (1, [])


def test_its_offer_stands_for_one_turn_and_binds_no_player_unasked(offered):
    temper(offered, "Karsk", "warlike")
    offered("unit set Pikes men=10")
    offered.put("Host", "Moor")
    offered.muster("Guard", "Karsk", "Hills", men=20_000)
    assert offered.turn().of("PeaceMade") == []
    assert "no such offer" in offered.faults("accept peace: Karsk")


def test_an_offer_that_is_declined_is_not_left_open(offered):
    offered.turn(Valdor="decline peace: Karsk")
    assert "no such offer" in offered.faults("accept peace: Karsk")


@pytest.mark.parametrize(
    "line", ["state set Karsk temper=none", "state peace Karsk Valdor", "orders hold Karsk"]
)
def test_the_gm_can_overtake_an_offer_that_was_left_open(offered, line):
    offered(line)
    assert "no such offer" in offered.faults("accept peace: Karsk")


def test_its_offer_of_alliance_is_left_open_too(war):
    temper(war, "Ilmar")
    war.do(commands.RuleWar(faction="Ilmar", other="Karsk"))
    assert "Ilmar offered Valdor an alliance" in str(war.turn().told("OfferLapsed"))
    assert war.turn(Valdor="accept alliance: Ilmar").of("AllianceMade")


def test_two_realms_end_a_long_war_by_themselves(war):
    war("advance --years 6")
    temper(war)
    temper(war, "Karsk")
    assert war.turn().of("PeaceMade")


@pytest.mark.parametrize(
    ("name", "allied"), [("rumours=0", True), ("rumours=2", False), ("standing=-2", False)]
)
def test_it_allies_against_a_common_enemy_but_not_with_a_warmonger(war, name, allied):
    temper(war, "Ilmar")
    war.do(commands.RuleWar(faction="Ilmar", other="Karsk"))
    war(f"state set Valdor {name}")
    assert bool(war.turn(Valdor="ally: Ilmar, against Karsk").of("AllianceMade")) == allied


def test_it_keeps_watch_on_a_neighbour_of_whom_there_are_rumours(peace):
    temper(peace, "Valdor", "timid")
    assert "react Host" not in suggested(peace)
    peace("state set Karsk rumours=2")
    assert "react Host" in suggested(peace)


def test_a_line_that_the_rules_refuse_is_held_back_and_stops_no_clock(war, monkeypatch):
    lines = [
        Line("besiege", " Host", "a"),
        Line("defend", " None", "b"),
        Line("defend", " Host", "c"),
    ]
    monkeypatch.setattr(sheets, "lines_for", lambda *_: lines)
    temper(war)
    war.turn()
    (sheet,) = handed_in(war)
    assert written(war) == [["defend Host"]]
    assert {line.text for line in sheet.held} == {"besiege Host", "defend None"}


def test_its_reasons_are_for_the_gm_alone(war):
    temper(war, npc=False)
    war.turn()
    assert "to take Moor from the enemy" in war.events("OrdersExplained")[0]["text"]
    report = war.reads("report --faction Valdor --turn 1203")
    assert "stand-in" in report
    assert "conquer Host" in report
    assert "to take Moor" not in report
    assert war("turn status")["missed"]["Valdor"] == 1


def test_a_small_world_plays_itself_with_no_line_refused_and_no_wage_missed():
    chronicle = balance_worlds.Chronicle(balance_worlds.chequerboard({}, 2, 3), checks=True)
    events = [event for _ in range(8) for event in chronicle.year()]
    kinds = {event.kind for event in events}
    assert {"WarDeclared", "RegionConquered", "PeaceMade", "UnitMustered"} <= kinds
    assert "WagesMissed" not in kinds
    sheets_in = among(events, OrdersSubmitted)
    assert (chronicle.faults, [each.held for each in sheets_in if each.held]) == (0, [])


def test_a_warlike_realm_beats_one_that_does_nothing():
    warlike = balance_wars.Strategy(balance_wars.TEMPERS["warlike"])
    assert balance_wars.war(warlike, balance_wars.Strategy(None), "test", {}) == 1
