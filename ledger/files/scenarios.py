"""A scenario in TOML: rules, factions, the map, characters, units and armies, as commands."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from ledger.files.text import read_text
from ledger.files.toml import parse_toml
from ledger.files.vocabulary import troop_type_for
from ledger.rules.battles import SetSheet
from ledger.rules.command import Command
from ledger.rules.game import ScenarioStep
from ledger.rules.house_rules import SetRule
from ledger.rules.realm.armies import FormArmy
from ledger.rules.realm.regions import AddRegion
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep.characters import AddCharacter
from ledger.rules.upkeep.recruiting import RaiseUnit
from ledger.rules.upkeep.treasuries import AddFaction
from ledger.values import limits
from ledger.values.errors import Refused, unknown
from ledger.values.model import validated
from ledger.values.names import folded, printable
from ledger.values.progress import Progress, reported
from ledger.values.settings import HouseRules
from ledger.values.wording import counted, listed

Fields = dict[str, Any]
# What a step is called in a fault, and what makes its command.
Step = tuple[str, Callable[[], Command]]

_SECTIONS = ("rules", "faction", "region", "character", "unit", "army")
_SINGULAR = {
    "rule": "rules", "factions": "faction", "regions": "region", "routes": "route",
    "characters": "character", "units": "unit", "armies": "army", "borders": "border",
    "ports": "port", "seas": "sea", "skills": "skill", "contracts": "contract", "loans": "loan",
}  # fmt: skip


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


def _command(model: type[Command], fields: Fields) -> Command:
    shaped = {}
    for key, value in fields.items():
        parameter = model.parameters()[model.field_named(key)]
        if parameter.is_pair:
            value = _pairs(value)
        elif parameter.refers_to or key == "name":
            value = _as_names(value)
        # TOML reads a date without quotes as a Gregorian one.
        shaped[parameter.name] = value.isoformat() if type(value) is date else value
    return validated(model, shaped)


def _raise_unit(fields: Fields, rules: Callable[[], HouseRules]) -> Command:
    """The rules are read late, since the scenario itself may add troop types."""
    if isinstance(word := fields.get("type"), str):
        fields = fields | {"type": troop_type_for(word, rules())}
    return _command(RaiseUnit, fields | {"free": True})


def read_scenario(path: Path, games: Rulebook) -> tuple["Scenario", str]:
    """With its text, by which a key knows it."""
    text = read_text(path, limits.TOML_BYTES)
    try:
        sections = parse_toml(text, path)
    except ValueError as error:
        raise Refused(f"{path} is not valid TOML: {error}.") from error
    return Scenario(path, games, sections), text


class Scenario:
    def __init__(self, path: Path, games: Rulebook, sections: Fields) -> None:
        self._games = games
        self._game_sections = {k: v for game in games for k, v in game.scenario_sections().items()}
        self.source, self._sections = printable(path.name), _with_standard_keys(sections)
        known = [*_SECTIONS, *self._game_sections]
        if strange := [name for name in self._sections if name not in known]:
            raise unknown("section of a scenario", strange[0], known, f"It has {listed(known)}.")
        if not self._sections:
            raise Refused(f"{path} is empty.")
        self._failed: set[str] = set()

    def play(
        self,
        execute: Callable[[Command], object],
        rules: Callable[[], HouseRules],
        progress: Progress,
    ) -> None:
        faults = []
        core = (
            self._rules(),
            self._shared("faction", partial(_command, AddFaction)),
            self._regions(),
            self._characters(),
            self._shared("unit", partial(_raise_unit, rules=rules)),
            self._shared("army", partial(_command, FormArmy)),
        )
        steps = [
            step
            for section, own in zip(_SECTIONS, core, strict=True)
            for step in (*own, *self._games_after(section))
        ]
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
            yield f"{section} {item.get('name', f'number {nth}')}", item

    def _rules(self) -> Iterator[Step]:
        if not isinstance(rules := self._sections.get("rules", {}), dict):
            raise Refused(f"In {self.source}, put the settings under the line [rules].")
        for name, value in rules.items():
            fields = {"name": name, "value": _setting_text(value)}
            yield f"rule {name}", partial(_command, SetRule, fields)

    def _games_after(self, core_section: str) -> Iterator[Step]:
        for section, (after, command) in self._game_sections.items():
            for label, fields in self._items(section) if after == core_section else ():
                yield label, partial(_command, command, fields)

    def _shared(self, section: str, command: Callable[[Fields], Command]) -> Iterator[Step]:
        """A section in whose items the games may have keys of their own."""
        waiting: list[Step] = []
        taken: set[Hashable] = set()
        for label, fields in self._items(section):
            steps = [step for game in self._games for step in game.scenario_steps(section, fields)]
            steps += self._profiles(fields) if section == "unit" else ()
            yield label, partial(command, fields)
            for step in (each for each in steps if each.once is None or each.once not in taken):
                taken.add(step.once)
                made = label, partial(_command, step.command, step.fields)
                if step.waits:
                    waiting.append(made)
                else:
                    yield made
        yield from waiting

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

    def _region(self, fields: Fields, borders: list[Any]) -> Command:
        """One faulty region must not bring down its neighbours, and theirs, across the map."""
        usable = [each for each in borders if folded(f"region {each}") not in self._failed]
        return _command(AddRegion, fields | {"border": usable})

    def _characters(self) -> Iterator[Step]:
        for label, fields in self._items("character"):
            yield label, partial(_command, AddCharacter, fields)

    def _profiles(self, unit: Fields) -> Iterator[ScenarioStep]:
        for game in (game for game in self._games.profiles if game in unit):
            profile = {"unit": unit.get("name", ""), "values": unit.pop(game), "system": game}
            yield ScenarioStep(SetSheet, profile)
