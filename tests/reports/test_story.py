"""What a report tells, and to whom."""

import re

import pytest

from ledger.campaign.reports import Coverage

WHOLE = "1203-01-01"


def sections(gm, **reader):
    with gm.open() as campaign:
        story = campaign.story(Coverage(since=WHOLE, **reader))
    return {section.title: section for section in story.sections}


def rows(section):
    return [dict(zip(section.table.headings, row, strict=True)) for row in section.table.rows]


@pytest.fixture
def fought(valdor):
    valdor.play("""
        faction add Karsk --treasury 50000000
        faction add Ilmar
        unit raise Axes --faction Karsk --men 400 --skill 10 --free
        unit raise Reserve --faction Karsk --men 300 --skill 10 --free
        battle record Ford --loss Pikes=100 --loss Axes=150 --routed Axes --winner Valdor
    """)
    return valdor


def test_those_who_fought_get_the_losses_and_the_rest_only_the_winner(fought):
    told = "Fought on 1203-01-01 between Valdor and Karsk, and Valdor won."
    own = sections(fought, faction="Karsk")["Ford"]
    assert own.paragraphs == [f"{told} Valdor lost 100 men and Karsk lost 150 men."]
    assert [(r["Unit"], r["Men"], r["Casualties"], r["Routed"]) for r in rows(own)] == [
        ("Pikes", 500, 100, False),
        ("Axes", 400, 150, True),
    ]
    for reader in ({"faction": "Ilmar"}, {"public": True}):
        outsider = sections(fought, **reader)["Ford"]
        assert (outsider.paragraphs, rows(outsider)) == ([told], [])


def test_a_unit_raised_in_the_span_shows_its_losses_as_a_loss(fought):
    listed = rows(sections(fought, faction="Karsk")["The units"])
    assert [(r["Unit"], r["Men"], r["Change"]) for r in listed] == [
        ("Axes", 250, -150),
        ("Reserve", 300, 0),
    ]


def test_a_unit_that_was_met_stays_as_it_was_last_seen(fought):
    fought.play("advance --days 3 \n unit rename Axes Ghosts \n unit recruit Ghosts --men 500")
    met = rows(sections(fought, faction="Valdor")["Forces met"])
    assert [(r["Unit"], r["Men"], r["Seen"]) for r in met] == [("Axes", 250, "1203-01-01")]
    assert "Ghosts" not in fought.reads("report --faction Valdor")


def test_figures_are_rounded_and_nobody_is_not_a_number(fought):
    fought.play("""
        unit set Reserve condition=0.989 skill=10.666
        battle record Skirmish --loss Pikes=0 --loss Axes=5
    """)
    reserve = rows(sections(fought, faction="Karsk")["The units"])[1]
    assert (reserve["Skill"], reserve["Condition"]) == (10.67, 0.99)
    assert "Valdor lost nobody and Karsk lost 5 men." in fought.reads("report")


def test_the_story_goes_place_by_place(war):
    war.turn(Valdor="move Host: Ford > Moor|slave raid Host|move Host: Keep|besiege Host")
    told = sections(war, faction="Valdor")
    assert [title for title in told if title.startswith("In ")] == ["In Moor", "In Keep", "In camp"]
    assert (
        "Host marched from Vale through Ford to Moor. Host raided Moor"
        in told["In Moor"].paragraphs[0]
    )
    assert not re.search(r"resist \d|[a-z] [+-]\d", war.reads("report --turn 1203"))


def test_the_treasury_adds_up(valdor):
    valdor("advance --months 2")
    assert rows(sections(valdor, faction="Valdor")["The treasury"]) == [
        {"Faction": "Valdor", "Before": 100_000_000, "Wages": -1_200_000, "After": 98_800_000}
    ]


def test_a_faction_is_told_that_its_unit_went_over(fought):
    fought("unit set Reserve faction=Ilmar")
    news = "Reserve went over from Karsk to Ilmar."
    told = [
        name
        for name in ("Valdor", "Karsk", "Ilmar")
        if news in fought.reads("report --faction", name)
    ]
    assert told == ["Karsk", "Ilmar"]


def test_a_faction_is_told_whom_it_has_captured(fought):
    fought.play("character add Hetman --faction Karsk \n ruling fate Hetman captured --by Valdor")
    assert "Hetman was captured by Valdor." in fought.reads("report --faction Valdor")
    assert "Hetman" not in fought.reads("report --public")


def test_nobody_reads_that_the_gm_typed_a_die(besieging):
    besieging.play("dice set siege/1203/keep 16 \n advance --years 1")
    for reader in ("--faction Valdor", "--faction Karsk", "--public"):
        text = besieging.reads(f"report --turn 1203 {reader}")
        assert "The city of Keep fell to Valdor" in text
        assert not re.search("typed|siege/1203", text)
