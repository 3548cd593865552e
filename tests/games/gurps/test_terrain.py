import pytest

from tests.games.gurps.table import HIT, Table, duel

# Cost, attack, defence and range.
TERRAINS = {
    "plains": (1, 0, 0, 0),
    "hills": (2, 1, 0, 1),
    "mountains": (3, 1, 0, 2),
    "forest": (2, 0, 2, -1),
    "jungle": (3, 0, 3, -2),
    "swamp": (3, -1, -1, 0),
    "crops": (1, 0, 0, 0),
    "desert": (1, 0, -1, 0),
    "river": (4, -1, -2, 0),
    "bridge": (1, -2, -2, 0),
    "wall": (5, 1, 3, 1),
    "tower": (7, 1, 4, 2),
    "houses": (2, 1, 1, -1),
    "street": (1, 0, 0, 0),
    "garden": (1, 0, -1, 0),
    "fortress": (3, 2, 2, 1),
}


@pytest.mark.parametrize("name", TERRAINS)
def test_each_terrain(name):
    cost, attack, defence, reach = TERRAINS[name]
    bows = "Bows A1 --type archers --strength 11 --mount 3"
    table = Table(bows, "Guard C1; Far H1", rows=f". {name} {name} . . . . .").turn(Bows="6,6")
    assert table("gurps move Bows B1 --run")[0].cost == cost
    table("gurps set Bows fatigue=0")
    assert table.refuses("gurps shoot Bows Far").endswith(f"here is {max(1, 2 + reach)}.")
    (blow,) = table.blows("gurps shoot Bows Guard")
    assert blow.levels == (12 + attack, 9 + defence)


@pytest.mark.parametrize(("rows", "levels"), [("x.", (14, 9)), (".x", (12, 11))])
def test_each_unit_uses_its_own_hex_and_damage_is_untouched(rows, levels):
    blow, reply = duel(rows=rows).blows(f"gurps attack Pikes Guard {HIT}")
    assert (blow.levels, blow.unscaled, reply.levels) == (levels, 8, (12, 12))


def test_a_house_rule_changes_a_terrain():
    table = duel(rows=".f", rules={"hex-forest": "cost 3, defence 5"})
    assert table.blows("gurps attack Pikes Guard")[0].levels == (12, 14)
