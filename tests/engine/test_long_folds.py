"""A long fold reads wages as bare fields, and comes to the same world."""

import pytest

from ledger import commands
from ledger.commands import Advance
from ledger.engine.long_folds import bare_run
from ledger.events.house import FieldChanged
from ledger.events.payday import WagesPaid
from ledger.events.realm import RegionAdded

WAGE = '{"day":1,"faction":1,"unit":2,"amount":-5,"roll":1,"skill":10,"wage":100%s}'
FIELD = '{"day":1,"means":"rule","thing":2,"field":"grain","before":true,"after":%s}'


def test_a_long_replay_has_paid_every_wage(gm):
    with gm.open() as campaign:
        campaign.execute(commands.AddFaction(name="Valdor", treasury=10**10))
        for nth in range(120):
            unit = {"name": f"U{nth}", "faction": "Valdor", "men": 10, "skill": 10, "free": True}
            campaign.execute(commands.RaiseUnit(**unit))
        campaign.execute(commands.Advance(years=4))
        replayed = campaign.replay()
    assert (replayed.date, replayed.factions[0].treasury) == (
        "1207-01-01",
        10**10 - 48 * 120 * 10_000,
    )


def test_only_plain_sound_rows_are_read_bare():
    assert [each.amount for each in bare_run(WagesPaid, 1, [WAGE % ""] * 2)] == [-5, -5]
    assert bare_run(RegionAdded, 1, ["{}"]) is None


@pytest.mark.parametrize(
    "text",
    [WAGE % ',"luck":1', WAGE % ',"mount_upkeep":"x"', "{}", "{", f"{WAGE % ''},{WAGE % ''}"],
)
def test_what_is_damaged_is_left_for_the_model_to_refuse(text):
    assert bare_run(WagesPaid, 1, [WAGE % "", text]) is None


def test_a_payday_s_unchecked_wages_are_stored_as_checked_ones_would_be(gm):
    gm.play(
        "faction add Valdor --treasury 900000 \n unit raise Pikes --faction Valdor --men 50 --skill 10"
    )
    with gm.open() as campaign:
        paid = [each.data for each in campaign.execute(Advance(months=1)).events]
    (wage,) = (each for each in paid if isinstance(each, WagesPaid))
    checked = WagesPaid(**vars(wage))
    assert (wage, wage.encoded(), wage.amount) == (checked, checked.encoded(), -50_000)
    assert list(vars(wage)) == list(WagesPaid.model_fields)


def test_a_fields_change_is_read_bare_with_the_kind_of_each_value():
    run = bare_run(FieldChanged, 1, [FIELD % each for each in ("1", "true", '"1"')])
    assert [(each.after, type(each.after)) for each in run] == [(1, int), (True, bool), ("1", str)]


@pytest.mark.parametrize("after", ["1.5", "null", "[]", '1,"seen_by":"spies"', '1,"rolls":[{}]'])
def test_a_change_that_is_damaged_or_has_rolls_is_left_to_the_model(after):
    assert bare_run(FieldChanged, 1, [FIELD % after]) is None


def test_a_rules_unchecked_change_is_stored_as_a_checked_one_would_be(valdor):
    book = """
        fields.unit.months = { start = 0 }
        [[rules]]
        name = "Service"
        every = "month"
        for = "unit"
        do = ["months += 1d2"]
    """
    with valdor.open() as campaign:
        campaign.execute(commands.ImportBook(book=book))
        happened = [each.data for each in campaign.execute(Advance(months=1)).events]
    (change,) = (each for each in happened if isinstance(each, FieldChanged))
    checked = FieldChanged(**vars(change))
    assert (change, change.encoded()) == (checked, checked.encoded())
    assert list(vars(change)) == list(FieldChanged.model_fields)
