"""From a table of units to the one command that imports it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import count as counting
from types import MappingProxyType
from typing import ClassVar

from ledger.events.house import BookField, FieldChanged
from ledger.files.forms import TableImport
from ledger.files.namesakes import Namesakes
from ledger.files.tables import Row
from ledger.files.vocabulary import UNIT_HEADINGS, YES_OR_NO, troop_type_for, word_key
from ledger.rules.battles import SetSheet
from ledger.rules.command import Remarks
from ledger.rules.rosters import BOOK, Cell, ImportRoster, RosterRow, parted, set_by_columns
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep import formulas, settings
from ledger.rules.upkeep.payday import WithholdPay
from ledger.rules.upkeep.rulings import SetUnit
from ledger.rules.upkeep.treasuries import AddFaction
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.fixed import ONE, divide_up, fixed
from ledger.values.messages import say
from ledger.values.model import validated
from ledger.values.names import folded
from ledger.values.wording import counted
from projections.world import Unit, World

Update = SetUnit | SetSheet | WithholdPay

_YES_OR_NO_FIELDS = ("withheld", "payroll")
_FRACTIONS = ("skill", "strength", "weapon", "defence", "armour", "morale", "condition", "drill")


@cache
def require_faction_name(name: str) -> None:
    try:
        validated(AddFaction, {"name": name})
    except Refused as error:
        raise Refused(say("Faction: {cause}", error.cause), error.advice) from error


def _require_within_limit(units: int) -> None:
    if units > limits.UNITS_IN_ONE_IMPORT:
        raise Refused(
            say(
                "That would be {units:,} units, and one import holds at most {limit:,}.",
                *(units, limits.UNITS_IN_ONE_IMPORT),
            ),
            say("Check the numbers of men, or divide the file."),
        )


def _stored(unit: Unit, field: str, world: World) -> object:
    if field == "faction":
        return folded(world.names[unit.faction])
    value = getattr(unit, "defence_modifier" if field == "defence" else field)
    return folded(value) if field == "type" else value


def _ruling(world: World, unit: Unit, row: RosterRow) -> Iterator[SetUnit]:
    """Yield a ruling for the values that the row changes. An empty cell changes nothing."""
    changes = {}
    for field in sorted(row.model_fields_set & set(SetUnit.model_fields)):
        value = getattr(row, field)
        comparable = fixed(value) if field in _FRACTIONS else value
        if _stored(unit, field, world) != (folded(value) if isinstance(value, str) else comparable):
            changes[field] = value
    if changes:
        yield SetUnit(unit=unit.id, **changes)


def _require_raisable(world: World, fields: Mapping[str, Cell]) -> None:
    """Check a row's fields and profiles against the unit that the row would raise."""
    row, sheets = parted(fields)
    body = row.body(world).model_dump()
    unit = Unit(id=0, name=row.name, faction=0, type=row.type, mount=row.mount, **body)
    for system, values in sheets.items():
        list(set_by_columns(world, unit, system, values))


def _share(field: BookField, cell: str, nth: int, count: int) -> str:
    """Of a sum, for one of the units that a row is split into. A bad cell is refused later."""
    steps = 1 if field.whole else ONE
    with suppress(ArithmeticError, ValueError):
        total = Decimal(cell) * steps
        if abs(total) <= limits.BOOK_NUMBER * steps and total == int(total):
            return f"{Decimal(int(total) // count + (nth < int(total) % count)) / steps:f}"
    return cell


