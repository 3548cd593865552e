"""Messages, commands and help as HTML, for a reader who has never seen the command line."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

from jinja2 import Environment
from jinja2.filters import do_truncate
from markupsafe import Markup, escape

from ledger.campaign import Campaign
from ledger.campaign.declarations import questions_and_actions
from ledger.campaign.games import installed_games
from ledger.locales.templates import InMarkup
from ledger.rules.labels import common_label
from ledger.rules.rulebook import Rulebook
from ledger.values.languages import ENGLISH, Language
from ledger.values.messages import CommandLine, Flag, Joined, WholeCommand, say
from ledger.web.places import every_place, form_address

_TEXT = Environment(autoescape=True)
# How a command line is quoted.
_WORD = re.compile(r""""[^"]*"|'(?:[^']|'"'"')*'|\S+""")
# How help is written, which is its author's text and holds no value.
_IN_HELP = re.compile(r"`[^`:!\[{]+`|(?<![^\s(])--[a-z]+(?:-[a-z]+)*\b(?: [A-Z]{3,}\b(?!=))?")


def label_of(field: str) -> str:
    return field.replace("_", " ").replace("-", " ").strip().capitalize()


@cache
def _flag_labels(games: Rulebook) -> dict[str, str]:
    """A sentence does not say whose flag it names, so only those that every form calls alike."""
    labels = defaultdict[str, set[str]](set)
    for model in (Campaign.commands() | questions_and_actions()).values():
        for parameter in model.parameters().values():
            labels[parameter.flag].add(parameter.label)
    return {flag: found.pop() for flag, found in labels.items() if len(found) == 1}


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
                label = _flag_labels(installed_games()).get(name) or common_label(name)
                return f"“{self.word(label)}”"
            case CommandLine(parts=(typed,)):
                return str(_link_to(self, typed))
            case WholeCommand(parts=(spelt,)):
                return str(command_html(spelt, self.longest, self))
        return super().word(value, spec)


def sentence_html(sentence: object, language: Language = ENGLISH) -> Markup:
    """A flag becomes the label of its field, and a command a link to where it is done."""
    return Markup(Html.of(language).word(sentence))


def help_html(text: str, language: Language = ENGLISH) -> Markup:
    braced = text.replace("{", "{{").replace("}", "}}")
    return sentence_html(say(_IN_HELP.sub(r"{\g<0>}", braced)), language)


def command_html(command: str, longest: int, language: Language = ENGLISH) -> Markup:
    """A command as the log spells it, with labels for its flags."""
    match command:
        case Joined(parts=([kind, change], _)):
            told = Markup(replace(Html.of(language), longest=longest // 2).word(change))
            return Markup("<b>{}:</b> {}").format(label_of(kind), told)
    words = _WORD.findall(do_truncate(_TEXT, command, longest))
    kind = _command_in(words) or "".join(words[:1])
    parts = [Markup("<b>{}</b>").format(label_of(kind))]
    for word in words[len(kind.split()) :]:
        if re.fullmatch("--[a-z-]+", word):
            parts.append(Markup('<span class="faint">{}</span>').format(label_of(word).lower()))
        else:
            parts.append(escape(word[1:-1] if word[0] == word[-1] == '"' else word))
    return Markup(" ").join(parts)
