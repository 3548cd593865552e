"""Whatever a player writes is an order, a fault, or words that the GM sees."""

import pytest

from ledger import commands
from ledger.events.battles import SIDES
from ledger.games.last_war.events.field_battles import FieldDecided, MoraleTested
from ledger.games.last_war.views import battle_accounts as accounts
from tests.reports.reading import orders, prose, sections

SPY = "special: a spy opens the gates of Keep if the moon is dark"
FINE = "faction debit Karsk 700"


def answer(war, number=1, *do, text="He gets in."):
    flags = [word for command in do for word in ("--do", command)]
    return war("orders answer Valdor", number, text, *flags)


@pytest.mark.parametrize("verb", ["special:", "Speciale:", "2) Azione speciale (1):"])
def test_a_special_action_costs_one_and_its_words_are_not_read(war, verb):
    check = war.check(f"{verb} if Karsk marches, we cancel everything (next turn)")
    assert (check.ok, check.cost) == (True, 1)
    assert check.orders[0].text == "special: if Karsk marches, we cancel everything (next turn)"


def test_a_line_that_cannot_be_read_is_offered_both_ways_out(war):
    check = war.check("poison the wells|assault Host if the gates are open|special:")
    assert [each.line for each in check.unread] == [3, 4, 5]
    assert war.check("move Host: Keep").unread == []


def test_the_sheet_is_kept_whole_and_its_remarks_stand_out_from_the_blank_s_notes(war):
    blank = war("orders template Valdor")["text"]
    written = f"{blank}\nHello!\n{SPY}\n# Can I hire giants?"
    war.play("faction debit Valdor 5")
    war("orders submit", war.write(written))
    (sheet,) = war("turn status")["sheets"]
    assert (sheet["written"], sheet["remarks"]) == (written, ["Can I hire giants?"])
    shown = war.reads("turn status --orders")
    assert "* Remark: Can I hire giants?" in shown
    assert "* 1. special: a spy" in shown


def test_a_remark_outlasts_a_turn_that_was_resolved_before_the_gm_looked(war):
    war.turn(Valdor="defend Host|# Can I hire giants?")
    assert "Can I hire giants?" in war.reads("report --turn 1203")
    assert "giants" not in war.reads("report --turn 1203 --faction Karsk")


def test_an_answer_is_carried_out_at_its_order_s_place_and_told_under_it(war):
    war.put("Host", "Keep")
    war.submit(Valdor=f"plunder Host|{SPY}|conquer Host")
    given = answer(war, 2, "region set Keep holder=Valdor", FINE)
    assert "Karsk was debited 700" in given["events"][0]["text"]
    assert war.region("Keep").holder == "Karsk"
    assert "He gets in" not in war.reads("report --turn 1203 --faction Valdor")
    story = war.turn()
    assert war.region("Keep").owner == "Valdor"
    numbers = [each.data.by_order.number for each in story if each.data.by_order]
    assert numbers == sorted(numbers)
    assert {*numbers} == {1, 2, 3}
    assert 'was judged. The GM\'s answer: "He gets in."' in orders(war)[1]
    assert "700" not in orders(war)[1]
    assert "He gets in" not in war.reads("report --turn 1203 --faction Karsk")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("advance --days 1", "may not move the clock"),
        ("battle fight X --attacker Pikes --defender Axes", "may not move the clock"),
        ("orders withdraw Valdor", "may not move the clock"),
        ("faction debit Nobody 5", "Nobody"),
        ("faction debit Karsk 999999999999", "Karsk"),
    ],
)
def test_an_answer_s_commands_are_checked_at_once(war, command, cause):
    war.submit(Valdor=SPY)
    assert cause in war.is_refused("orders answer Valdor 1 Yes --do", command)
    assert len(war.campaign.unanswered_specials()) == 1


