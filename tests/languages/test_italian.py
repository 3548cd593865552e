"""The shipped Italian, as a player reads it."""

import re

import pytest

from ledger.campaign.reports import Coverage
from ledger.games.last_war.war.battle_names import battle_name
from tests.web.table import REALMS


@pytest.mark.parametrize(
    ("clash", "nth", "stored"),
    [
        ("battle", 1, "The Battle of Ford (1203)"),
        ("battle", 2, "The Second Battle of Ford (1203)"),
        ("storming", 8, "The Eighth Storming of Ford (1203)"),
        ("storming", 9, "The Storming of Ford (1203, no. 9)"),
    ],
)
def test_a_battles_stored_name_is_english(clash, nth, stored):
    assert battle_name(clash, "Ford", 1203, nth) == stored


def test_a_report_names_a_turns_battle_in_italian_and_the_gms_as_typed(gm):
    gm("import", REALMS / "scenario.toml")
    gm("battle record 'The Battle of Ford' --loss 'Town Watch=1'")
    for sheet in sorted((REALMS / "orders").glob("1203-*.txt")):
        gm("orders submit", sheet.stem.removeprefix("1203-"), sheet)
    gm("advance --years 1")
    with gm.open() as campaign, campaign.speaking("it"):
        text = campaign.report(Coverage(turn=1203, faction="Karsk")).text
    # The dice decide which invader the Horde meets.
    assert re.search(r"## Battaglia di (High Pass|Steppe) \(1203\)", text)
    assert set(re.findall(r"The Battle of \w+", text)) == {"The Battle of Ford"}
