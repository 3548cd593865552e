"""An edition is a table of settings, under the GM's own house rules."""

import lzma
from hashlib import sha256
from pathlib import Path

import pytest

from ledger.campaign.games import installed_games
from tests.games.last_war.table import Story
from tests.gm import GM

RELEASED = Path(__file__).parent / "released"
ROOT = Path(__file__).parents[3]


def is_given_an_account(war):
    """Whether this turn's battle says how many were lost, as those of the first edition do not."""
    for army in (each for each in ("Host", "Horde") if war.where(each) != "Ford"):
        war.put(army, "Ford")
    war.verdict("Ford")
    return war.turn().of("FieldDecided")[0].lost is not None


def test_a_new_campaign_has_the_newest_edition_and_moves_either_way_from_that_day(war):
    assert [each["value"] for each in war("rule list --changed table defaults")["rules"]] == ["3"]
    assert is_given_an_account(war)
    first_turn = war.campaign.turn().events
    war("rule set edition 1")
    assert not is_given_an_account(war)
    war("rule set edition 2")
    assert is_given_an_account(war)
    assert war.campaign.turn(1203).events == first_turn


@pytest.mark.parametrize(("value", "given"), [("yes", True), ("no", False)])
def test_a_house_rule_wins_over_every_edition(war, value, given):
    war.rule("battle-accounts", value)
    for edition in (1, 2, 3):
        war.rule("edition", edition)
        assert is_given_an_account(war) == given


def test_a_campaign_of_the_first_release_keeps_its_play_until_it_is_told_otherwise():
    Path("old.db").write_bytes(
        lzma.decompress((ROOT / "tests/formats/1/campaign.db.xz").read_bytes())
    )
    gm = GM("old.db")
    gm.play("""
        unit raise Mob --faction Valdor --men 10000 --skill 3 --free
        unit raise Regulars --faction Karsk --men 3000 --skill 10 --free
    """)

    def mob_wins():
        with gm.open() as campaign:
            return campaign.forecast_battle(["Mob"], ["Regulars"], "last-war", 50).attacker_wins

    assert mob_wins() > 0.9
    gm("rule set edition 2")
    assert mob_wins() < 0.5


def test_the_released_four_realms_are_kept_unchanged():
    files = sorted(path for path in RELEASED.rglob("*") if path.is_file())
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    assert sha256(text.encode()).hexdigest()[:16] == "a76b0f14c11b33bf"


@pytest.mark.parametrize("edition", [None, 1])
def test_the_released_four_realms_play_through_on_a_new_campaign(edition):
    gm = GM("realms.db")
    gm("init --start 1203-01-01 --seed four-realms")
    if edition:
        gm("rule set edition", edition)
    gm("run", RELEASED / "play.txt")
    assert gm.date() == "1206-01-01"
    with gm.open() as campaign:
        owners = [campaign.region(name).owner for name in ("High Pass", "Karskhold")]
        assert owners == ["Valdor", "Valdor"]
        assert len(Story(campaign.turn().events).of("PeaceMade")) == 2


def test_the_manual_gives_each_value_of_the_older_editions():
    manual = (ROOT / "docs" / "gm" / "settings.md").read_text(encoding="utf-8")
    rows = [
        f"| `{each.name}` | {number - 1} | {each.default_under({'edition': str(number - 1)})} |"
        for each in installed_games().settings.values()
        for number in map(int, each.by_edition)
    ]
    assert rows
    assert [row for row in rows if row not in manual] == []


def test_an_older_campaign_is_told_once_what_the_newest_edition_would_change():
    Path("old.db").write_bytes(
        lzma.decompress((ROOT / "tests/formats/2/campaign.db.xz").read_bytes())
    )
    gm = GM("old.db")
    news = gm.tries("status").err
    assert "keeps edition 2 of the rules. Edition 3 would change" in news
    assert ("regrowth" in news, "frontage" in news, "rule set" in news) == (True, False, True)
    assert gm.tries("status").err == ""
    gm("rule set regrowth 0.5")
    changes = {each["name"]: each["newest"] for each in gm("rule list --newest")["rules"]}
    assert (changes["city-yield"], "regrowth" in changes) == ("0.08", False)
    gm("rule set edition 3")
    assert gm("rule list --newest")["rules"] == []
