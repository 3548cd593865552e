from pathlib import Path
from types import SimpleNamespace

import pytest

from ledger.games.gurps.maps import laid_out
from ledger.values import hexes
from ledger.values.errors import Refused


def unit(id, name):
    return SimpleNamespace(id=id, name=name, first_name=name)


SIDES = {
    "attackers": [unit(1, "Pikes"), unit(2, "Légion #2")],
    "defenders": [unit(3, "Guard")],
}


@pytest.mark.parametrize(
    "text",
    [
        ".hf\nr=o",
        "# The ford: a sketch\n\n. h f  # north\n r = o\n",
        ".,H,F,,\n,,,,\nR;=;O",
        "| . | h | f |\r\n\tr\t=\to\r\n",
        "plains hills forest\nriver street houses",
        "plain hill forests\nrivers = house",
    ],
)
def test_the_ways_to_write_rows(text):
    assert laid_out(text, SIDES)[0] == (".hf", "r=o")


def test_units_are_placed_by_name_or_by_side():
    text = "....\n....\nLÉGION #2: b2  # in reserve\nattackers: C1, C2\ndefenders: D2"
    assert laid_out(text, SIDES)[1] == {1: "C1", 2: "B2", 3: "D2"}


def test_with_no_map_the_sides_face_each_other_across_a_plain():
    rows, places = laid_out(None, SIDES)
    assert rows == ("." * 12,) * 8
    assert [places[unit][0] for unit in (1, 2, 3)] == ["A", "A", "L"]


def test_the_plain_holds_the_largest_battle_and_is_the_same_turned_about():
    units = [unit(nth, f"Unit {nth}") for nth in range(200)]
    rows, places = laid_out(None, {"attackers": units[:100], "defenders": units[100:]})
    assert len(set(places.values())) == 200
    for nth in range(100):
        column, row = hexes.place_of(places[nth])
        assert places[100 + nth] == hexes.hex_at(len(rows[0]) - 1 - column, len(rows) - 1 - row)


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("....\n..q.", 2, 3, '"q" is no terrain'),
        ("# north\n. . ? .", 2, 5, '"?" is no terrain'),
        (". woods .\n. woods .", 1, 3, '"woods" is no terrain'),
        (".,,h\n.,,h", 1, 3, "A cell is empty"),
        (",h,h\nh,h", 1, 1, "A cell is empty"),
        ("....\n...", 2, 3, "has 3 hexes, and the first has 4"),
        ("." * 100, 1, 1, "at most 99"),
        (".\n" * 100, 100, 1, "at most 99"),
        ("....\nPikes: E1", 2, 8, "They run from A1 to D1"),
        ("....\nPikes: 1A", 2, 8, 'no hex "1A"'),
        ("....\nPikes: A1\nGuard: A1", 3, 8, "a hex holds one unit"),
        ("....\nPikes: A1 B1", 2, 6, "one hex, once"),
        ("....\nPikes: A1\nPikes: B1", 3, 6, "one hex, once"),
        ("....\nPykes: A1", 2, 1, 'Did you mean "Pikes"'),
    ],
)
def test_a_bad_map_names_its_line_and_column(text, line, column, cause):
    with pytest.raises(Refused, match=f"^Line {line}, column {column} of the map") as refusal:
        laid_out(text, SIDES)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"), [("", "is empty"), ("# to do: draw", "is empty"), ("..", "no hex left for Guard")]
)  # fmt: skip
def test_a_map_with_too_little_on_it(text, cause):
    with pytest.raises(Refused, match=cause):
        laid_out(text, SIDES)


def test_the_battle_keeps_its_map_when_the_file_is_gone(hosts):
    Path("ford.map").write_bytes(". h f\r\n r = o\r\nGuard: C2\r\n".encode("utf-16"))
    hosts("battle begin Ford --attacker Pikes --defender Guard --map ford.map")
    Path("ford.map").unlink()
    assert hosts("battle show")["situation"]["map"][:3] == [
        "    A   B   C",
        " 1  .   h   f",
        " 2    1   =   2",
    ]
