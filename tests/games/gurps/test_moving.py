"""Speed, running, preparing, and the hexes themselves."""

from itertools import product

import pytest

from ledger.values import hexes
from tests.games.gurps.table import Table


def marching(rows="........", pikes="", **options):
    return Table(f"Pikes A1 {pikes}", "Guard H1", rows=rows, **options).turn(Pikes="6,6")


@pytest.mark.parametrize(
    ("pikes", "furthest", "beyond"),
    [("", "C1", "D1"), ("--strength 11", "D1", "E1"), ("--mount 3", "F1", "G1")],
)
def test_a_move_goes_as_far_as_speed(pikes, furthest, beyond):
    table = marching(pikes=pikes)
    assert "costs Speed by its terrain" in table.refuses(f"gurps move Pikes {beyond}")
    table(f"gurps move Pikes {furthest}")
    assert (table["Pikes"].hex, table["Pikes"].fatigue) == (furthest, 0)


def test_running_is_one_more_speed_for_a_point_of_fatigue():
    table = marching()
    assert "takes 4, and Pikes has 3" in table.refuses("gurps move Pikes E1 --run")
    table("gurps move Pikes d1 --run")
    assert (table["Pikes"].hex, table["Pikes"].fatigue, table.morale("Pikes")) == ("D1", 1, 5)


def test_a_move_takes_the_cheapest_way_unless_it_is_given_stops():
    table = marching(".r......\n........", "--mount 3")
    (round_about,) = table("gurps move Pikes C1")
    (wading,) = table("gurps move Pikes B1 A1")
    assert (round_about.path, round_about.cost) == (("A2", "B2", "C1"), 3)
    assert (wading.path, wading.cost) == (("B1", "A1"), 5)


@pytest.mark.parametrize(
    ("place", "rule"),
    [
        ("B1", "A hex holds one unit, and Bows is in B1"),
        ("C1", "others block every way"),
        ("A1", "in A1 already"),
        ("A2", "They run from A1 to H1"),
    ],
)
def test_where_a_unit_cannot_go(place, rule):
    table = Table("Pikes A1; Bows B1", "Guard H1", rows="........").turn(Pikes="6,6")
    assert rule in table.refuses(f"gurps move Pikes {place}")


def test_five_preparations_give_ten_speed_and_a_sixth_nothing():
    table, gained = marching(".t......"), []
    for _ in range(6):
        table("gurps prepare Pikes")
        gained.append(table["Pikes"].prepared)
        table.next_turn(Pikes="6,6")
    assert gained == [2, 4, 6, 8, 10, 10]
    assert table("gurps move Pikes G1")[0].cost == 12
    assert table["Pikes"].prepared == 0


def test_preparations_must_come_in_a_row():
    table = marching(".r......")
    table("gurps prepare Pikes")
    table("gurps rest Pikes")
    assert "takes 4, and Pikes has 2" in table.next_turn(Pikes="6,6").refuses("gurps move Pikes B1")


def test_preparing_needs_ground_that_costs_more_than_speed():
    assert "costs more than a unit's Speed" in marching(".ht.....").refuses("gurps prepare Pikes")


def test_house_rules_change_running_and_preparing():
    table = marching(".t......", rules={"running": 3, "preparation": 4, "preparations": 1})
    table("gurps prepare Pikes")
    table("gurps prepare Pikes")
    assert "Pikes has 9" in table.next_turn(Pikes="6,6").refuses("gurps move Pikes E1 --run")


def test_every_second_row_lies_half_a_hex_to_the_right():
    assert set(hexes.around("B2")) == {"A2", "C2", "B1", "C1", "B3", "C3"}
    assert set(hexes.around("B3")) == {"A3", "C3", "A2", "B2", "A4", "B4"}
    assert set(hexes.around("A1")) == {"B1", "A2"}


def test_columns_go_on_past_z():
    assert (hexes.hex_at(26, 0), hexes.place_of("CU99")) == ("AA1", (98, 98))


def test_a_line_is_an_unbroken_chain_of_hexes():
    places = [hexes.hex_at(column, row) for column in range(1, 6) for row in range(1, 6)]
    for one, other in product(places, places):
        for line in hexes.lines_between(one, other) if one != other else ():
            chain = [one, *line, other]
            assert len(chain) == hexes.distance(one, other) + 1
            assert all(chain[nth + 1] in hexes.around(chain[nth]) for nth in range(len(line) + 1))
