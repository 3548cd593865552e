import pytest

from tests.games.chronicle.table import company


def test_troops_are_placed_by_turns_defenders_first_and_then_characters(table):
    table.meet(
        company("Van", "Pikes", "Aldric") + company("Watch", "Guard", "Vex"),
        "Pikes Bills",
        "Guard Levy",
    )
    table("chronicle epic")
    assert "Next: Guard or Levy" in table.refuses("chronicle place Pikes 10,30")
    due = []
    for piece in (
        "Guard 10,5",
        "Pikes 10,30",
        "Levy 30,5",
        "Bills 30,30",
        "Vex 1,1",
        "Aldric 9,30",
    ):
        assert "every piece has been placed" in table.refuses("chronicle initiative")
        due.append(table.now.to_act)
        table(f"chronicle place {piece}")
    assert due == ["Guard or Levy", "Pikes or Bills", "Levy", "Bills", "Vex", "Aldric"]
    table("chronicle initiative")
    assert [roll.dice for roll in table.events[0].dice()[:2]] == [2, 2]
    table.has("Pikes", initiative=0)


@pytest.mark.parametrize(
    ("square", "cause"),
    [("20,22", "at most 2"), ("31,15", "at most 2"), ("0,1", "run from 1,1"), ("B4", "X,Y")],
)
def test_a_troop_stands_on_the_board_and_clear_of_other_reaches(table, square, cause):
    table.meet()
    table("chronicle epic \n chronicle place Guard 20,15")
    assert cause in table.refuses(f"chronicle place Pikes {square}")


@pytest.mark.parametrize(("engaged", "apart"), [("20,24", "20,25"), ("33,15", "34,15")])
def test_reaches_of_fourteen_by_ten_engage_when_they_overlap(table, engaged, apart):
    table.meet()
    table(f"chronicle epic \n chronicle place Guard 20,15 \n chronicle place Pikes {apart}")
    assert "not engaged" in table.refuses("chronicle attack Pikes Guard")
    assert "Pikes attacked" in table(
        f"chronicle move Pikes {engaged} \n chronicle attack Pikes Guard"
    )


def test_a_troop_moves_once_a_round_as_far_as_its_move_and_faces_that_way(lines):
    table = lines()
    assert "moves 4 metres, not 5" in table.refuses("chronicle move Pikes 25,23")
    assert "Only a character" in table.refuses("chronicle move Pikes 24,23 --attach Guard")
    table("chronicle move Pikes 24,23")
    table.has("Pikes", facing="east")
    assert "spent this round's move" in table.refuses("chronicle move Pikes 25,23")
    table("chronicle attack Pikes Guard --roll attack=3")
    table.has("Pikes", facing="north")


@pytest.mark.parametrize(
    ("square", "troop"), [("13,28", "Pikes"), ("12,28", None), ("13,29", None)]
)
def test_a_character_in_an_allied_reach_is_attached(led, square, troop):
    led(brienne=square).has("Brienne", attached=troop)


def test_a_character_in_two_reaches_chooses_and_has_half_his_move(led, table):
    table("character set Brienne move=5")
    led(brienne="25,23")
    assert "moves 2 metres, not 3" in table.refuses("chronicle move Brienne 28,23")
    assert "out of Bills's reach" in table.refuses("chronicle move Brienne 24,23 --attach Bills")
    table("chronicle move Brienne 27,23 --attach Bills")
    table.has("Brienne", attached="Bills")


def test_following_or_resisting_a_march_takes_the_next_move(led):
    table = led()
    table("chronicle coordinate Brienne Pikes --roll coordinate=18")
    assert "Vex is not attached" in table.refuses("chronicle move Pikes 16,23 --resist Vex")
    table("chronicle move Pikes 16,23 --resist Aldric \n chronicle wait Pikes")
    table.has("Brienne", at="16,23")
    table.has("Aldric", at="20,25")
    assert "spent this round's move" in table.refuses("chronicle move Aldric 19,25")
    table("chronicle wait Aldric \n chronicle wait Vex \n chronicle wait Pikes")
    assert "spent this round's move" in table.refuses("chronicle move Brienne 17,23")
    assert "moved to 19,25" in table("chronicle wait Brienne \n chronicle move Aldric 19,25")


def test_tension_costs_a_troop_with_no_leader_a_point_of_morale(led):
    table = led()
    table("chronicle wait Brienne \n chronicle wait Aldric \n chronicle wait Vex")
    assert [table.row(unit)["morale"] for unit in ("Pikes", "Bills", "Guard")] == [6, 5, 6]


def test_tension_never_takes_the_last_point(lines):
    table = lines()
    table("chronicle wait Pikes \n chronicle wait Guard \n" * 7)
    table.has("Pikes", morale=1, state="organised")


def test_merging_similar_troops_removes_integrity_points(led):
    table = led(pikes="endurance=4 integrity=3")
    assert "no Integrity points" in table.refuses("chronicle merge Pikes Bills")
    assert "similar troops of one side" in table.refuses("chronicle merge Guard Pikes")
    assert "Bills became part of Pikes" in table("chronicle merge Bills Pikes")
    table.has("Pikes", integrity=1)
    table.has("Bills", state="merged", at=None)


def test_troops_of_different_origins_do_not_merge(led):
    assert "similar" in led(pikes="integrity=1 origin=hillmen").refuses(
        "chronicle merge Bills Pikes"
    )


def test_a_routed_troop_cannot_merge_its_way_out_of_the_rout(led):
    table = led(pikes="integrity=1")
    table("chronicle fall Aldric --roll pikes=6 --roll bills=2")
    table("chronicle fall Brienne --roll pikes=6 --roll bills=2")
    assert "only a Rally" in table.refuses("chronicle merge Bills Pikes")