def test_an_answer_follows_its_line_and_lapses_when_that_changes(war):
    war.submit(Valdor=SPY)
    answer(war, 1, FINE)
    war.submit(Valdor=f"move Host: Ford|defend Host|{SPY}")
    war.play("orders strike Valdor 2")
    (special,) = war.campaign.turn_status().sheets[0].specials
    assert (special.number, special.answer, special.commands) == (2, "He gets in.", [FINE])
    changed = war("orders submit", war.sheet("special: two spies"))
    assert "has lapsed" in changed["events"][1]["text"]
    assert "Lapsed: your answer" in war.reads("turn status")
    assert not war.turn().of("TreasuryAdjusted")


@pytest.mark.parametrize(("change", "waiting"), [("number=2", 1), ("text=No.", 2)])
def test_a_correction_can_give_an_answer_to_another_order(war, change, waiting):
    war.submit(Valdor=f"{SPY}|special: a bribe")
    war("correct", answer(war, 1, FINE)["entry"], change)
    assert [each.number for each in war.campaign.unanswered_specials()] == [waiting]
    assert len(war.turn().of("TreasuryAdjusted")) == 1


def test_an_unanswered_one_stays_on_the_desk_and_its_answer_runs_on_its_own_day(war):
    war.submit(Valdor=SPY)
    assert "has no answer" in war("advance --years 1")["warnings"][0]
    assert "has no answer yet" in orders(war)[0]
    war.play("advance --days 3")
    war.submit(Valdor="special: again")
    assert "--turn" in war.is_refused("orders answer Valdor 1 Late")
    before = war.treasury("Karsk")
    war("orders answer Valdor 1 Late --turn 1203 --do", FINE)
    assert war.treasury("Karsk") == before - 700
    assert [each.turn for each in war.campaign.unanswered_specials()] == [1204]
    assert "for 1203" in prose(sections(war, "Valdor", 1204)["Rulings"])


def test_an_answer_that_has_become_impossible_does_nothing_and_tells_no_secret(war):
    war.submit(Valdor=SPY)
    answer(war, 1, FINE, "unit recruit Axes --men 5")
    war.play("unit disband Axes")
    story = war.turn()
    assert (len(story.of("AnswerLapsed")), story.of("TreasuryAdjusted")) == (1, [])
    assert "Axes" not in war.reads("report --turn 1203 --faction Valdor")
    assert len(war.campaign.unanswered_specials()) == 1


@pytest.mark.parametrize("choice", ["--keep-outcomes", "--refight"])
def test_what_an_answer_makes_outlasts_a_correction_and_a_merge(war, choice):
    war.play("timeline fork side")
    war.submit(Valdor=f"grant passage: Ilmar|{SPY}|send Ilmar: 5")
    sheet = war.events("OrdersSubmitted")[0]["entry"]
    raising = "unit raise Spies --faction Valdor --men 90 --skill 12"
    answer(war, 2, raising, "unit recruit Spies --men 3")
    war.play("character add Extra --faction Karsk \n advance --years 1")
    war("correct", sheet, "1=", choice)
    spy, gift = orders(war)
    assert ("He gets in" in spy, "paid Ilmar 5" in gift) == (True, True)
    war.play("timeline switch side \n character add Other --faction Karsk")
    war("timeline merge main")
    assert war.campaign.unit("Spies").men == 93


def test_like_orders_keep_their_own_prices(peace):
    peace.play("region set Vale population=40")
    peace.turn(Valdor="raise A: 200 archers, in Vale|raise B: 200 cavalry, in Vale")
    archers, cavalry = orders(peace)
    assert ("200 archers in Vale, for 40,000" in archers, "cavalry" in archers) == (True, False)
    assert ("B mustered" in cavalry, "archers" in cavalry) == (True, False)


def test_a_line_that_was_held_back_is_reported_with_its_reason(war):
    war("orders submit --partial", war.sheet("defend Host|move Host: Atlantis"))
    story = war.turn()
    assert len(story.of("LineNotTaken")) == 1
    assert orders(war)[1].startswith('Line 4, "move Host: Atlantis", was not taken.')
    assert "Atlantis" in orders(war)[1].partition("not taken.")[2]


