import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.corrections.correcting import Correction
from tests.engine.wars import fresh, play, story, wars
from tests.gm import GM

REALMS = Path(__file__).parents[2] / "docs" / "four-realms"
WAR = (
    *("BattleRecorded", "CharacterFated", "ArmyMoved", "SiegeLaid", "SiegeRolled", "CityFell"),
    *("RegionConquered", "RegionFreed", "WarDeclared", "PeaceMade", "AllianceMade"),
)


def told(gm, *kinds):
    with gm.open() as campaign:
        return [(each.date, each.text) for each in campaign.log().events if each.type in kinds]


@pytest.fixture
def ford(either):
    either.play("""
        faction add Valdor --treasury 100000000
        unit raise Pikes --faction Valdor --men 500 --skill 10 --free
        battle record Ford --loss Pikes=300 --routed Pikes --winner Valdor
        advance --months 1
    """)
    return either


def test_a_loss_is_cut_to_what_there_is_and_listed(ford):
    (cut,) = ford("correct 3 men=200 --keep-outcomes")["cuts"]
    assert (cut["source"], cut["told"], cut["kept"], cut["measure"]) == (4, 300, 200, "men")
    ford.has("Pikes", men=0, state="destroyed")
    assert ford.treasury() == 100_000_000
    for command in ("log", "why Pikes men"):
        assert "kept from entry 4" in ford.reads(command)
        assert "cut from 300 men to the 200" in ford.reads(command)
    assert ford("verify")["ok"]
    ford("undo")
    ford.has("Pikes", men=200)


def test_it_stays_kept_and_a_cut_is_not_for_good(ford):
    ford("correct 3 men=200 --keep-outcomes")
    assert ford("correct 3 men=250")["cuts"][0]["kept"] == 250
    assert ford("correct 3 men=400")["cuts"] == []
    ford.has("Pikes", men=100)
    assert ford.treasury() == 100_000_000 - 100 * 10 * 100


def test_the_gm_can_still_change_a_kept_battle_itself(ford):
    ford.play("correct 3 men=400 --keep-outcomes \n correct 4 loss=Pikes=50 \n correct 3 men=450")
    ford.has("Pikes", men=400)


@pytest.fixture
def rivals(gm):
    gm.play("""
        faction add Valdor --treasury 100000000
        faction add Karsk --treasury 100000000
        unit raise Pikes --faction Valdor --men 1000 --skill 15 --weapon 3 --armour 3
        unit raise Levy --faction Karsk --men 400 --skill 8
    """)
    return gm


@pytest.mark.parametrize("game", ["gurps", "last-war", "chronicle", "mahar", "empire"])
def test_a_battle_of_any_game_keeps_its_winner_losses_and_fates(rivals, game):
    rivals(f"battle fight Ford --system {game} --attacker Pikes --defender Levy")
    rivals("advance --months 2")
    kinds = ("BattleRecorded", "CasualtiesTaken", "MenLost")
    before, change = told(rivals, *kinds), "correct 4 skill=3 weapon=0 armour=0"
    assert rivals(f"{change} --dry-run")["changed_outcomes"]
    assert rivals(f"{change} --keep-outcomes")["changed_outcomes"] == []
    assert told(rivals, *kinds) == before
    wages = [each["data"] for each in rivals.events("WagesPaid") if "Pikes" in each["text"]]
    assert [each["amount"] for each in wages] == [-300 * each["roll"] for each in wages] != []
    rivals("correct 5 skill=18")
    assert told(rivals, *kinds) == before
    assert rivals("verify")["ok"]


def test_a_battle_that_is_still_open_has_no_outcome_to_keep(rivals):
    rivals("battle begin Ford --attacker Pikes --defender Levy")
    assert rivals("correct 5 men=40 --keep-outcomes")["kept"] == []
    rivals("battle fight Ford")


def test_a_battle_of_a_unit_that_never_was_is_a_conflict(rivals):
    rivals("battle fight Ford --attacker Pikes --defender Levy")
    assert 'There is no "Levy"' in rivals.is_refused("correct 5 --drop --keep-outcomes")


