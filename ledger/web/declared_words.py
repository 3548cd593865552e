"""What a declaration says of itself, as messages. scripts/messages.py collects them from here."""

import re
from functools import cache

from ledger.campaign.games import installed_games
from ledger.rules.fields import Declared, Parameter
from ledger.values.messages import capitalised, glossary_of, in_context, say
from ledger.values.terms import coded, heading_of

# How help is written, which is its author's text and holds no value.
_IN_HELP = re.compile(r"`[^`:!\[{]+`|(?<![^\s(])--[a-z]+(?:-[a-z]+)*\b(?: [A-Z]{3,}\b(?!=))?")


# The entries of the log that no declaration names.
glossary_of("command", "Correction, Merge, Order sheets")
# The fields and codes that only pages show.
glossary_of(
    "field",
    "date, deserters, men left, dues, exists, seen on, payer, payee, next due, times left, "
    "interest, principal, rule, change, times, first, due, ran at, outcome, ticks, trainers",
)
glossary_of("state of a schedule", "active, paused, halted, overdue, waiting for the GM")


def plainly(code: str) -> str:
    return code.replace("_", " ").replace("-", " ").strip().capitalize()


@cache
def help_message(text: str) -> str:
    """The flags and commands that it names are places, which no translation can spoil."""
    return say(_IN_HELP.sub(r"{\g<0>}", text.replace("{", "{{").replace("}", "}}")))


def _sentences(model: type[Declared]) -> tuple[str, str, str]:
    return " ".join(model.summary().split()).partition(". ")


@cache
def title_of(model: type[Declared]) -> str:
    """The first sentence of its help."""
    return help_message(_sentences(model)[0].removesuffix(".") or model.kind)


def about_of(model: type[Declared]) -> str:
    """The rest of its help."""
    return help_message(_sentences(model)[2])


def field_label(field: str) -> str:
    """Of a built-in field, in any spelling."""
    return heading_of(plainly(field).lower())


def box_label(field: str, label: str) -> str:
    return field_label(field) if label == plainly(field) else help_message(label)


def pair_headings(parameter: Parameter) -> list[str]:
    first, _, second = (parameter.placeholder or "NAME=VALUE").rpartition("=")
    return [field_label(first), field_label(second)]


def choice_label(parameter: Parameter, choice: str) -> str:
    return capitalised(coded(parameter.name.rstrip("_"), choice))


def command_name(words: str) -> str:
    return in_context("command", plainly(words))


def verb_of(words: str) -> str:
    """A command's name, where its group goes without saying."""
    group, _, verb = words.partition(" ")
    context = f"command of the group {group}"
    return in_context(context, plainly(verb)) if verb else command_name(words)


def group_name(group: str) -> str:
    return in_context("group of commands", installed_games().title_of(group))
