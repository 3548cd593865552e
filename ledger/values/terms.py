"""The names of built-in fields, and the codes that they hold, as a reader is shown them.

Each reads as the code itself, so that a program is given the code. A game marks those of its own
in the same way, for its own catalog. Nothing that a person wrote is to come through here.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ledger.values.messages import (
    Numeral,
    Phrase,
    capitalised,
    glossary_of,
    in_context,
    joined,
    respelt,
    say,
)
from ledger.values.wording import figure, listed_values

glossary_of(
    "field",
    "name, faction, type, state, army, men, wounded, class, quantity, skill, strength, attack, "
    "defence, resistance, movement, speed, morale, condition, weapon, defence modifier, drill, "
    "mount, armour, kit price, upkeep, withheld, payroll, treasury, income, revenue, debts, "
    "claims, balance, arrears, region, commander, commands, lent to, units, doing, plan, skills, "
    "captor, owner, unowned, holder, border, borders, armies, city, no city, granary, barracks, "
    "port, mountain, food, population, sea, terrain, race, unit, side, character",
)
glossary_of(
    "type",
    "militia, light infantry, heavy infantry, archers, horse archers, cavalry, firearms, ships, "
    "garrison",
)
glossary_of("state", "active, disbanded, merged, destroyed, fit, wounded, captured, dead")
glossary_of("terrain", "plains, steppe, hills, forest, marsh, desert, mountains")
glossary_of("side", "attackers, defenders")
glossary_of("thing", "unit, faction, character, region, army, battle, contract, loan, route")

_OF_NAMES = ("name", "faction", "owner", "holder", "race")
_TYPED = {"yes": figure(True), "no": figure(False), "none": say("none")}


@lru_cache(maxsize=1024)
def field_term(field: str) -> str:
    """A built-in field's name, in any spelling. One of a game's sheet is GAME.FIELD."""
    group, _, own = field.partition(".")
    if group == "skills" and own:
        return joined([field_term(group), own], ".")
    if own:
        return joined([group, field_term(own)], ".")
    return respelt(in_context("field", re.sub("[-_]", " ", field)), field)


def heading_of(field: str) -> str:
    """A built-in field's name, as a label or at the head of a column."""
    return field if field.isupper() else capitalised(field_term(field.replace("_", " ")))


def coded(field: str, value: Any) -> Any:
    """A built-in field's value. Only a code that is marked under that field's name is worded."""
    return (
        in_context(field, value)
        if isinstance(value, str) and not isinstance(value, Phrase)
        else value
    )


def _as_typed(field: str, text: str) -> str:
    if field in _OF_NAMES:
        return text
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", text):
        return Numeral(text)
    return _TYPED.get(text) or in_context(field, text)


def listed_fields(values: Mapping[str, object], **own_terms: str) -> str:
    """Built-in fields, each with its value, as in "men 50 and type archers".

    A field whose name means something else in another game is given its own term.
    """
    return listed_values(
        {
            own_terms.get(field) or field_term(field): (
                _as_typed(field, value) if isinstance(value, str) else value
            )
            for field, value in values.items()
        }
    )