def test_a_city_stays_fallen_and_the_books_follow(besieging):
    besieging.play("dice set siege/1203/keep 9 \n advance --years 1 \n advance --months 1")
    before = told(besieging, "CityFell")
    besieging("correct 4 mountain=yes income=700 --keep-outcomes")
    assert told(besieging, "CityFell") == before != []
    region = besieging("region show Keep")
    assert (region["holder"], region["income"]) == ("Valdor", 700)
    besieging.play('correct 1203-06-01 --insert "faction credit Karsk 1" \n correct 4 city=7')
    assert [date for date, _ in told(besieging, "CityFell")] == ["1204-01-01"]


def test_a_plain_correction_points_out_what_was_published(besieging):
    besieging.play("""
        dice set siege/1203/keep 9
        advance --to 1204-03-01
        report --turn 1203 --public --publish gazette
        report --month 1204-02 --public --publish later
    """)
    changed = besieging("correct 4 mountain=yes --dry-run")["changed_outcomes"]
    (fall,) = [each for each in changed if each["type"] == "CityFell"]
    assert (fall["now"], fall["published"]) == (None, ["gazette"])
    assert "Published in gazette." in besieging.reads("correct 4 mountain=yes --refight")


@pytest.fixture(scope="module")
def played_realms(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("realms") / "campaign.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("run", REALMS / "play.txt")
    return gm.path


@pytest.fixture
def realms(played_realms, tmp_path):
    return GM(shutil.copyfile(played_realms, tmp_path / "realms.db"))


def test_keeping_a_war_that_nothing_changed_gives_the_same_world(realms):
    before = realms.world()
    answer = realms("correct 1 --insert 'rule set bounty 0' --keep-outcomes")
    assert (answer["cuts"], answer["changed_outcomes"]) == ([], [])
    assert realms.world() == before


@pytest.mark.parametrize("men", ["20", "10000"])
def test_three_turns_of_war_stand_whatever_the_armies_were(realms, men):
    war = [(date, text.partition(", at resist")[0]) for date, text in told(realms, *WAR)]
    with realms.open() as campaign:
        first, *others = (e.entry for e in campaign.log().events if e.type == "UnitRaised")
        change = [("men", men)]
        also = dict.fromkeys(others[::2], change)
        campaign.correct(Correction(at=first, changes=change, also_amend=also, keep_outcomes=True))
        status = campaign.status()
        assert all(unit.men >= 0 <= unit.wounded for unit in status.units)
        assert all(faction.treasury >= 0 for faction in status.factions)
        assert campaign.replay().units == status.units
        assert campaign.verify().ok
        campaign.report()
    assert [(date, text.partition(", at resist")[0]) for date, text in told(realms, *WAR)] == war
    realms("advance --years 1")


def test_what_a_turn_did_with_an_army_that_never_was_is_left_out(realms):
    (formed,) = [each for each in realms.events("ArmyFormed") if "First Army" in each["text"]]
    battles = told(realms, "BattleRecorded")
    answer = realms(f"correct {formed['entry']} --drop --keep-outcomes --drop-conflicts")
    assert {cut["measure"] for cut in answer["cuts"]} >= {"orders", None}
    assert told(realms, "BattleRecorded") == battles
    assert "First Army" not in realms.reads("report --turn 1203")


@settings(max_examples=12)
@given(wars, st.sampled_from([4, 5, 6]), st.sampled_from(["10", "150", "9000"]))
def test_a_random_war_keeps_its_outcomes_and_its_men_add_up(blank_campaign, war, index, men):
    with fresh(blank_campaign) as campaign:
        entry = list(play(campaign, war))[index]
        kinds = ("BattleRecorded", "SiegeRolled", "CityFell")
        before = [event for event in story(campaign) if event.kind in kinds]
        answer = campaign.correct(
            Correction(at=entry, changes=[("men", men)], keep_outcomes=True, drop_conflicts=True)
        )
        if not any("battle" in each["command"] for each in answer.remarks["conflicts"]):
            assert [event for event in story(campaign) if event.kind in kinds] == before
        roll = 0
        for event in story(campaign):
            roll += event.body.roll if event.kind == "UnitRaised" else 0
            roll += event.joined.roll if event.kind == "MenRecruited" else 0
            roll -= getattr(event, "dead", 0) + getattr(event, "deserters", 0)
            if event.kind in ("UnitDisbanded", "UnitLostWithCity"):
                roll -= event.men + event.wounded
        assert sum(unit.men + unit.wounded for unit in campaign.status().units) == roll