def test_a_faction_that_sent_nothing_is_told_so_and_its_missed_turns_are_counted(war):
    war.do(commands.Hold(faction="Karsk"))
    war.turn(Valdor="defend Host")
    war.turn(Valdor="defend Host", Karsk="defend Horde")
    told = sections(war, "Karsk")
    assert "Your orders for 1203" not in told
    assert "No sheet came from Karsk" in prose(told["No sheet from Karsk for 1203"])
    assert war.campaign.turn_status().missed == {"Karsk": 1, "Ilmar": 2}
    assert war.campaign.missing_sheets() == ["Valdor", "Karsk", "Ilmar"]


def test_a_year_in_which_nothing_happens_is_missed_all_the_same(war):
    war.turn(Valdor="")
    war.turn()
    assert war("turn show")["events"] == []
    assert war.campaign.turn_status().missed == {"Valdor": 1, "Karsk": 2, "Ilmar": 2}
    assert "No sheet came from Valdor" in war.reads("report --faction Valdor --turn 1204")


def test_a_levy_s_check_says_what_it_will_cost_each_month(war):
    war.play("rule set wage 10 \n region set Vale population=20 income=900000")
    (levy,) = war.check("raise Bows: 2000 archers, in Vale").orders
    # Two of its 20 points of population, and 2,000 men of Skill 9 at 10 a point.
    assert (levy.income_lost, levy.wages) == (90_000, 180_000)
    assert "90,000 of income and 180,000 of wages" in war.reads("orders check sheet.txt")


def test_a_second_battle_in_one_place_and_year_has_its_own_name(war):
    war.put("Horde", "Moor")
    war.muster("Van", "Valdor", "Ford")
    war.verdict("Moor", "Karsk")
    story = war.turn(Valdor="move Van: Moor|move Host: Ford > Moor")
    assert [each.name for each in story.of("BattleRecorded")] == [
        "The Battle of Moor (1203)",
        "The Second Battle of Moor (1203)",
    ]


def test_a_reaction_s_events_name_the_reaction_and_not_the_invader_s_march(war):
    story = war.turn(
        Valdor="move Host: Ford > Moor", Karsk="grant passage: Ilmar|react Horde: Moor"
    )
    (fired,), (battle,) = story.of("ReactionFired"), story.of("BattleRecorded")
    assert fired.by_order == battle.by_order
    assert (fired.by_order.faction, fired.by_order.number) == (fired.faction, 2)
    assert story.of("ArmyMoved")[0].by_order.number == 1


def test_a_winner_whose_nerve_failed_too_is_not_said_to_have_run():
    sides = {side: accounts._Side([], {}, name) for side, name in zip(SIDES, "AB", strict=True)}
    tests = [
        MoraleTested.model_construct(round=3, side=side, defeat=defeat)
        for side, defeat in zip(SIDES, ("rout", "disaster"), strict=True)
    ]
    end = FieldDecided.model_construct(loser="defenders", reason="failed worse")
    told = accounts._turning_points(accounts._Battle(sides, None, tests), end)
    assert list(told) == ["In round 3 A wavered; B fell apart."]


def test_a_kept_turn_names_each_answer_that_it_was_played_without(war):
    def lapses(*change):
        said = war("correct", *change, "--keep-outcomes", "--dry-run")["consequences"]
        return [each.split("It was: ")[1] for each in said if "without that answer" in each]

    gift = war("faction credit Karsk 5")["entry"]
    war.submit(Valdor=f"{SPY}|special: a bribe")
    given = answer(war, 1, FINE)["entry"]
    war.turn()
    assert lapses(gift, "amount=6") == []
    assert lapses(given, "text=Caught.") == ['"Caught."']
    assert lapses(given, "--insert", "orders answer Valdor 2 Taken.") == ['"Taken."']
