"""Whatever a release stored keeps opening, and whatever it offered keeps working."""

import json
import lzma
from functools import partial
from pathlib import Path

import pytest

from ledger.campaign.games import installed_games
from ledger.values.release import FORMAT
from tests.formats.kept import CATALOGUES, HERE, kept, offered_flags, stored_types
from tests.gm import GM

every_format = pytest.mark.parametrize("number", range(1, FORMAT + 1))
# Rules that were wrong in the first edition: each setting's default then, and now.
MENDED = {
    "winner-goes-on": ("no", "yes"),
    "safe-retreat": ("no", "yes"),
    "siege-cordon": ("0", "0.25"),
    "walls-hold": ("0", "0.05"),
}


def unpacked(number, name):
    Path(name).write_bytes(lzma.decompress((HERE / str(number) / f"{name}.xz").read_bytes()))
    return name


def as_far_as(then, now):
    """An answer, less the keys that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def require_whole(gm, number):
    assert gm("verify")["ok"]
    for question, then in kept(number, "answers"):
        assert as_far_as(then, gm(question)) == then, question
    # Fifty men of Skill 12 cost 6,000 a month at the scenario's wage of 10.
    assert (gm.treasury("North", "--at", "spring"), gm.treasury("North")) == (582_000, 576_000)
    assert gm.treasury("North", "--at", "what-if") == 5_576_000
    assert gm("advance --months 3 --key spring")["repeated"]
    assert gm("schedule list")["schedules"][0]["state"] == "paused"
    gm.play("redo \n battle fight Ford \n advance --months 1")
    assert gm.treasury("North") == 570_007


@every_format
def test_the_campaign_opens_whole_and_plays_on(number):
    require_whole(GM(unpacked(number, "campaign.db")), number)


@every_format
@pytest.mark.parametrize("name", ["campaign.db", "campaign.jsonl"])
def test_its_backup_and_its_export_restore(number, name, new_location):
    gm = GM(new_location())
    gm("restore", unpacked(number, name))
    require_whole(gm, number)


@every_format
def test_its_first_faction_can_still_be_corrected(number):
    gm = GM(unpacked(number, "campaign.db"))
    before = gm.treasury("Valdor", "--at", "1203-01-01")
    gm("correct", gm.events("FactionAdded")[0]["entry"], f"treasury={before + 1}")
    assert gm.treasury("Valdor", "--at", "1203-01-01") == before + 1
    assert gm("verify")["ok"]


@every_format
def test_every_stored_type_reads_as_it_was_written(number):
    readers = {model.kind: catalogue for catalogue in CATALOGUES for model in catalogue}
    for kind, version, text in kept(number, "specimens"):
        read = readers[kind].decode(kind, version, text)
        if version == read.stored_version:
            assert json.loads(read.encoded()) == json.loads(text), f"{kind} needs an upcaster"


def test_a_new_stored_type_or_version_comes_with_a_new_format():
    stored = {(kind, model.stored_version) for kind, model in stored_types().items()}
    assert stored == {(kind, version) for kind, version, _ in kept(FORMAT, "specimens")}


@every_format
def test_no_setting_changes_its_default(number):
    then = dict(kept(number, "settings"))
    then |= {name: right for name, (_, right) in MENDED.items() if name in then}
    assert (
        as_far_as(then, {each.name: each.default for each in installed_games().settings.values()})
        == then
    )


@every_format
def test_no_command_or_flag_is_taken_away(number):
    now = offered_flags()
    gone = {f"{name} {flag}" for name, flags in kept(number, "flags") for flag in {*flags} - {*now[name]}}  # fmt: skip
    # Second spellings that the manual never showed.
    assert gone <= {"log --from", "log --to"}


def is_unmended(bills, row):
    """Whether an event lies outside the rules that have been mended since format 2."""
    kind, event = row[0], json.loads(row[1])
    # Chronicle: an area is taken when the turn ends, and a merged troop is gone for good.
    if kind in ("AreaTaken", "TroopsMerged"):
        return False
    if kind in ("UnitMerged", "UnitAbsorbed", "ConsequenceRolled"):
        return bills not in (event["unit"], event.get("other"))
    # Mahar: the captor holds the men who surrendered.
    return not (kind == "StateChanged" and event["by"] == {"prisoners": 180})


@every_format
def test_deciding_it_all_again_gives_the_same_events_and_rolls(number):
    """It holds the four realms, and a battle of each game."""
    gm = GM(unpacked(number, "campaign.db"))
    # Format 1 did not itemise income.
    data = "json_remove(data, iif(type = 'IncomeReceived', '$.sources', '$.nothing'))"
    data = data if number == 1 else "data"
    # Nor did events name their orders before format 3.
    data = f"json_remove({data}, '$.by_order')" if number < 3 else data
    question = f"query \"SELECT type, {data} FROM events WHERE type != 'EntryCorrected'\""
    before = gm(question)["rows"]
    bills = gm("query \"SELECT id FROM units WHERE name = 'Bills'\"")["rows"]
    unmended = partial(is_unmended, bills[0][0]) if number < 3 else None
    gm("correct 1 --insert 'rule set bounty 0'")
    start, _, *after = gm(question)["rows"]
    assert list(filter(unmended, [start, *after])) == list(filter(unmended, before))
    assert {"SectorStruck", "BlowStruck", "ClashFought", "BandAttacked", "RegimentsFought"} <= {
        kind for kind, _ in after
    }
