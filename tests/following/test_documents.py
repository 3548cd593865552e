import json
import shutil
from pathlib import Path

import pytest

from ledger import commands
from ledger.errors import Refused
from tests.gm import GM
from tests.reports.test_secrets import FACTIONS, War


def followed(gm, flags="", timeline=""):
    return [json.loads(line) for line in gm.reads(f"{timeline} follow --once {flags}").splitlines()]


def moves(updates):
    return [(each["position"], each["kind"], each["left"], each["entered"]) for each in updates]


def test_a_command_enters_effect_with_its_events(valdor):
    valdor("advance --months 1 --why winter")
    (update,) = followed(valdor, "--after 3 --json")
    assert moves([update]) == [(4, "advance", [], [4])]
    assert (update["why"], update["author"], update["date"]) == ("winter", "the GM", "1203-02-01")
    (wages,) = (each for each in update["events"] if each["type"] == "WagesPaid")
    assert wages["changes"] == {"Valdor": {"treasury": -600_000}}
    with valdor.open() as campaign:
        assert list(campaign.follow(after=3, once=True)) == [update]


def test_an_undo_a_redo_and_a_rewind_say_what_left_and_entered(valdor):
    valdor.play("""
        advance --months 2
        undo
        redo
        rewind 1203-02-10
    """)
    advance, undo, *_ = updates = followed(valdor, "--after 3")
    assert moves(updates[1:]) == [
        (5, "undo", [4], []),
        (6, "redo", [], [4]),
        (7, "advance", [], []),
        (8, "rewind", [4], [7]),
    ]
    assert undo["retracted"] == advance["events"]


def test_a_correction_takes_effect_all_at_once(valdor):
    valdor("advance --months 1")
    last = valdor("correct 3 men=400")["entry"]
    *parts, correction = followed(valdor, "--after 4")
    assert [each["left"] + each["entered"] + each["events"] for each in parts] == [[]] * len(parts)
    assert moves([correction]) == [(last, "correct", [3, 4], list(range(5, last)))]


def test_a_merge_brings_a_what_if_into_effect_and_its_undo_takes_it_out(valdor):
    valdor.play("""
        timeline fork gift
        --timeline gift faction credit Valdor 5
        timeline merge gift
        undo
    """)
    merge, undo = followed(valdor, "--after 3 --faction Valdor")
    assert (merge["kind"], merge["left"], undo["left"]) == ("timeline merge", [], merge["entered"])
    assert [each["changes"] for each in merge["events"]] == [{"Valdor": {"treasury": 5}}]


def test_a_what_if_counts_only_once_it_is_in_use_or_is_the_one_asked_for(valdor):
    valdor.play("""
        timeline fork thrift --at 2
        --timeline thrift faction credit Valdor 5
        timeline switch thrift
    """)

    def effects(timeline=""):
        return [move[2:] for move in moves(followed(valdor, "--after 3", timeline))]

    assert effects() == [([], []), ([], []), ([3], [5])]
    assert effects("--timeline main") == [([], [])] * 3
    assert effects("--timeline thrift") == [([], [1, 2]), ([], [5]), ([], [])]
    assert followed(valdor, "--after 3 --faction Valdor", "--timeline main") == []


def test_a_faction_is_told_no_command_and_nothing_of_others(valdor):
    valdor.play("""
        faction add Karsk --treasury 777
        faction pay Valdor Karsk 50 --why bribe
        undo --why caught
    """)
    updates = followed(valdor, "--after 1 --faction karsk")
    assert moves(updates) == [(4, "news", [], [4]), (5, "news", [], [5]), (6, "undo", [5], [])]
    assert updates[2] == {
        "position": 6,
        "kind": "undo",
        "date": "1203-01-01",
        "left": [5],
        "entered": [],
        "events": [],
        "retracted": [
            {
                "entry": 5,
                "date": "1203-01-01",
                "type": "FactionPaid",
                "text": "Valdor paid Karsk 50.",
                "changes": {"Karsk": {"treasury": 50}},
            }
        ],
    }
    assert followed(valdor, "--after 1 --public") == []


def test_a_faction_is_not_told_of_another_that_once_had_its_id(gm):
    gm.play("""
        faction add Karsk --treasury 777
        undo
        faction add Valdor --treasury 5
    """)
    assert moves(followed(gm, "--after 1 --faction Valdor")) == [(4, "news", [], [4])]


def test_no_secret_of_a_random_war_reaches_another_reader(monkeypatch):
    monkeypatch.delenv("HOOK", raising=False)
    war = War(0)
    with war.campaign as campaign:
        war.play(turns=2)
        campaign.rewind("1204-06-01", why=war.plant("the GM", "why"))

        def found(**reader):
            text = json.dumps(list(campaign.follow(once=True, **reader)))
            return war.keepers_in(text, reader.get("faction"))

        assert found() == {*FACTIONS, "the GM"}
        assert found(public=True) == set()
        for faction in FACTIONS:
            assert found(faction=faction) == {faction}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--after 4", "this log ends at 3"),
        ("--after -1", "no position -1"),
        (f"--after {10**30}", "no position"),
        ("--faction Valdr", 'Did you mean "Valdor"?'),
        ("--faction Valdor --public", "not both"),
    ],
)
def test_what_cannot_be_followed_is_refused(valdor, flags, cause):
    assert cause in valdor.is_refused(f"follow {flags}")


def test_nothing_follows_from_inside_a_run(valdor):
    Path("turn.run").write_text("follow --once\n")
    assert "cannot be part of a run" in valdor.is_refused("run turn.run")
    with valdor.open() as campaign, pytest.raises(Refused, match="batch cannot follow"):
        campaign.batch("work", campaign.follow)


def test_a_follower_stops_when_an_older_copy_takes_the_campaigns_place(valdor):
    older = GM(shutil.copyfile(valdor.path, "older.db"))
    older.play("advance --days 2\nadvance --days 2")
    with valdor.open() as campaign:
        campaign.execute(commands.Advance(days=1))
        updates = campaign.follow(after=3)
        assert next(updates)["position"] == 4
        older.path.replace(valdor.path)
        with pytest.raises(Refused, match="has been replaced"):
            next(updates)
