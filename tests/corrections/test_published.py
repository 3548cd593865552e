"""Invariant 19: what was published stands, and whatever changes an outcome says so."""

import json

import pytest

from ledger.engine.publications import note_post
from ledger.errors import ChangesPublished
from ledger.models import Correction
from ledger.values.release import RELEASE
from tests.corrections.conftest import FORD, LEVY, winner

# Ten times the Pikes' number turns the battle.
MANY = f"correct {LEVY} men=5000"


def post(gm, after, private=False):
    with gm.open() as campaign, campaign._engine.log.writing():
        engine = campaign._engine
        note_post(engine.writer("main"), engine.log.entry(after), private=private)


WAYS = {
    "the players' links": lambda gm: gm("players publish"),
    "gazette": lambda gm: gm("report --public --publish gazette"),
    "the webhook's posts": lambda gm: post(gm, after=LEVY),
}


@pytest.mark.parametrize("where", WAYS)
def test_a_correction_that_would_change_a_published_outcome_waits_for_a_choice(ford, where):
    WAYS[where](ford)
    refusal = " ".join(ford.is_refused(MANY).split())
    assert "Ford was fought, and Valdor won. Now: Ford was fought, and Karsk won." in refusal
    assert f"Published in {where}." in refusal
    assert "--keep-outcomes" in refusal
    assert "--refight" in refusal
    assert json.loads(ford.tries(MANY, "--json").out)["changed_outcomes"][0]["published"] == [where]
    assert winner(ford) == "Valdor"


def test_python_is_refused_too_and_a_dry_run_shows_it_all(ford):
    ford("players publish")
    with ford.open() as campaign, pytest.raises(ChangesPublished) as refused:
        campaign.correct(Correction(at=LEVY, changes=[("men", "5000")]))
    assert refused.value.changed_outcomes[0].type == "BattleRecorded"
    preview = ford(MANY, "--dry-run")
    assert preview["changed_outcomes"][0]["published"] == ["the players' links"]
    assert "it is refused" in preview["warnings"][0]


def test_what_nobody_was_told_is_changed_and_named(ford):
    post(ford, after=FORD)
    assert "Now: Ford was fought, and Karsk won." in ford.reads(MANY)


def test_a_march_that_no_link_saw_is_not_published(war):
    war("players invite Karsk")
    moved = war("army move Host Ford")["entry"]
    war("players publish")
    assert war("correct", moved, "region=Wood")["changed_outcomes"][0]["published"] == []
    war.play("undo \n players invite Valdor")
    assert "Host moved from Vale to Ford" in war.is_refused("correct", moved, "region=Wood")


def test_what_a_published_sheet_bought_stands_too(peace):
    peace.turn(Valdor="build Vale: granary")
    peace("players publish")
    sheet = peace.events("OrdersSubmitted")[0]["entry"]
    assert "granary" in peace.is_refused("correct", sheet, "--drop")


def test_refight_lets_go_of_what_was_kept_before(ford):
    ford("players publish")
    ford(MANY, "--keep-outcomes")
    ford(f"correct {LEVY} men=5001")
    assert winner(ford) == "Valdor"
    assert "not both" in ford.is_refused(MANY, "--keep-outcomes", "--refight")
    for afresh in (MANY, f"correct {LEVY} men=5001", f"correct {FORD}"):
        assert ford(afresh, "--refight")["kept"] == []
        assert winner(ford) == "Karsk"
        ford("undo")


def test_only_publishing_moves_what_links_see_and_it_says_what_it_unsays(ford):
    ford("players invite Valdor")
    ford(MANY, "--refight")
    ford("report --public --publish gazette")
    assert ford("players list")["entry"] == FORD
    assert "Now: Ford was fought, and Karsk won." in ford.reads("players publish")


@pytest.mark.parametrize("move", ["undo", f"rewind {LEVY}"])
def test_taking_back_a_published_outcome_says_so(ford, move):
    ford("players publish")
    assert "No longer: Ford was fought, and Valdor won." in ford.reads(move)


