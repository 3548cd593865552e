"""Messages, commands and help as HTML, for a reader who has never seen the command line."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

from jinja2 import Environment
from jinja2.filters import do_truncate
from markupsafe import Markup, escape

from ledger.campaign import Campaign
from ledger.campaign.declarations import declared, questions_and_actions
from ledger.campaign.games import installed_games
from ledger.locales.templates import InMarkup
from ledger.rules.fields import Parameter
from ledger.rules.labels import common_label
from ledger.rules.rulebook import Rulebook
from ledger.values.languages import ENGLISH, Language
from ledger.values.messages import (
    CommandLine,
    Flag,
    Joined,
    Phrase,
    WholeCommand,
    in_context,
    joined,
)
from ledger.values.terms import field_term
from ledger.web.declared_words import box_label, command_name, help_message
from ledger.web.numbers import as_number
from ledger.web.places import every_place, form_address

# The fields that hold a code, though they take it in several spellings.
_CODED = ("type", "terrain")
_TEXT = Environment(autoescape=True)
# How a command line is quoted.
_WORD = re.compile(r""""[^"]*"|'(?:[^']|'"'"')*'|\S+""")


@cache
def _flag_labels(games: Rulebook) -> dict[str, str]:
    """A sentence does not say whose flag it names, so only those that every form calls alike."""
    labels = defaultdict[str, set[str]](set)
    for model in (Campaign.commands() | questions_and_actions()).values():
        for parameter in model.parameters().values():
            labels[parameter.flag].add(parameter.label)
    return {flag: found.pop() for flag, found in labels.items() if len(found) == 1}


def as_written(text: str) -> Markup:
    """What a person typed, which not even a browser is to translate."""
    return Markup('<span translate="no">{}</span>').format(text)


def flag_label(flag: str) -> str:
    return box_label(flag, _flag_labels(installed_games()).get(flag) or common_label(flag))


def _command_in(words: list[str]) -> str | None:
    places = every_place()
    return next((found for n in (2, 1) if (found := " ".join(words[:n])) in places), None)


def _link_to(html: "Html", typed: str) -> Markup:
    if command := _command_in(typed.removeprefix("warledger ").split()):
        title = Markup(html.word(every_place()[command].title))
        return Markup('<a href="{}" data-stays>“{}”</a>').format(form_address(command), title)
    return Markup("<code>{}</code>").format(typed)


@dataclass(frozen=True)
class Html(InMarkup):
    # The characters of a whole command that are shown.
    longest: int = 2_000

    def word(self, value: object, spec: str = "") -> str:
        match value:
            case Flag(parts=(name, _)):
                return f"“{self.word(flag_label(name))}”"
            case CommandLine(parts=(typed,)):
                return str(_link_to(self, typed))
            case WholeCommand(parts=(spelt,)):
                return str(command_html(spelt, self.longest, self))
        return super().word(value, spec)


def sentence_html(sentence: object, language: Language = ENGLISH) -> Markup:
    """A flag becomes the label of its field, and a command a link to where it is done."""
    return Markup(Html.of(language).word(sentence))


def help_html(text: str, language: Language = ENGLISH) -> Markup:
    return sentence_html(help_message(text), language)


@cache
def _by_flag(kind: str, games: Rulebook) -> dict[str, Parameter]:
    model = declared(kind) if kind in every_place() else None
    return {each.flag: each for each in model.parameters().values()} if model else {}


def _value(parameter: Parameter | None, text: str) -> str:
    """A number or a code is worded, and anything else stays as it was typed."""
    if parameter and (text in parameter.choices or parameter.name in _CODED):
        return in_context(parameter.name.rstrip("_"), text)
    return as_number(text) if parameter and parameter.takes_a_number else text


def command_html(command: str, longest: int, language: Language = ENGLISH) -> Markup:
    """A command as the log spells it, with labels for its flags."""
    match command:
        case Joined(parts=([kind, change], _)):
            told = Markup(replace(Html.of(language), longest=longest // 2).word(change))
            return Markup("<b>{}:</b> {}").format(language.word(command_name(kind)), told)
    words = _WORD.findall(do_truncate(_TEXT, command, longest))
    kind = _command_in(words) or "".join(words[:1])
    parts = [Markup("<b>{}</b>").format(language.word(command_name(kind)))]
    flags, flagged = _by_flag(kind, installed_games()), None
    for word in words[len(kind.split()) :]:
        if re.fullmatch("--[a-z-]+", word):
            flagged, label = flags.get(word[2:]), field_term(word[2:].replace("-", " "))
            parts.append(Markup('<span class="faint">{}</span>').format(language.word(label)))
            continue
        text = word[1:-1] if word[0] == word[-1] == '"' else word
        ruled = re.fullmatch("([a-z-]+?)([+-]?=)(.*)", text)
        if ruled and not flagged and ruled[1] in flags:
            text = joined([field_term(ruled[1]), ruled[2], _value(flags[ruled[1]], ruled[3])], "")
        value, flagged = _value(flagged, text), None
        shown = escape(language.word(value))
        parts.append(shown if isinstance(value, Phrase) else as_written(shown))
    return Markup(" ").join(parts)
