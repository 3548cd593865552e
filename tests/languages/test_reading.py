"""Whatever a player reads is told in a language with no Latin letter, and no English is left."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace
from gettext import NullTranslations
from io import StringIO

import pytest

from ledger.campaign.games import installed_games
from ledger.campaign.reports import Coverage
from ledger.cli.screen import Screen
from ledger.commands import Advance
from ledger.questions.event_lines import show_situation
from ledger.questions.past.reasons import _fields_of
from ledger.scheduler.runs import ScheduleRun
from ledger.scheduler.summaries import summary_of
from ledger.values.calendar import Calendar, Month, gregorian
from ledger.values.languages import Language
from ledger.values.messages import in_context, say
from ledger.values.terms import field_term
from projections.visibility import GM as THE_GM
from projections.visibility import PUBLIC, Viewer, seen_happening
from tests.gm import GM
from tests.languages.pseudo import disguised, english_in, english_on, words_in
from tests.reports.test_audiences import EVENTS, FOE, KEEPER, Planter, stage
from tests.web.table import REALMS

GAMES = ("gurps", "mahar", "empire", "chronicle", "last-war")
# What a Chronicle war with no map calls its areas and fronts, by which commands name them.
UNMAPPED = ("The field", "The attackers' camp", "The defenders' camp", "Attackers", "Defenders")
SCENARIOS_OWN = ("the Salt Treaty", "human", "elf", "undead")
# Keys of rolls, commands, flags, orders, which are quoted, and house rules with their values.
TO_BE_TYPED = (r"\S+/\S+", "`[^`]*`", r"--\w+", '"[^"]*"', disguised("House rule") + r":.*?\)\.")
BOOK = """
[fields.faction.morale]
start = 3
"""


def roster():
    for nth, game in enumerate(GAMES):
        yield f"unit raise Aa{nth} --faction Xa --men 300 --skill 14 --type cavalry --free"
        yield f"unit raise Bb{nth} --faction Xb --men 200 --skill 10 --type archers --free"
        yield f"battle fight Cc{nth} --attacker Aa{nth} --defender Bb{nth} --system {game}"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A battle of each game, and then a Last War turn, which is published and corrected."""
    gm = GM(tmp_path_factory.mktemp("reading") / "war.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("import", REALMS / "scenario.toml")
    gm.play("faction add Xa --treasury 900000\nfaction add Xb --treasury 5")
    gm.play("\n".join(roster()))
    gm.play("""
        unit raise Dd --faction Xa --men 77 --skill 9 --free
        unit set Dd type=militia weapon=1.5
        loan add Ee --lender Xa --borrower Xb --amount 1200 --rate 5 --months 24
    """)
    for sheet in sorted((REALMS / "orders").glob("1203-*.txt")):
        gm("orders submit", sheet.stem.removeprefix("1203-"), sheet)
    gm("advance --to 1204-01-01")
    gm("report --turn 1203 --publish Ff")
    return gm


@pytest.fixture(scope="module")
def typed(played):
    """Every name, and the GM's other words. A game's code is its name."""
    with played.open() as campaign:
        world = campaign._engine.world(None)
    skills = (skill for each in world.characters.values() for skill in each.skills)
    names = {world.name, *world.names.values(), *GAMES, *skills, *UNMAPPED, *SCENARIOS_OWN, "Ff"}
    return sorted(names, key=len, reverse=True)


def left(texts, typed):
    """Each piece of English, with what stands round it."""
    text = " ".join(" ".join(texts).split())
    text = re.sub(
        "|".join([*TO_BE_TYPED, *(rf"\b{re.escape(it)}(?!\w)" for it in typed)]), "", text
    )
    return set(re.findall(r".{0,30}[A-Za-z]{2}.{0,30}", text))


def readers(campaign):
    return [THE_GM, PUBLIC, *(Viewer(each.id) for each in campaign.status().factions)]


@pytest.mark.parametrize("model", EVENTS, ids=lambda model: model.kind)
def test_every_event_is_told_without_english(model, pseudo):
    names = words_in(" ".join(stage().names.values())) | {"text"}
    for seed in range(12):
        event = Planter(model, seed).event
        viewers = THE_GM, PUBLIC, Viewer(KEEPER), Viewer(FOE)
        tellings = (seen_happening(each, stage(), event, lambda: None) for each in viewers)
        told = [each.text for each in tellings if each] + [model.rule, model.chapter or ""]
        assert english_in(map(pseudo.word, told), names) == set()


def test_a_campaigns_whole_past_is_told_without_english(played, typed, pseudo):
    with played.open() as campaign:
        engine = campaign._engine
        names, point = engine.world(None).names, engine.point()
        told = [each.event.tell(names) for each in engine.reader.up_to(point, 0)]
    assert len(told) > 500
    assert left(map(pseudo.word, told), typed) == set()


def test_reports_hold_no_english(played, typed, pseudo):
    with played.open() as campaign, campaign.speaking("it"):
        for coverage in (Coverage(turn=1203), Coverage(month="1203-01")):
            for report in campaign.all_reports(coverage).values():
                # The blank sheet is to be typed.
                text = re.sub(r"```.*?```", "", report.text, flags=re.S)
                assert left(text.splitlines(), typed) == set()


@pytest.mark.parametrize("form", ["html", "discord", "bbcode", "bbcode-plain"])
def test_nor_does_any_other_format(played, typed, pseudo, form):
    with played.open() as campaign, campaign.speaking("it"):
        text = campaign.report(Coverage(turn=1203), form).text
    if form == "html":
        # The map breaks a long name over two lines.
        assert (
            left(english_on(text.partition('<figure class="atlas">')[0], {"pygal"}), typed) == set()
        )
    else:
        assert left(re.sub(r"\[/?\w+]|```|-+ next message", " ", text).splitlines(), typed) == set()


def test_errata_hold_no_english(played, typed, pseudo, tmp_path):
    gm = GM(shutil.copyfile(played.path, tmp_path / "war.db"))
    raised = next(it for it in gm.events("UnitRaised") if it["data"]["name"] == "Dd")
    gm("correct", raised["entry"], "men=70")
    with gm.open() as campaign, campaign.speaking("it"):
        text = campaign.errata("Ff", Coverage(faction="Xa")).text
    assert disguised("What was corrected") in text
    assert left(text.splitlines(), typed) == set()


def test_a_map_is_drawn_anew_in_each_language(played, typed, pseudo):
    with played.open() as campaign:
        for viewer in readers(campaign)[:4]:
            english = campaign.map_svg(viewer, turn=1203)
            with campaign.speaking("it"):
                assert (
                    english_on(campaign.map_svg(viewer, turn=1203), words_in(" ".join(typed)))
                    == set()
                )
            assert campaign.map_svg(viewer, turn=1203) == english
    assert "Swords: a battle." in english


def test_why_and_history_hold_no_english(played, typed, pseudo):
    with played.open() as campaign:
        world = campaign._engine.world(None)
        things = [world.units.ever("Dd"), world.units.ever("Aa0")]
        things += (next(iter(it.present())) for it in (world.factions, world.regions, world.armies))
        for thing in things:
            for field in _fields_of(world, thing, THE_GM):
                reason = campaign.why(thing.id, field)
                texts = [reason.field, reason.formula or ""]
                for step in reason.steps:
                    texts += step.field, step.text, step.arithmetic or "", step.rule
                assert left(map(pseudo.word, texts), typed) == set()
    for asked in ("why Dd type", "why Bb3 chronicle.wear", "why Xb treasury", "why Ee balance"):
        assert left(played.reads(asked, "--language", "it").splitlines(), typed) == set()


def test_the_steps_of_every_battle_hold_no_english(played, typed, pseudo):
    with played.open() as campaign:
        for battle in campaign.battles():
            for viewer in readers(campaign)[:3]:
                frames = campaign.battle_replay(battle.id, viewer).frames
                assert left((pseudo.word(each.text) for each in frames), typed) == set()


@pytest.mark.parametrize("game", GAMES[:4])
def test_an_open_battle_stands_without_english(played, typed, pseudo, tmp_path, game):
    gm = GM(shutil.copyfile(played.path, tmp_path / "war.db"))
    gm("unit raise Gg --faction Xb --men 200 --skill 10 --free")
    gm(f"battle begin Hh --attacker Dd --defender Gg --system {game}")
    with gm.open() as campaign:
        situation = campaign.situation("Hh")
    shown = StringIO()
    show_situation(Screen(shown, pseudo), replace(situation, options=()))
    # Chronicle's own abbreviations are Portuguese already.
    assert left([shown.getvalue()], [*typed, "Gg", "PA", "PV", "IND"]) == set()


def test_a_translation_that_opens_with_a_value_has_a_capital():
    class Italian(NullTranslations):
        def gettext(self, message):
            return {"Its {figures}.": "{figures}.", "a rout": "una rotta"}[message]

    italian = Language("it", Italian())
    assert italian.word(say("Its {figures}.", say("a rout"))) == "Una rotta."
    assert italian.word(say("Its {figures}.", "de Vries")) == "de Vries."


def test_a_summary_holds_no_english(played, typed, pseudo, tmp_path):
    with GM(shutil.copyfile(played.path, tmp_path / "war.db")).open() as campaign:
        events = campaign.execute(Advance(years=1)).events
        run = ScheduleRun(schedule="Aa", timeline="main", webhook_env=None, private_summaries=True)
        run.date, run.events, run.halted, run.held = "1205-01-01", events, True, ["Xa"]
        summary = summary_of(run, campaign._engine.world(None), pseudo)
    assert len(summary.splitlines()) > 5
    assert left(summary.splitlines(), typed) == set()


@pytest.mark.parametrize("when", ['--on "Tue, Fri 8pm"', '--on "1st, 22nd 09:00"', "--every 2h"])
def test_a_schedule_is_said_without_english(gm, pseudo, when):
    gm(f"schedule add Aa {when} --months 3")
    with gm.open() as campaign:
        (schedule,) = campaign.schedules()
    assert english_in([pseudo.word(schedule.sentence)], {"utc"}) == set()


def test_every_field_of_a_games_sheet_has_a_term(pseudo):
    fields = (name for sheet in installed_games().profiles.values() for name in sheet.model_fields)
    assert english_in((pseudo.word(field_term(name)) for name in fields), set()) == set()


def test_what_a_person_wrote_stays_though_it_is_a_term(valdor, pseudo, tmp_path):
    (book := tmp_path / "book.toml").write_text(BOOK, encoding="utf-8")
    valdor("rule import", book)
    valdor("unit rename Pikes cavalry")
    assert "morale = 3" in valdor.reads("why Valdor morale --language it")
    assert f"cavalry, {disguised('morale')} = " in valdor.reads("why cavalry morale --language it")
    own = Calendar(name="Old Style", months=(Month(name="May", days=30),))
    assert pseudo.word(own.month_title(own.parse("1203-01-01"))) == "May 1203"
    assert pseudo.word(gregorian().month_title(gregorian().parse("1203-05-01"))) == disguised(
        "May 1203"
    )


def test_a_program_is_given_codes(valdor, pseudo):
    assert valdor("why Pikes kit-price --language it")["field"] == "kit_price"
    assert pseudo.word(in_context("sector", "left")) == disguised("left")
    assert pseudo.word(in_context("sector", "van")) == "van"


def test_english_loads_no_babel(played):
    script = f"""
import sys
from ledger.cli.main import run
for line in ("status", "why Dd men", "report --turn 1203 --format html"):
    assert run(["--campaign", {played.location!r}, *line.split()]) == 0
assert "babel" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)