class UnitImport(TableImport):
    kind = "units"
    headings: ClassVar[Mapping[str, str]] = UNIT_HEADINGS
    required = ("name", "faction", "men", "skill")
    text_fields = ("name", "faction", "type", *_YES_OR_NO_FIELDS)

    # For each heading of a field in a game's profile, that field as GAME.FIELD.
    profile_headings: ClassVar[Mapping[str, str]] = {}
    # The house book's fields, by their columns.
    book_fields: ClassVar[Mapping[str, BookField]] = {}

    @staticmethod
    def into(world: World) -> type["UnitImport"]:
        games, own = Rulebook.of(world), world.fields_of("unit")

        class WithProfiles(UnitImport):
            book_fields = MappingProxyType({f"{BOOK}.{name}": own[name] for name in own})
            headings = MappingProxyType(
                {word_key(name): f"{BOOK}.{name}" for name in own}
                | {word_key(column): column for column in book_fields}
                | dict(UNIT_HEADINGS)
            )
            profile_headings = MappingProxyType(
                {
                    word_key(game + field): f"{game}.{field}"
                    for game, profile in games.profiles.items()
                    for field in profile.model_fields
                }
            )

        return WithProfiles

    @classmethod
    def field_for(cls, heading: str) -> str | None:
        # A field's very name comes before a word that may also stand for a built-in value.
        name = folded(heading).removeprefix(f"{BOOK}.").replace(" ", "_").replace("-", "_")
        if f"{BOOK}.{name}" in cls.book_fields:
            return f"{BOOK}.{name}"
        return super().field_for(heading) or cls.profile_headings.get(word_key(heading))

    def is_number(self, name: str) -> bool:
        if field := self.book_fields.get(name):
            return type(field.start) is int
        return super().is_number(name) and "." not in name

    def _unit_fields(self, row: Row, world: World) -> dict[str, str]:
        fields = self.fields(row)
        if troops := fields.get("type"):
            fields["type"] = formulas.troop_type(
                troop_type_for(troops, world.house_rules), world.house_rules
            )
        truths = (column for column, it in self.book_fields.items() if type(it.start) is bool)
        for field in filter(fields.get, (*_YES_OR_NO_FIELDS, *truths)):
            fields[field] = YES_OR_NO.get(word_key(fields[field]), fields[field])
        return fields

    def _split(self, fields: dict[str, str], unit: RosterRow, world: World) -> list[dict[str, str]]:
        largest, roll = settings.LARGEST_UNIT(world.house_rules), unit.men + unit.wounded
        if (count := divide_up(roll, largest)) <= 1:
            return [fields]
        if not self.options.split:
            raise Refused(
                say(
                    "{unit} has {roll:,} men, and a unit has at most {largest:,}.",
                    *(unit.name, roll, largest),
                ),
                say("{--split} divides it."),
            )
        _require_within_limit(count)
        parts = []
        for nth in range(count):
            size, wounded = (
                total // count + (nth < total % count) for total in (roll, unit.wounded)
            )
            part = {"name": f"{unit.name} ({nth + 1})", "men": str(size - wounded)}
            for column, field in self.book_fields.items():
                if field.summed and column in fields:
                    part[column] = _share(field, fields[column], nth, count)
            parts.append(fields | part | ({"wounded": str(wounded)} if unit.wounded else {}))
        return parts

    def _require_few_enough(self, world: World, known: Mapping[str, Unit]) -> None:
        """Count the new units before any is built, since one row may split into very many."""
        largest, counts = settings.LARGEST_UNIT(world.house_rules), dict[tuple[str, str], int]()
        for row in self.rows():
            # A row that cannot be counted is a bad row, and is reported later.
            with suppress(Refused, ValueError):
                men, wounded = int(self.number(row, "men")), int(self.number(row, "wounded") or 0)
                count = max(1, divide_up(men + wounded, largest)) if self.options.split else 1
                key = name, _ = folded(self.cell(row, "name")), folded(self.cell(row, "faction"))
                if name not in known and max(men, wounded) <= limits.COUNT:
                    counts[key] = max(count, counts.get(key, 0))
        _require_within_limit(sum(counts.values()))

    def _imported_before(
        self, name: str, parts: list[dict[str, str]], known: Mapping[str, Unit]
    ) -> list[Unit]:
        """Find the units that an earlier import made of the row, perhaps at another size."""
        if unit := known.get(folded(name)):
            return [unit]
        if not self.options.split:
            return []
        found = []
        for nth in counting(1):
            if unit := known.get(folded(f"{name} ({nth})")):
                found.append(unit)
            elif nth >= len(parts):
                break
        return found if len(parts) > 1 or len(found) > 1 else []

    def _changes(
        self, world: World, units: list[Unit], parts: list[dict[str, str]]
    ) -> Iterator[Update]:
        if len(units) != len(parts):
            raise Refused(
                say(
                    "The row makes {units} now, and the campaign has {count:,} of it.",
                    counted(len(parts), "unit", "units"),
                    len(units),
                ),
                say("Change {unit} with the {`unit`} commands.", units[0].name),
            )
        for unit, part in zip(units, parts, strict=True):
            if not unit.gone:
                yield from self._updates(world, unit, part)

    def _updates(self, world: World, unit: Unit, fields: Mapping[str, Cell]) -> Iterator[Update]:
        row, sheets = parted(fields)
        if "withheld" in row.model_fields_set and row.withheld != unit.withheld and unit.roll:
            yield WithholdPay(unit=unit.id, stop=not row.withheld)
        yield from _ruling(world, unit, row)
        if changed := [
            pair
            for pair in sheets.pop(BOOK, [])
            for event in set_by_columns(world, unit, BOOK, [pair])
            if isinstance(event, FieldChanged) and event.before != event.after
        ]:
            yield SetUnit(unit=unit.id, field=changed)
        for system, values in sheets.items():
            (event,) = (
                Rulebook.of(world)
                .profile_in(system)
                .typed(unit, world.house_rules, world.day, values)
            )
            if any(old != new for old, new in event.changes.values()):
                yield SetSheet(unit=unit.id, values=values, system=system)

    def plan(self, world: World) -> tuple[ImportRoster, Remarks]:
        known, columns = _units_by_name(world), (*self.columns, *self.values)
        rows: list[tuple[Cell, ...]] = []
        updates: list[Update] = []
        men, wounded, has_sheets = 0, 0, any("." in column for column in columns)
        self._require_few_enough(world, known)

        def faction_of(name: str) -> str | None:
            unit = known.get(folded(name))
            if self.options.split and not unit:
                unit = known.get(folded(f"{name} (1)"))
            return world.names[unit.faction] if unit else None

        namesakes = Namesakes(self.names_and_factions(), faction_of)
        for row in self.rows():
            with self.noting_faults(row):
                fields = self._unit_fields(row, world)
                given, faction = fields.get("name", ""), fields.get("faction", "")
                if given and faction:
                    fields["name"] = namesakes.name_for(given, faction)
                whole, _ = parted(fields)
                require_faction_name(faction)
                self.require_unclaimed(whole.name)
                parts = self._split(fields, whole, world)
                if there := self._imported_before(whole.name, parts, known):
                    self.claim(row, whole.name)
                    update = self.options.update
                    changes = list(self._changes(world, there, parts)) if update else []
                    updates += changes
                    if not changes:
                        self.left_alone.append(whole.name)
                        namesakes.note_left_alone(whole.name, faction)
                else:
                    if len(parts) > 1 or has_sheets:
                        for part in parts:
                            _require_raisable(world, part)
                    else:
                        whole.require_size(world)
                    self.claim(row, *dict.fromkeys((whole.name, *(p["name"] for p in parts))))
                    namesakes.note_new(given, fields["name"])
                    rows += (tuple(map(part.get, columns)) for part in parts)
                    men, wounded = men + whole.men, wounded + whole.wounded
            _require_within_limit(len(rows))
        updated = list(dict.fromkeys(world.units.find(each.unit).name for each in updates))
        command = ImportRoster(
            source=self.table.source,
            columns=columns,
            rows=rows,
            rulings=[each for each in updates if isinstance(each, SetUnit)],
            sheets=[each for each in updates if isinstance(each, SetSheet)],
            pay=[each for each in updates if isinstance(each, WithholdPay)],
        )
        totals = {"men": men, "wounded": wounded}
        return command, self.remarks(len(rows), updated) | namesakes.remarks() | totals


def _units_by_name(world: World) -> dict[str, Unit]:
    """Index units by name and by first name, so that no import doubles a renamed or merged one."""
    units = [unit for unit in world.units.values() if unit.gone != "disbanded"]
    once = {folded((*unit.former_names, unit.name)[0]): unit for unit in units}
    merged_first = sorted(units, key=lambda unit: not unit.gone)
    return once | {folded(unit.name): unit for unit in merged_first}
