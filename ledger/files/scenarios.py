"""A scenario in TOML: rules, factions, the map, characters, units and armies, as commands."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ledger import commands as c
from ledger.files.text import read_text
from ledger.files.toml import parse_toml
from ledger.files.vocabulary import troop_type_for
from ledger.rules.battles import SHEETS
from ledger.values import limits
from ledger.values.errors import Refused, unknown
from ledger.values.model import validated
from ledger.values.names import folded, printable
from ledger.values.progress import Progress, reported
from ledger.values.settings import HouseRules
from ledger.values.wording import counted, listed

Fields = dict[str, Any]
# What a step is called in a fault, and what makes its command.
Step = tuple[str, Callable[[], c.Command]]

_SECTIONS = ("rules", "faction", "region", "route", "character", "unit", "army")
_SINGULAR = {
    "rule": "rules", "factions": "faction", "regions": "region", "routes": "route",
    "characters": "character", "units": "unit", "armies": "army", "borders": "border",
    "ports": "port", "seas": "sea", "skills": "skill",
}  # fmt: skip
_TIES: dict[str, type[c.Command]] = {
    "allies": c.RuleAlliance,
    "at_war_with": c.RuleWar,
    "casus_belli": c.RuleCasusBelli,
    "grants_passage_to": c.RulePassage,
}
_STATE_FIELDS = [key for key in c.SetState.model_fields if key != "faction"]
_NAME_FIELDS = (
    "name",
    "faction",
    "owner",
    "region",
    "commander",
    "mage",
    "border",
    "unit",
    "port",
    "sea",
)


class FaultyScenario(Refused):
    def __init__(self, source: str, faults: list[str]) -> None:
        super().__init__(f"{source} has {counted(len(faults), 'fault')}, so nothing was imported.")
        self._faults = faults

    def details(self) -> list[str]:
        return self._faults


def _with_standard_keys(table: Mapping[str, Any]) -> Fields:
    spellings: dict[str, str] = {}
    for given in table:
        key = folded(given).replace("-", "_").replace(" ", "_")
        if (first := spellings.setdefault(_SINGULAR.get(key, key), given)) != given:
            twice = f'The scenario has "{first}" and "{given}" side by side, which mean the same.'
            raise Refused(printable(f"{twice} Keep to one spelling."))
    return {key: table[given] for key, given in spellings.items()}


def _as_names(value: Any) -> Any:
    """A number where a name belongs would otherwise be taken for an id."""
    if isinstance(value, list):
        return list(map(_as_names, value))
    return str(value) if type(value) is int else value


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _setting_text(value: Any) -> str:
    """A table of tables becomes rows; a table of numbers becomes one row."""
    if isinstance(value, dict):
        if value and all(isinstance(cell, int) for cell in value.values()):
            return ", ".join(f"{name} {cell}" for name, cell in value.items())
        return "; ".join(f"{name}: {_setting_text(row)}" for name, row in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _pairs(plan: Any) -> Any:
    """A list in a plan is a sector's targets, in order."""
    if not isinstance(plan, dict):
        return plan
    return [(part, " > ".join(map(_setting_text, _as_list(plan[part])))) for part in plan]


def _command(model: type[c.Command], fields: Fields) -> c.Command:
    for key in fields:
        model.field_named(key)
    return validated(model, fields)


def _raise_unit(fields: Fields, rules: Callable[[], HouseRules]) -> c.Command:
    """The rules are read late, since the scenario itself may add troop types."""
    if isinstance(word := fields.get("type"), str):
        fields = fields | {"type": troop_type_for(word, rules())}
    return _command(c.RaiseUnit, fields | {"free": True})


