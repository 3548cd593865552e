"""A scenario in TOML: rules, factions, the map, characters, units and armies, as commands."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from ledger.files.text import read_text
from ledger.files.vocabulary import troop_type_for
from ledger.rules import house
from ledger.rules.battles import SetSheet
from ledger.rules.command import Command
from ledger.rules.game import ScenarioStep
from ledger.rules.house.commands import ImportBook, SetArmy
from ledger.rules.house_rules import SetRule
from ledger.rules.realm.armies import FormArmy
from ledger.rules.realm.regions import AddRegion, SetRegion
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep.characters import AddCharacter, SetSkills
from ledger.rules.upkeep.recruiting import RaiseUnit
from ledger.rules.upkeep.rulings import SetUnit
from ledger.rules.upkeep.treasuries import AddFaction, SetFaction
from ledger.values import limits
from ledger.values.errors import Refused, unknown
from ledger.values.messages import listed, say
from ledger.values.model import validated
from ledger.values.names import folded, printable
from ledger.values.progress import Progress, reported
from ledger.values.toml import parse_toml
from ledger.values.wording import counted
from projections.world import World

Fields = dict[str, Any]
# What a step is called in a fault, and what makes its command.
Step = tuple[str, Callable[[], Command]]

_SECTIONS = ("rules", "faction", "region", "character", "unit", "army")
_RULINGS: dict[str, type[Command]] = {
    "faction": SetFaction, "region": SetRegion, "character": SetSkills, "unit": SetUnit,
    "army": SetArmy,
}  # fmt: skip
_SINGULAR = {
    "rule": "rules", "factions": "faction", "regions": "region", "routes": "route",
    "characters": "character", "units": "unit", "armies": "army", "borders": "border",
    "ports": "port", "seas": "sea", "skills": "skill", "contracts": "contract", "loans": "loan",
}  # fmt: skip


class FaultyScenario(Refused):
    def __init__(self, source: str, faults: list[str]) -> None:
        super().__init__(
            say(
                "{source} has {faults}, so nothing was imported.",
                source,
                counted(len(faults), "fault", "faults"),
            )
        )
        self._faults = faults

    def details(self) -> list[str]:
        return self._faults


def _spelt_plainly(key: str) -> str:
    return folded(key).replace("-", "_").replace(" ", "_")


def _with_standard_keys(table: Mapping[str, Any]) -> Fields:
    spellings: dict[str, str] = {}
    for given in table:
        key = _spelt_plainly(given)
        if (first := spellings.setdefault(_SINGULAR.get(key, key), given)) != given:
            twice = say(
                'The scenario has "{first}" and "{given}" side by side, which mean the same.',
                *(first, given),
            )
            raise Refused(printable(say("{twice} Keep to one spelling.", twice)))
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


def _raise_unit(fields: Fields, world: Callable[[], World]) -> Command:
    """The rules are read late, since the scenario itself may add troop types."""
    if isinstance(word := fields.get("type"), str):
        fields = fields | {"type": troop_type_for(word, world().house_rules)}
    return _command(RaiseUnit, fields | {"free": True})


def _book_of(scenario: Path, given: object) -> str:
    """Its text. Scenarios are swapped, so one can name no file outside its own folder."""
    if not isinstance(given, str) or not given.strip():
        raise Refused(
            say("The book of a scenario is a file's name, or a house book's text."),
            say('Write book = "FILE" above the first section.'),
        )
    if "\n" in given or "=" in given:
        return given
    path = scenario.parent / given
    if "\0" in given or not (
        path.resolve().is_relative_to(scenario.parent.resolve()) and path.is_file()
    ):
        raise Refused(
            printable(say('There is no book "{given}" beside the scenario.', given)),
            say("Put it in the scenario's folder, or give its text in place of its name."),
        )
    return read_text(path, limits.TOML_BYTES)


def read_scenario(path: Path, games: Rulebook) -> tuple["Scenario", str]:
    """With its text, by which a key knows it."""
    text = read_text(path, limits.TOML_BYTES)
    try:
        sections = parse_toml(text, path)
    except ValueError as error:
        raise Refused(say("{path} is not valid TOML: {error}.", path, error)) from error
    scenario = Scenario(path, games, sections)
    return scenario, text + (scenario.book or "")


class Scenario:
    def __init__(self, path: Path, games: Rulebook, sections: Fields) -> None:
        self._games = games
        self._game_sections = {k: v for game in games for k, v in game.scenario_sections().items()}
        self.source, self._sections = printable(path.name), _with_standard_keys(sections)
        known = [*_SECTIONS, *self._game_sections, "book"]
        if strange := [name for name in self._sections if name not in known]:
            raise unknown(
                say("section of a scenario"),
                strange[0],
                known,
                say("It has {known}.", listed(known)),
            )
        if not self._sections:
            raise Refused(say("{path} is empty.", path))
        self._failed: set[str] = set()
        self.book = _book_of(path, self._sections["book"]) if "book" in self._sections else None
        # The house book's fields by section, and the rulings that give things their values.
        self._book_fields: dict[str, Collection[str]] = {}
        self._rulings: list[Step] = []

    def play(
        self,
        execute: Callable[[Command], object],
        world: Callable[[], World],
        progress: Progress,
    ) -> None:
        faults = []
        self._book_fields = self._fields_in_force(world())
        core = (
            self._rules(),
            self._shared("faction", partial(_command, AddFaction)),
            self._regions(),
            # The book may name what is above it, and units may be of its types.
            chain(self._characters(), self._book()),
            self._shared("unit", partial(_raise_unit, world=world)),
            self._shared("army", partial(_command, FormArmy)),
        )
        steps = [
            step
            for section, own in zip(_SECTIONS, core, strict=True)
            for step in (*own, *self._games_after(section))
        ]
        first_ruling, steps = len(steps), steps + self._rulings
        for nth, (label, make) in enumerate(reported(steps, "Importing", len(steps), progress)):
            if nth >= first_ruling and {"book", folded(label)} & self._failed:
                continue
            try:
                execute(make())
            except Refused as error:
                faults.append(printable(say("{label}: {error}", label, error)))
                self._failed.add(folded(label))
        if faults:
            raise FaultyScenario(self.source, faults)

    def _fields_in_force(self, world: World) -> dict[str, Collection[str]]:
        if self.book is None:
            return {noun: world.fields_of(noun) for noun in _RULINGS}
        fields = house.reading.book_of(self.book).fields
        return {noun: [each.name for each in fields if each.noun == noun] for noun in _RULINGS}

    def _book(self) -> Iterator[Step]:
        if self.book is not None:
            yield "book", partial(validated, ImportBook, {"book": self.book})

    def _taking_fields(self, section: str, item: Fields) -> Fields:
        """Takes out the house book's: by their own names, or in a table `fields`."""
        own, values = self._book_fields.get(section, ()), {}
        for key in list(item) if section in _RULINGS else ():
            if _spelt_plainly(key) in own:
                values[_spelt_plainly(key)] = item.pop(key)
            elif folded(key) == "fields" and isinstance(item[key], dict):
                values |= item.pop(key)
        return values

    def _items(self, section: str) -> Iterator[tuple[str, Fields]]:
        items = self._sections.get(section, [])
        if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
            raise Refused(
                say(
                    "In {source}, begin each {section} with the line [[{section}]].",
                    *(self.source, section),
                )
            )
        if len(items) > limits.UNITS_IN_ONE_IMPORT:
            raise Refused(
                say(
                    "{source} has more than the limit of {limit:,} of [[{section}]].",
                    *(self.source, limits.UNITS_IN_ONE_IMPORT, section),
                ),
                say("Divide the file."),
            )
        for nth, given in enumerate(map(dict, items), 1):
            values, item = self._taking_fields(section, given), _with_standard_keys(given)
            label = f"{section} {item.get('name', f'number {nth}')}"
            if values:
                ruling = {section: item.get("name", ""), "field": values}
                self._rulings.append((label, partial(_command, _RULINGS[section], ruling)))
            yield label, item

    def _rules(self) -> Iterator[Step]:
        if not isinstance(rules := self._sections.get("rules", {}), dict):
            raise Refused(say("In {source}, put the settings under the line [rules].", self.source))
        for name, value in rules.items():
            fields = {"name": name, "value": _setting_text(value)}
            yield say("rule {name}", name), partial(_command, SetRule, fields)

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
