"""Words are messages: each keeps its template and values, and Babel finds every template."""

import ast
import copy
import json
import pickle
import re
from dataclasses import replace
from functools import cache
from gettext import NullTranslations
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.extract import extract
from pydantic import ValidationError

import ledger.errors
from ledger.campaign.games import installed_games
from ledger.events.training import TrainingEnded
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import shown
from ledger.values.languages import Language
from ledger.values.messages import Phrase, listed, mentions, places, plural, say
from ledger.values.wording import men
from scripts.messages import KEYWORDS
from tests.reports.test_audiences import EVENTS, Planter, stage

ROOT = Path(__file__).parents[2]
SOURCES = [path for top in ("ledger", "projections") for path in (ROOT / top).rglob("*.py")]
REFUSALS = {*ledger.errors.__all__, "unknown"}
OWES = "{unit} owes {coins:,}, and {unit} will pay."


@cache
def calls_in(path):
    """Each call, with the name of what it calls."""
    calls = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call))
    return [(getattr(call.func, "id", getattr(call.func, "attr", "")), call) for call in calls]


def templates_in(path):
    for name, call in calls_in(path):
        for place in (KEYWORDS[name] or (1,)) if name in KEYWORDS else ():
            given = call.args[place - 1 : place] if isinstance(place, int) else []
            if given and isinstance(given[0], ast.Constant):
                yield call.args[place - 1].value


def test_a_message_reads_as_its_english_and_keeps_its_parts():
    message = say(OWES, "Pikes {x}", 1200)
    assert message == "Pikes {x} owes 1,200, and Pikes {x} will pay."
    for same in (message, copy.deepcopy(message), pickle.loads(pickle.dumps(message))):
        assert same.parts == (OWES, "Pikes {x}", 1200)
    assert mentions(message, "Pikes {x}")
    assert not mentions(message, "owes")


@pytest.mark.parametrize(("days", "english"), [(0, "0 days"), (1, "a day"), (2000, "2,000 days")])
def test_a_plural_goes_by_its_count(days, english):
    assert plural(days, "a day", "{days:,} days", days) == english


def test_flags_and_commands_read_as_they_are_typed():
    assert say("Give {--loss UNIT}, or {`battle end`}.") == "Give --loss UNIT, or `battle end`."


def test_a_refusal_keeps_its_cause_apart_from_its_advice():
    refusal = unknown("unit", "St. Pykes", ["St. Pikes"])
    assert refusal.reason == 'There is no unit "St. Pykes"'
    assert str(refusal) == 'There is no unit "St. Pykes". Did you mean "St. Pikes"?'


def test_a_plain_string_is_a_refusal_too_and_is_never_translated():
    refusal = Refused("No {hay} here. Buy some.")
    assert str(refusal) == ITALIAN.word(refusal) == "No {hay} here. Buy some."


class Italian(NullTranslations):
    def gettext(self, message):
        return {"{units} have {men} at {skill}.": "{men} ad abilità {skill}: {units}."}[message]

    def ngettext(self, one, many, count):
        return "{count:,} uomini"


ITALIAN = replace(installed_games().language("it"), catalog=Italian())


def test_another_language_has_its_own_order_numbers_and_lists_and_the_same_names():
    units = listed(["Pikes", "1,000 Spears", "Bows"])
    message = say("{units} have {men} at {skill}.", units, men(7500), shown(9_400_000))
    assert message == "Pikes, 1,000 Spears and Bows have 7,500 men at 9.4."
    worded = ITALIAN.word(message)
    assert worded == "7.500 uomini ad abilità 9,4: Pikes, 1,000 Spears e Bows."


def test_every_event_tells_a_message_which_babel_words_as_its_english():
    # What a house book says is its GM's own text.
    for model in (each for each in EVENTS if each.kind != "BookSaid"):
        for seed in range(4):
            told = Planter(model, seed).event.tell(stage().names)
            assert isinstance(told, Phrase), model.kind
            assert Language().word(told) == told


def test_no_sentence_of_an_event_or_a_refusal_is_a_bare_string():
    def is_prose(node):
        if isinstance(node, ast.IfExp):
            return is_prose(node.body) or is_prose(node.orelse)
        pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
        return any(
            re.search(r"\w \w", str(getattr(each, "value", "")))
            for each in pieces
            if isinstance(each, ast.Constant)
        )

    bare = [
        f"{path.name}:{call.lineno}"
        for path in SOURCES
        for name, call in calls_in(path)
        if name in REFUSALS and any(map(is_prose, call.args))
    ]
    for path in (each for each in SOURCES if "def tell(" in each.read_text("utf-8")):
        tells = (
            n for n in ast.walk(ast.parse(path.read_bytes())) if getattr(n, "name", "") == "tell"
        )
        inside = (node for tell in tells for node in ast.walk(tell))
        bare += (
            f"{path.name}:{n.lineno}"
            for n in inside
            if isinstance(n, ast.JoinedStr) and is_prose(n)
        )
    assert bare == []


def test_babel_finds_every_template():
    missed = []
    for path in SOURCES:
        if templates := set(templates_in(path)):
            found = (each[1] for each in extract("python", BytesIO(path.read_bytes()), KEYWORDS))
            templates -= {
                text for each in found for text in ([each] if isinstance(each, str) else each)
            }
            missed += (f"{path.name}: {each}" for each in templates)
    # It misses a message that stands two calls deep in another. Give that one a name first.
    assert missed == []


def test_every_template_is_given_a_value_for_each_place():
    wrong = []
    for path in SOURCES:
        for name, call in calls_in(path):
            first = {"say": 1, "plural": 3}.get(name) if isinstance(call.func, ast.Name) else None
            if not (first and isinstance(call.args[first - 1], ast.Constant)):
                continue
            packed = [
                getattr(each, "value", None) if isinstance(each, ast.Starred) else ast.Tuple([each])
                for each in call.args[first:]
            ]
            if all(isinstance(each, ast.Tuple) for each in packed):
                given = sum(len(each.elts) for each in packed)
                if given != len(places(call.args[first - 1].value)):
                    wrong.append(f"{path.name}:{call.lineno}")
    assert wrong == []


def test_no_template_names_a_flag_or_a_command_outside_a_place():
    templates = (each for path in SOURCES for each in templates_in(path))
    assert [each for each in templates if re.search(r"`|--[a-z]", re.sub("{.*?}", "", each))] == []


def ended(reason):
    return TrainingEnded.model_validate({"day": 1, "faction": 1, "unit": 2, "reason": reason})


def test_a_reason_is_stored_as_its_template_and_values_and_shown_as_its_english():
    event = ended(say("it was merged into {host}", "Pikes"))
    assert json.loads(event.encoded())["reason"] == {
        "Message": ["it was merged into {host}", "Pikes"]
    }
    read = TrainingEnded.model_validate_json(event.encoded())
    assert read.reason.parts == event.reason.parts
    assert json.loads(read.model_dump_json())["reason"] == "it was merged into Pikes"


def test_a_reason_that_was_stored_in_english_stays_as_it_is():
    event = ended("it was {merged}")
    assert json.loads(event.encoded())["reason"] == "it was {merged}"
    assert event.tell({2: "Bows"}) == "The training of Bows ended: it was {merged}."


@pytest.mark.parametrize(
    "stored",
    [
        {"Message": ["{a:999999999}", 1]},
        {"Message": ["{a.real}", 1]},
        {"Message": ["{a}"]},
        {"Song": []},
        {},
    ],
)
def test_what_is_no_message_cannot_be_read(stored):
    with pytest.raises(ValidationError):
        ended(stored)