class Scenario:
    def __init__(self, path: Path) -> None:
        self.source, self.text = printable(path.name), read_text(path, limits.TOML_BYTES)
        try:
            self._sections = _with_standard_keys(parse_toml(self.text, path))
        except ValueError as error:
            raise Refused(f"{path} is not valid TOML: {error}.") from error
        for name in (name for name in self._sections if name not in _SECTIONS):
            raise unknown("section of a scenario", name, _SECTIONS, f"It has {listed(_SECTIONS)}.")
        if not self._sections:
            raise Refused(f"{path} is empty.")
        self._failed: set[str] = set()

    def play(
        self,
        execute: Callable[[c.Command], object],
        rules: Callable[[], HouseRules],
        progress: Progress,
    ) -> None:
        faults = []
        steps = [*self._rules(), *self._factions(), *self._regions(), *self._forces(rules)]
        for label, make in reported(steps, "Importing", len(steps), progress):
            try:
                execute(make())
            except Refused as error:
                faults.append(printable(f"{label}: {error}"))
                self._failed.add(folded(label))
        if faults:
            raise FaultyScenario(self.source, faults)

    def _items(self, section: str) -> Iterator[tuple[str, Fields]]:
        items = self._sections.get(section, [])
        if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
            raise Refused(f"In {self.source}, begin each {section} with the line [[{section}]].")
        if len(items) > limits.UNITS_IN_ONE_IMPORT:
            raise Refused(
                f"{self.source} has more than the limit of {limits.UNITS_IN_ONE_IMPORT:,} "
                f"of [[{section}]]. Divide the file."
            )
        for nth, item in enumerate(map(_with_standard_keys, items), 1):
            named = {key: _as_names(item[key]) for key in _NAME_FIELDS if key in item}
            yield f"{section} {item.get('name', f'number {nth}')}", item | named

    def _rules(self) -> Iterator[Step]:
        if not isinstance(rules := self._sections.get("rules", {}), dict):
            raise Refused(f"In {self.source}, put the settings under the line [rules].")
        for name, value in rules.items():
            fields = {"name": name, "value": _setting_text(value)}
            yield f"rule {name}", partial(_command, c.SetRule, fields)

    def _factions(self) -> Iterator[Step]:
        later: list[Step] = []
        wars: set[frozenset[str]] = set()
        for label, fields in self._items("faction"):
            ties = {key: _as_list(_as_names(fields.pop(key))) for key in _TIES if key in fields}
            state = {key: fields.pop(key) for key in _STATE_FIELDS if key in fields}
            yield label, partial(_command, c.AddFaction, fields)
            faction = {"faction": fields.get("name", "")}
            if state:
                yield label, partial(_command, c.SetState, faction | state)
            for key, other in [(tie, other) for tie in ties for other in ties[tie]]:
                pair = frozenset(folded(str(each)) for each in (*faction.values(), other))
                # Both sides may well mention one war.
                if key != "at_war_with" or pair not in wars:
                    later.append((label, partial(_command, _TIES[key], faction | {"other": other})))
                wars |= {pair} if key == "at_war_with" else set()
        yield from later

    def _regions(self) -> Iterator[Step]:
        """A border to a region further down the file is drawn when that region is added."""
        items = list(self._items("region"))
        places = {folded(str(fields.get("name"))): nth for nth, (_, fields) in enumerate(items)}
        deferred: defaultdict[int, list[Any]] = defaultdict(list)
        for nth, (label, fields) in enumerate(items):
            borders = deferred[nth]
            for border in _as_list(fields.get("border", [])):
                if (place := places.get(folded(str(border)), nth)) <= nth:
                    borders.append(border)
                elif "name" in fields:
                    deferred[place].append(fields["name"])
            yield label, partial(self._region, fields, borders)
        for label, fields in self._items("route"):
            yield label, partial(_command, c.OpenRoute, fields)

    def _region(self, fields: Fields, borders: list[Any]) -> c.Command:
        """One faulty region must not bring down its neighbours, and theirs, across the map."""
        usable = [each for each in borders if folded(f"region {each}") not in self._failed]
        return _command(c.AddRegion, fields | {"border": usable})

    def _forces(self, rules: Callable[[], HouseRules]) -> Iterator[Step]:
        for label, fields in self._items("character"):
            if isinstance(fields.get("skill"), dict):
                fields["skill"] = list(fields["skill"].items())
            yield label, partial(_command, c.AddCharacter, fields)
        for label, fields in self._items("unit"):
            sheets = {system: fields.pop(system) for system in SHEETS if system in fields}
            yield label, partial(_raise_unit, fields, rules)
            for system, values in sheets.items():
                sheet = {"unit": fields.get("name", ""), "values": _pairs(values)}
                yield label, partial(_command, c.SetSheet, sheet | {"system": system})
        for label, fields in self._items("army"):
            mage, plan = fields.pop("mage", None), fields.pop("plan", None)
            yield label, partial(_command, c.FormArmy, fields)
            army = {"army": fields.get("name", "")}
            if mage:
                yield label, partial(_command, c.AssignMage, army | {"mage": mage})
            if plan:
                yield label, partial(_command, c.Deploy, army | {"plan": _pairs(plan)})
