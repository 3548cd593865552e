"""A GURPS Character Sheet file as a table of one row: a character, or a unit's typical soldier."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from ledger.files.json import parse_json
from ledger.files.numerals import Exact
from ledger.files.tables import FileTable, Row
from ledger.files.text import read_text
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import folded, printable

_FORMATS = range(2, 6)
_ADVICE = say("Open it in a current GCS and save it again.")
# GCS tags these as melee combat too, but they are no skill with a weapon.
_NO_WEAPON = {
    *("boxing", "brawling", "judo", "karate", "sumo wrestling", "wrestling"),
    *("cloak", "fast-draw", "parry missile weapons", "shield"),
}
# For sheets whose skills have no tags.
_MELEE_WEAPONS = {
    *("axe/mace", "broadsword", "flail", "force sword", "knife", "lance", "main-gauche"),
    *("polearm", "rapier", "saber", "shortsword", "smallsword", "spear", "staff", "whip"),
    *("two-handed axe/mace", "two-handed flail", "two-handed sword"),
}


def _walk(items: Any) -> Iterator[Any]:
    for item in items or ():
        yield item
        yield from _walk(item.get("children"))


def _price(item: Any) -> Decimal:
    computed = item.get("calc", {})
    if "extended_value" in computed:
        return Decimal(str(computed["extended_value"]))
    each = Decimal(str(computed.get("value", item.get("value", item.get("base_value", 0)))))
    contents = sum(map(_price, item.get("children") or ()))
    return (each + contents) * Decimal(str(item.get("quantity", 1)))


def _features(item: Any) -> Iterator[Any]:
    """An item's own features, and those of its modifiers that are switched on, such as Fine."""
    yield from item.get("features") or ()
    for modifier in _walk(item.get("modifiers")):
        if not modifier.get("disabled"):
            yield from modifier.get("features") or ()


def _quality_bonus(item: Any) -> int:
    """What a weapon adds to its own damage, leaving out what goes by the die or in per cent."""
    return sum(
        int(feature.get("amount", 0))
        for feature in _features(item)
        if (feature.get("type"), feature.get("selection_type")) == ("weapon_bonus", "this_weapon")
        and not any(map(feature.get, ("percent", "per_die", "per_level", "leveled")))
    )


def _is_defence_bonus(feature: Any) -> bool:
    """Older files add it to Block. Current ones name the three defences in a condition."""
    if feature.get("type") == "conditional_modifier":
        situation = feature.get("situation", "").lower()
        return all(defence in situation for defence in ("dodge", "parry", "block"))
    return bool(feature.get("attribute") == "block")


