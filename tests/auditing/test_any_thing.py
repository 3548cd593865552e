"""`why` and `history` of regions, armies and characters, and of units that were split or merged."""

import pytest

from tests.docs.pages import ROOT


@pytest.fixture
def realm(valdor):
    valdor.play("""
        faction add Karsk
        region add Vale --owner Valdor
        region add Keep --owner Karsk --city 2
        character add Marshal --faction Valdor --skill leadership=12
        army form "First Army" --faction Valdor --region Vale --unit Pikes --commander Marshal
    """)
    return valdor


def moves(reason):
    return [(step["before"], step["after"]) for step in reason["steps"]]


def test_a_regions_owner_is_traced_with_the_gms_reason(realm):
    realm("region set Keep owner=Valdor --why dowry")
    reason = realm("why Keep owner")
    assert moves(reason) == [(None, "Karsk"), ("Karsk", "Valdor")]
    assert (reason["kind"], reason["value"], reason["steps"][1]["why"]) == (
        "region",
        "Valdor",
        "dowry",
    )
    assert realm("why Keep owner --at 6")["value"] == "Karsk"


def test_an_armys_men_follow_its_own_units_only(realm):
    realm.play("""
        unit raise Bows --faction Valdor --men 90 --skill 10
        battle record Ford --loss Pikes=100 --loss Bows=10
        army move "First Army" Keep
    """)
    reason = realm('why "First Army" men')
    assert moves(reason) == [(None, 0), (0, 500), (500, 400)]
    assert reason["steps"][-1]["arithmetic"] == "500 − 100 = 400"
    shown = realm.reads('history "First Army"')
    assert "region Vale -> Keep" in shown
    assert "Bows" not in shown
    assert moves(realm("why Keep armies"))[-1] == ([], ["First Army"])


def test_a_character_has_skills_and_commands(realm):
    realm("character set Marshal leadership=14")
    assert moves(realm("why Marshal leadership")) == [(None, 12), (12, 14)]
    assert realm("why Marshal skills")["value"] == {"leadership": 14}
    assert moves(realm("why Marshal commands"))[-1] == ([], ["First Army"])
    types = [line["type"] for line in realm("history Marshal")["events"]]
    assert types == ["CharacterAdded", "ArmyFormed", "SkillsSet"]


def test_a_correction_shows_and_an_army_that_is_gone_keeps_its_past(realm):
    realm.play("""
        army disband "First Army"
        correct 3 men=450
    """)
    reason = realm('why "First Army" men')
    assert moves(reason)[1:] == [(0, 450), (450, 0)]
    assert len(reason["corrections"]) == 1


def test_of_two_things_with_one_name_the_field_or_the_id_chooses(realm):
    realm("unit rename Pikes Keep")
    region = realm("region show Keep")["id"]
    assert (realm("why Keep men")["kind"], realm("why Keep owner")["kind"]) == ("unit", "region")
    assert f"For the region, give --id {region}." in realm.reads("history Keep")
    assert realm(f"history --id {region}")["kind"] == "region"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("history Keeep", 'Did you mean "Keep"?'),
        ("why Keep ownr", 'Did you mean "owner"?'),
        ("history --id 999", "with the id 999"),
        ("history Valdor", "is a faction"),
    ],
)
def test_what_cannot_be_traced_is_refused(realm, line, cause):
    assert cause in realm.is_refused(line)


def test_after_a_split_and_a_merge_each_step_says_whose_figure_it_is(valdor):
    valdor.play("""
        unit split Pikes --men 100 --name Guard
        unit raise Bows --faction Valdor --men 50 --skill 10
        unit merge Bows --into Guard
    """)
    steps = [
        line.split("  ")[2]
        for line in valdor.reads("why Guard men").splitlines()
        if "  entry " in line
    ]
    assert steps == [
        "men 0 -> 500 (of Pikes)",
        "men 0 -> 100 (of Guard)",
        "men 0 -> 50 (of Bows)",
        "men 50 -> 0 (of Bows)",
        "men 100 -> 150 (of Guard)",
    ]
    _, headings, _, *rows = valdor.reads("history Guard").splitlines()
    assert [row.split()[2] for row in (headings, *rows)] == [
        *("Whose", "Pikes", "Guard", "Bows", "Bows", "Guard")
    ]
    assert "Whose" not in valdor.reads("history Guard --own")


def test_two_units_that_had_one_name_are_told_apart(valdor):
    first = valdor.unit("Pikes")["id"]
    valdor.play("""
        unit rename Pikes Old
        unit raise Pikes --faction Valdor --men 50 --skill 10
        unit merge Old --into Pikes
    """)
    assert f"men 0 -> 500 (of Pikes, id {first})" in valdor.reads("why Pikes men")


def test_the_steps_of_a_played_turn_lead_to_what_status_shows(gm):
    folder = ROOT / "docs" / "four-realms"
    gm("import", folder / "scenario.toml")
    for sheet in sorted(folder.glob("orders/1203-*")):
        gm("orders submit", sheet)
    gm("advance --months 14")
    battles = [event["data"]["name"] for event in gm.events("BattleRecorded")]
    with gm.open() as campaign:
        fields = {name for name in campaign.names()["region"] if name in " ".join(battles)}
        status, fought = campaign.status(), set()
        for sheet in (*status.armies[:4], *(r for r in status.regions if r.name in fields)):
            history, values = campaign.history(sheet.id), {}
            for line in history.events:
                values |= {field: new for field, (_, new) in line.changes.items()}
                fought |= {sheet.name} if line.type == "BattleRecorded" else set()
            shown = {
                field: value
                for field, value in vars(sheet).items()
                if field not in ("id", "fields")
            }
            assert {field: values.get(field) for field in shown} == shown
    # The fields of battle, and some army besides.
    assert set() < fields < fought