@pytest.mark.parametrize("main_moves_on", [False, True])
def test_a_merge_waits_for_a_choice_as_a_correction_does(ford, main_moves_on):
    ford.play(f"timeline fork b \n --timeline b {MANY} \n players publish")
    if main_moves_on:
        ford("faction credit Valdor 5")
    assert "published outcome" in ford.is_refused("timeline merge b")
    for flag, victor in (("--keep-outcomes", "Valdor"), ("--refight", "Karsk")):
        ford("timeline merge b", flag)
        assert winner(ford) == victor
        ford("undo")


def test_a_what_if_that_took_main_in_does_not_unsay_main_against_keep_outcomes(ford):
    ford.play(f"timeline fork b --at {LEVY} \n --timeline b {MANY} \n players publish")
    ford("--timeline b timeline merge main --refight")
    ford("timeline merge b --keep-outcomes")
    assert winner(ford) == "Valdor"


@pytest.mark.parametrize(
    ("first", "ruling", "change", "field"),
    [
        ("unit raise P --faction Valdor --men 400 --skill 9", "unit set P men=392", "men=800", "men"),
        ("faction credit Valdor 5", "faction set Valdor treasury=70", "amount=6", "treasury"),
        ("character add C --faction Valdor --skill a=1", "character set C a=7", "skill=a=2", "skills.a"),
        ("region add R --food 3", "region set R food=9", "food=4", "food"),
    ],
)  # fmt: skip
def test_a_later_ruling_that_swallows_a_correction_is_named(valdor, first, ruling, change, field):
    wrong, ruled = valdor(first)["entry"], valdor(ruling)["entry"]
    valdor("unit set Pikes morale=9")
    (named,) = valdor("correct", wrong, change, "--dry-run")["overruled"]
    assert (named["was_entry"], named["command"], named["fields"]) == (ruled, ruling, [field])
    assert f"Entry {ruled} ({ruling}) sets {field}" in valdor.reads("correct", wrong, change)


def test_steps_that_no_longer_agree_with_their_totals_say_so(ford):
    assert ford(MANY, "--keep-outcomes", "--dry-run")["cuts"] == []
    lost = 200 - ford.unit("Levy")["men"]
    answer = ford.reads(f"correct {LEVY} men={lost - 1} --keep-outcomes")
    assert "The steps of Ford keep their first figures" in answer


@pytest.mark.parametrize("ending", ["battle fight Ford", "battle end"])
def test_a_typed_die_that_is_corrected_under_kept_steps_says_so(gm, ending):
    gm.play("""
        faction add Valdor
        faction add Karsk
        unit raise Pikes --faction Valdor --men 500 --skill 12 --weapon 2 --armour 3 --free
        unit raise Guard --faction Karsk --men 500 --skill 12 --weapon 2 --armour 3 --free
        rule set damage-scale 0.1
    """)
    with open("ford.txt", "w") as field:  # noqa: PTH123
        field.write("....\nPikes: A1\nGuard: B1\n")
    gm("battle begin Ford --attacker Pikes --defender Guard --map ford.txt")
    gm("gurps turn --roll Pikes=6,5 --roll Guard=2,1")
    blow = gm("gurps attack Pikes Guard --roll attack=40 --roll defence=30 --roll damage=7")
    gm(ending)
    answer = gm("correct", blow["entry"], "roll=damage=12", "--keep-outcomes")
    assert "steps" in [cut["measure"] for cut in answer["cuts"]]


@pytest.mark.parametrize("release", ["0.2.0", RELEASE])
def test_a_ticks_post_counts_even_from_before_posts_were_recorded(besieging, hook, monkeypatch, release):  # fmt: skip
    besieging("dice set siege/1203/keep 9")
    with monkeypatch.context() as older:
        older.setattr("ledger.store.log.RELEASE", release)
        if release != RELEASE:
            older.setattr("ledger.scheduler.steps.note_post", lambda *_, **__: None)
        besieging("schedule add y --every 1000w --since 2000-01-01T00:00 --years 1 --webhook-env WAR_HOOK")  # fmt: skip
        besieging("schedule run --once --keep-backups 0")
    assert "Keep fell" in hook.posts[0]["content"]
    assert "Published in the webhook's posts" in " ".join(besieging.is_refused("correct 4 mountain=yes").split())  # fmt: skip
