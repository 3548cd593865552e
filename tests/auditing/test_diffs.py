"""`diff`: one thing stays one, the figures add up, and a reader sees only its own."""

import json
from dataclasses import asdict
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.models import Coverage
from ledger.values.wording import figure
from tests.engine.wars import OPENING, fresh, moves, play
from tests.reports.test_secrets import FACTIONS, War


def changes(diff):
    kinds = (kind for kind, found in diff.items() if isinstance(found, list))
    return {
        (each["name"], each["only_in"]): each["changes"] for kind in kinds for each in diff[kind]
    }


@pytest.mark.parametrize("renaming", ["unit rename Pikes Spears", "correct 3 name=Spears"])
def test_a_renamed_unit_is_one_unit_wherever_it_is_named(valdor, renaming):
    valdor.play("""
        region add Vale
        army form Host --faction Valdor --region Vale --unit Pikes
        timeline fork before
    """)
    valdor(renaming)
    assert changes(valdor("diff before main")) == {("Spears", None): {"name": ["Pikes", "Spears"]}}


def test_a_corrected_name_of_a_faction_is_one_difference(valdor):
    valdor("timeline fork before")
    (only,) = valdor("correct 2 name=Valdar")["differences"]["factions"]
    assert only["changes"] == {"name": ["Valdor", "Valdar"]}
    for reader in ("", "--faction Valdor", "--faction Valdar", "--public"):
        assert changes(valdor(f"diff before main {reader}")) == {("Valdar", None): only["changes"]}


def test_two_units_that_two_timelines_gave_one_id_stay_two(valdor):
    valdor.play("""
        timeline fork other
        unit raise Bows --faction Valdor --men 10 --skill 10 --free
        --timeline other unit raise Axes --faction Valdor --men 30 --skill 10 --free
    """)
    assert changes(valdor("diff main other")) == {
        ("Bows", "a"): {"men": [10, 0], "upkeep": [10_000, 0]},
        ("Axes", "b"): {"men": [0, 30], "upkeep": [0, 30_000]},
        ("Valdor", None): {"men": [510, 530], "upkeep": [610_000, 630_000]},
    }


def test_a_faction_is_not_shown_another_that_has_its_id_on_the_other_side(gm):
    gm.play("""
        timeline fork other
        faction add Valdor --treasury 5
        --timeline other faction add Karsk --treasury 777
    """)
    assert changes(gm("diff main other --faction Valdor")) == {
        ("Valdor", "a"): {"men": [0, 0], "treasury": [5, 0]},
        ("Karsk", "b"): {},
    }
    assert "not both" in gm.is_refused("diff main other --faction Valdor --public")
    assert "no faction" in gm.is_refused("diff main other --faction Ilmar")


@settings(max_examples=15)
@given(st.lists(moves, max_size=8), st.lists(moves, max_size=8))
def test_the_differences_add_up_as_shown(blank_campaign, ours, theirs):
    with fresh(blank_campaign) as campaign:
        play(campaign, OPENING)
        campaign.fork("other")
        play(campaign, ours)
        with campaign.on("other"):
            play(campaign, theirs)
        diff = campaign.diff("main", "other")
        sides = campaign.status().units + campaign.status("other").units
    # A faction's upkeep leaves out pay that is withheld, and the unit's own does not.
    for total in ("men",) if any(unit.withheld for unit in sides) else ("men", "upkeep"):
        of_units, of_factions = (
            [d.by.get(total, 0) for d in ds] for ds in (diff.units, diff.factions)
        )
        assert sum(of_units) == sum(of_factions)
    for each in (*diff.units, *diff.factions, *diff.armies):
        for field, by in each.by.items():
            old, new, by = (
                Decimal(figure(n, None).replace(",", "")) for n in (*each.changes[field], by)
            )
            assert old + by == new


def test_neither_a_diff_nor_errata_give_a_reader_anothers_secret(monkeypatch):
    monkeypatch.delenv("HOOK", raising=False)
    war = War(0)
    with war.campaign as campaign:
        war.play(turns=1)
        campaign.publish("told", Coverage(since="1203-01-01"))
        # With the whole war taken back, every secret is in what has changed.
        campaign.rewind(1)

        def found(**reader):
            text = json.dumps(asdict(campaign.diff("main", "told", **reader)))
            texts = text, campaign.errata("told", Coverage(**reader)).text
            return [war.keepers_in(each, reader.get("faction")) for each in texts]

        assert [keepers >= set(FACTIONS) for keepers in found()] == [True, True]
        assert found(public=True) == [set(), set()]
        for faction in FACTIONS:
            assert found(faction=faction) == [{faction}, {faction}]
