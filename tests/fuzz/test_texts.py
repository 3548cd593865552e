"""Run files, order sheets, scenarios and hex maps are taken, or refused clearly."""

from hypothesis import given, settings

from ledger.games.gurps.maps import laid_out
from projections.world import Unit
from tests.files.saving import saved
from tests.fuzz.mangling import Tally, mangled
from tests.gm import warledger

RUN = """faction add 'New Realm' --treasury 500 # a comment
unit raise "New Pikes" --faction Valdor --men 100 --skill 11.5
unit set Pikes men=90
tag here
"""
SHEET = """faction: Valdor
turn: 1203
1. declare war: Karsk, public
2. deploy Host: left=light infantry
3. split Host: Band = Pikes
4. move Band: Ford > Moor
- ally: Ilmar, a pact
feed prisoners: 3
"""
SCENARIO = """rules = { wage = 10, races = { elf = { survival = -1 } } }
faction = [{ name = "A", treasury = 5, honour = 1, at-war-with = ["Karsk"] }]
region = [{ name = "R", owner = "A", borders = ["S"], city = 1 }, { name = "S" }]
character = [{ name = "C", faction = "A", skills = { general = 1 } }]
unit = [{ name = "U", faction = "A", men = 100, skill = 10, chronicle = { wear = 1 } }]
army = [{ name = "Y", faction = "A", region = "R", units = ["U"], plan = { left = "light infantry" } }]
"""
HEX_MAP = """. . h f  # the north
. r b .
hills . . forest
Pikes: A1
defenders: D2, D3
"""
SIDES = {
    "attackers": [Unit(id=1, name="Pikes", faction=3, type="militia", mount=0)],
    "defenders": [Unit(id=2, name="Axes", faction=4, type="militia", mount=0)],
}


def test_the_texts_are_sound_before_they_are_mangled(campaign):
    assert (
        warledger("--campaign", "fuzzed.db", "run", saved(RUN, "play.txt"), "--dry-run").code == 0
    )
    assert campaign.check_orders(saved(SHEET, "sheet.txt")).faults == []
    assert campaign.import_scenario(saved(SCENARIO, "start.toml"), dry_run=True).events
    assert laid_out(HEX_MAP, SIDES) == (("..hf", ".rb.", "h..f"), {1: "A1", 2: "D2"})


def test_damaged_run_files(campaign):
    @settings(max_examples=40)
    @given(text=mangled(RUN))
    def check(tally, text):
        outcome = warledger("--campaign", "fuzzed.db", "run", saved(text, "play.txt"), "--dry-run")
        assert outcome.code == 0 or (outcome.code == 1 and "play.txt" in outcome.err)
        tally.taken += outcome.code == 0
        tally.refused += outcome.code == 1

    Tally.expect_both(check)


def test_damaged_order_sheets(campaign):
    @given(text=mangled(SHEET))
    def check(tally, text):
        with tally.attempt():
            faults = campaign.check_orders(saved(text, "sheet.txt")).faults
            assert campaign.submit_orders("sheet.txt", dry_run=True).events
            assert faults == []
            tally.taken += 1

    Tally.expect_both(check)


def test_damaged_scenarios(campaign):
    @given(text=mangled(SCENARIO))
    def check(tally, text):
        with tally.attempt():
            assert campaign.import_scenario(saved(text, "start.toml"), dry_run=True).events
            tally.taken += 1

    Tally.expect_both(check)


def test_damaged_hex_maps():
    @given(text=mangled(HEX_MAP))
    def check(tally, text):
        with tally.attempt():
            rows, places = laid_out(text, SIDES)
            assert len(set(map(len, rows))) == 1
            assert len(set(places.values())) == 2
            tally.taken += 1

    Tally.expect_both(check)
