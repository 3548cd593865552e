"""The views of the map, of orders and of factions' months; and battles in histories."""

from tests.games.last_war.conftest import mapped_campaign, peace, war  # noqa: F401

# ruff: noqa: F811


def rows(gm, sql):
    return gm("query", sql)["rows"]


def battles_of(gm, thing):
    events = gm("history", thing)["events"]
    return [each["data"]["name"] for each in events if each["type"] == "BattleRecorded"]


def test_the_map_and_its_people_can_be_joined(war):
    sql = """
        SELECT armies.name, armies.men, units, regions.owner, garrison, skills
        FROM armies JOIN regions ON regions.name = region JOIN characters ON characters.name = commander
    """
    assert rows(war, sql) == [
        ["Host", 20_000, "Pikes", "Valdor", 2_500, "general 1"],
        ["Horde", 4_000, "Axes", "Karsk", 0, "general 1"],
    ]


def test_a_factions_months_add_up(gm):
    gm.play("""
        faction add Valdor --treasury 700000 --income 100000
        unit raise Pikes --faction Valdor --men 500 --skill 12 --free
        advance --months 2
    """)
    sql = "SELECT month, treasury, received, paid, wages, men, deserters FROM faction_months"
    assert rows(gm, sql) == [
        ["1203-01", 700_000, 700_000, 0, 0, 500, 0],
        ["1203-02", 200_000, 100_000, 600_000, 600_000, 500, 0],
        ["1203-03", 300_000, 100_000, 0, 0, 400, 100],
    ]


def test_each_order_that_stood_has_what_came_of_it(war):
    war.submit(Valdor="move Host: Wood")
    war.submit(
        Valdor="tactic Host: offensive|move Host: Ford|special: a spy|special: a bribe",
        Karsk="react Horde: Haven|move Horde: Waste|conquer Horde",
    )
    war.play("""
        orders strike Valdor 1
        orders answer Valdor 2 "He gets in."
        region set Waste owner=Karsk
    """)
    assert {state for (state,) in rows(war, "SELECT state FROM orders")} == {"waiting", "struck"}
    war.turn()
    found = rows(war, "SELECT faction, number, action, army, state, note FROM orders")
    assert [row[:5] for row in found] == [
        ["Valdor", 1, "move", "Host", "done"],
        ["Valdor", 2, "special", None, "answered"],
        ["Valdor", 3, "special", None, "unanswered"],
        ["Valdor", None, "tactic", "Host", "struck"],
        ["Karsk", 1, "react", "Horde", "not fired"],
        ["Karsk", 2, "move", "Horde", "done"],
        ["Karsk", 3, "conquer", "Horde", "refused"],
    ]
    assert found[1][5] == "He gets in."
    assert found[6][5] == war.events("OrderSkipped")[0]["data"]["reason"]


def test_histories_hold_the_battles_that_were_fought_or_entered(war):
    war.put("Host", "Moor")
    war.put("Horde", "Moor")
    war.verdict("Moor")
    war.turn()
    war.put("Horde", "Keep")
    war.play("""
        army assign Host --commander Clerk
        battle record Ambush --loss Pikes=0
        unit raise Scouts --faction Valdor --men 100 --skill 10 --free
        battle fight Duel --attacker Scouts --defender Axes --general Scouts=Seer
    """)
    field = "The Battle of Moor (1203)"
    assert {
        thing: battles_of(war, thing)
        for thing in ("Marshal", "Clerk", "Seer", "Hetman", "Host", "Horde", "Moor", "Keep", "Vale")
    } == {
        "Marshal": [field],
        "Clerk": ["Ambush"],
        "Seer": ["Duel"],
        "Hetman": [field, "Duel"],
        "Host": [field, "Ambush"],
        "Horde": [field, "Duel"],
        "Moor": [field, "Ambush"],
        "Keep": ["Duel"],
        "Vale": [],
    }


def test_an_order_that_a_correction_left_out_takes_no_other_s_place(war):
    war("region set Waste income=1")
    earlier = war.events("RegionRuled")[-1]["entry"]
    war.submit(Valdor="send Ilmar: 5|special: a spy|declare war: Ilmar")
    war("orders strike Valdor 3")
    war("correct", earlier, "--insert", "state ally Valdor Ilmar")
    war("correct", earlier, "--insert", "faction set Valdor treasury=0")
    found = rows(war, "SELECT number, text, state, note IS NOT NULL FROM orders")
    assert found == [
        [1, "special: a spy", "waiting", 0],
        [None, "send Ilmar: 5", "refused", 1],
        [None, "declare war: Ilmar", "refused", 1],
    ]