class _GcsCharacter:
    def __init__(self, document: Any) -> None:
        self.document = document
        self.attributes = {
            each["attr_id"]: each.get("calc", {}).get("value") for each in document["attributes"]
        }
        self.skills = [each for each in _walk(document.get("skills")) if not each.get("children")]
        self.equipped = [each for each in _walk(document.get("equipment")) if each.get("equipped")]

    def levels(self) -> dict[str, int]:
        """Each skill's level by its name, taking the best of its specialisations."""
        levels: dict[str, int] = {}
        for skill in self.skills:
            name, level = (
                folded(skill.get("name", "")),
                int(skill.get("calc", {}).get("level") or 0),
            )
            if name and level > levels.get(name, 0):
                levels[name] = level
        # A skill with no points is a placeholder, for which GCS computes nothing.
        learnt = any("points" in skill for skill in self.skills)
        if learnt and not any("calc" in skill for skill in self.skills):
            raise KeyError("calc")
        return levels

    def best_skill(self, tag: str) -> int | None:
        levels, tagged = self.levels(), set(_MELEE_WEAPONS if tag == "Melee Combat" else ())
        for skill in self.skills:
            is_technique = "default" in skill
            if tag in (skill.get("tags") or skill.get("categories") or ()) and not is_technique:
                tagged.add(folded(skill.get("name", "")))
        return max((levels[name] for name in tagged - _NO_WEAPON if name in levels), default=None)

    def torso_dr(self) -> int | None:
        settings = self.document.get("settings", {})
        body = settings.get("body_type") or settings.get("hit_locations") or {}
        for location in (each for each in body.get("locations", ()) if each.get("id") == "torso"):
            resistance = location.get("calc", {}).get("dr")
            return int(resistance.get("all", 0)) if isinstance(resistance, dict) else resistance
        return None

    def weapon_modifier(self, missile: bool) -> int:
        """The damage modifier of his best weapon, swung if it can be. Fixed dice add nothing."""
        uses = [
            (
                use.get("calc", {}).get("level") or 0,
                damage.get("st") == "sw",
                int(adds) + _quality_bonus(item),
            )
            for item in self.equipped
            for use in item.get("weapons", ())
            for damage in [use.get("damage", {})]
            if ("range" in use) == missile
            and damage.get("st")
            and use.get("usage") != "Shield Bash"
            if re.fullmatch(r"[+-]?[0-9]+", adds := str(damage.get("base") or 0))
        ]
        return max(uses, default=(0, False, 0))[2]

    def shield_bonus(self) -> int:
        bonuses = (
            sum(int(each.get("amount", 0)) for each in _features(item) if _is_defence_bonus(each))
            for item in self.equipped
        )
        return max(bonuses, default=0)

    def kit_price(self) -> int:
        return round(sum(map(_price, self.document.get("equipment") or ())))

    def character_fields(self) -> dict[str, object]:
        own = {"weapon": self.best_skill("Melee Combat"), "st": self.attributes["st"]}
        own |= {"basic move": self.attributes.get("basic_move"), "dr": self.torso_dr()}
        skills = {k: v for k, v in self.levels().items() if k not in ("name", "faction", "skills")}
        return {**skills, **own}

    def soldier_fields(self, missile: bool) -> dict[str, object]:
        skill, strength = (
            self.best_skill("Ranged Combat" if missile else "Melee Combat"),
            self.attributes["st"],
        )
        move = self.attributes.get("basic_move")
        return {
            "skill": skill,
            "strength": strength,
            "weapon": self.weapon_modifier(missile),
            "defence": self.shield_bonus(),
            "armour": self.torso_dr(),
            "kit_price": self.kit_price(),
            # So that the unit's Movement is the sheet's Basic Move.
            "drill": move - (strength + skill / 2 + 3) / 4 if skill and move else 0,
        }


def _cell(value: object) -> Exact:
    if not (number := Decimal(str(value))).is_finite() or number.adjusted() > 20:
        raise ValueError(value)
    return Exact(f"{round(number, 6).normalize():f}")


def read_gcs(path: Path, values: Mapping[str, str], as_unit: bool, missile: bool) -> FileTable:
    """`values` are the fields that the GM gives, which the sheet then need not."""
    try:
        document = parse_json(read_text(path), path)
        if (version := document["version"]) not in _FORMATS:
            advice = (
                _ADVICE
                if version < _FORMATS[0]
                else say("Upgrade Warledger, or type the values in.")
            )
            raise Refused(
                say(
                    "{path} is in GCS format {version}, and Warledger reads 2 to 5.", path, version
                ),
                advice,
            )
        character = _GcsCharacter(document)
        fields = character.soldier_fields(missile) if as_unit else character.character_fields()
        if character.attributes["st"] is None:
            raise KeyError("calc")
        cells = {printable(k): _cell(value) for k, value in fields.items() if value is not None}
        name = str(document.get("profile", {}).get("name") or "").strip() or path.stem
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise Refused(
            say("{path} is no GCS character sheet with computed levels.", path), _ADVICE
        ) from error
    for field in (field for field in fields if as_unit and fields[field] is None):
        if field not in values:
            raise Refused(
                say("{path} gives no {field} for a soldier.", path, field),
                say("Add {--set} {field}=N.", field),
            )
    row = Row(1, [printable(name), *cells.values()])
    return FileTable(printable(path.name), ["name", *cells], [row])
