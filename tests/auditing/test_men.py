"""Every man who is lost is counted, with his cause, and a faction's men balance."""

from collections import Counter

import pytest

from ledger import commands
from tests.auditing.balance import require_balance
from tests.formats.test_formats import unpacked
from tests.games.last_war.conftest import mapped_campaign, peace, war  # noqa: F401
from tests.gm import GM

# ruff: noqa: F811

BOOK = """
[[rules]]
name = "Hunger"
for = "unit"
every = "month"
do = ["men -= 7"]
"""


def rows(gm, sql):
    return gm("query", sql)["rows"]


def losses(gm):
    return {(faction, cause): lost for faction, cause, lost, *_ in gm("audit losses")["rows"]}


@pytest.fixture
def storm(war):
    """Haven's garrison is 2,500. The Lancers cannot climb its walls."""
    war.muster("Stormers", "Valdor", "Haven", men=9_000, commander="Admiral")
    war.enlist("Stormers", "Lancers", men=3_000, kind="cavalry")
    return war


def test_a_stormed_garrison_is_counted_and_so_are_only_those_who_fought(storm):
    story = storm.turn(Valdor="assault Stormers")
    assert story.of("CityFell")
    ours, theirs = story.of("FieldDecided")[0].lost.values()
    assert 0 < theirs < 2_500
    sql = "SELECT unit, faction, men_before, fought, losses, felled, taken FROM casualties"
    assert rows(storm, sql) == [
        ["Stormers Men", "Valdor", 9_000, 9_000, ours, theirs, 0],
        ["Lancers", "Valdor", 3_000, 0, 0, 0, 0],
        ["the garrison of Haven", "Karsk", 2_500, 2_500, theirs, ours, 2_500 - theirs],
    ]
    assert [row[3:7] for row in storm("audit casualties")["rows"]] == [
        ["Karsk", 2_500, theirs, theirs],
        ["Valdor", 9_000, ours, ours - ours // 2],
    ]
    assert losses(storm) == {
        ("Karsk", "killed"): theirs,
        ("Karsk", "lost with a city"): 2_500 - theirs,
        ("Valdor", "killed"): ours - ours // 2,
    }
    require_balance(storm.campaign)


def test_a_garrison_that_holds_has_its_dead_counted_and_replaced(storm):
    storm("unit set 'Stormers Men' men=1500")
    story = storm.turn(Valdor="assault Stormers")
    assert not story.of("CityFell")
    dead = story.of("FieldDecided")[0].lost["defenders"]
    assert rows(storm, "SELECT cause, change FROM men_lines WHERE region = 'Haven'") == [
        ["raised", 2_500],
        ["killed", -dead],
        ["replaced", dead],
    ]
    require_balance(storm.campaign)


def test_a_siege_starvation_and_rulings_each_have_their_cause(war):
    war.put("Horde", "Keep")
    war.put("Host", "Keep")
    war.play(
        """
        rule set starvation 1
        state set Valdor prisoners=300
        region set Haven garrison=no
        siege begin Host
    """
    )
    (roll,) = war.campaign.coming_rolls()
    war.roll(roll.key, roll.sides)
    war.turn()
    assert losses(war) == {
        ("Karsk", "lost with a city"): 7_500 + 4_000,
        ("Karsk", "ruling"): 2_500,
        ("Valdor", "starved"): 300,
    }
    sql = "SELECT faction, sum(men_lost) FROM faction_months GROUP BY faction_id"
    assert rows(war, sql) == [["Valdor", 0], ["Karsk", 14_000], ["Ilmar", 0]]
    require_balance(war.campaign)


def test_what_befalls_units_off_the_field_has_its_cause(valdor, tmp_path):
    (tmp_path / "book.toml").write_text(BOOK, encoding="utf-8")
    valdor.play("""
        faction add Karsk
        unit withhold Pikes
        advance --months 1
        unit withhold Pikes --stop
        unit set Pikes men=390
        unit split Pikes --men 50 --name Scouts
        unit split Pikes --men 30 --name Cooks
        unit disband Cooks
        rule import book.toml
        advance --months 1
        unit set Scouts faction=Karsk
    """)
    assert losses(valdor) == {
        ("Valdor", "deserted"): 100,
        ("Valdor", "ruling"): 10,
        ("Valdor", "disbanded"): 30,
        ("Valdor", "house rule"): 2 * 7,
        ("Valdor", "changed sides"): 50 - 7,
    }
    assert rows(valdor, "SELECT DISTINCT rule FROM men_lines WHERE lost AND rule > ''") == [
        ["Hunger"]
    ]
    assert rows(valdor, "SELECT sum(deserters), sum(men_lost) FROM unit_months") == [[100, 154]]
    with valdor.open() as campaign:
        require_balance(campaign)


def test_an_entered_result_shares_each_factions_losses_among_the_others_by_their_men(valdor):
    valdor.play("""
        faction add Karsk
        unit raise Bows --faction Valdor --men 100 --skill 10 --free
        unit raise Guard --faction Karsk --men 400 --skill 10 --free
        battle record Ford --loss Pikes=10 --loss Bows=5 --loss Guard=120
    """)
    assert rows(valdor, "SELECT unit, felled FROM casualties") == [
        ["Pikes", 100],
        ["Bows", 20],
        ["Guard", 15],
    ]


@pytest.mark.parametrize(
    ("game", "blow", "striker", "toll"),
    [
        ("gurps", "BlowStruck", "striker", "losses"),
        ("mahar", "BandAttacked", "unit", "seriously_wounded"),
        ("last-war", None, None, None),
        ("chronicle", None, None, None),
        ("empire", None, None, None),
    ],
)
def test_in_every_game_the_felled_are_the_other_sides_losses(valdor, game, blow, striker, toll):
    with valdor.open() as campaign:
        campaign.execute(commands.AddFaction(name="Karsk"))
        for name, faction, men, skill in (("Bows", "Valdor", 200, 9), ("Guard", "Karsk", 600, 12)):
            campaign.execute(
                commands.RaiseUnit(name=name, faction=faction, men=men, skill=skill, free=True)
            )
    valdor(f"battle fight Ford --attacker Pikes --attacker Bows --defender Guard --system {game}")
    felled = dict(rows(valdor, "SELECT unit_id, felled FROM casualties"))
    assert sum(felled.values()) > 0
    if blow:
        struck = Counter()
        for event in valdor("battle show")["events"]:
            if event["type"] == blow:
                struck[event["data"][striker]] += event["data"][toll]
        assert felled == {unit: struck[unit] for unit in felled}
    with valdor.open() as campaign:
        require_balance(campaign)


@pytest.mark.parametrize("number", [1, 2])
def test_the_men_of_an_older_format_balance(number):
    gm = GM(unpacked(number, "campaign.db"))
    with gm.open() as campaign:
        require_balance(campaign)
    # The cities of High Pass and Karskhold are of levels 1 and 3.
    sql = "SELECT sum(lost) FROM men_lines WHERE faction = 'Karsk' AND kind = 'garrison'"
    assert rows(gm, sql) == [[(1 + 3) * 2_500]]
