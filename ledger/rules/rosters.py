"""Taking in a whole file of units or characters as one command."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Annotated, Self

from ledger.events.payday import PayWithheld, UnitPayrollSet
from ledger.events.units import Body
from ledger.rules import house
from ledger.rules.battles import SetSheet
from ledger.rules.command import Changes, Command, Events, Remarks, require_plain
from ledger.rules.fields import Parameter, doc
from ledger.rules.references import Binding
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep import bodies
from ledger.rules.upkeep.characters import AddCharacter, SetSkills
from ledger.rules.upkeep.payday import WithholdPay
from ledger.rules.upkeep.recruiting import RaiseUnit
from ledger.rules.upkeep.rulings import SetUnit
from ledger.rules.upkeep.treasuries import AddFaction
from ledger.values.dice import Dice
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import fixed
from ledger.values.ids import Swap
from ledger.values.messages import plural_forms, say
from ledger.values.model import validated
from ledger.values.names import field_name, folded
from ledger.values.numbers import Count, Modifier, Share
from ledger.values.wording import counted
from projections.world import Unit, World

# A field as it would be typed. Only a faction that has been bound is a number.
Cell = int | str | None

_FACTIONS_COMPARED = 200
# The column of one of the house book's fields is field.NAME, as a game's is GAME.FIELD.
BOOK = "field"


class RosterRow(RaiseUnit):
    """A unit as a roster gives it, perhaps with a past."""

    men: Annotated[Count, doc("How many are fit.")]
    wounded: Annotated[Count, doc("How many are wounded.")] = 0
    morale: Annotated[bodies.Morale | None, doc("By default, half their Skill.")] = None
    condition: Annotated[Share, doc("Of their equipment, from 0 to 1.")] = 1
    drill: Annotated[Modifier, doc("Movement gained by drill.")] = 0
    withheld: Annotated[bool, doc("Whether their pay is withheld.")] = False
    payroll: Annotated[bool, doc("Whether they draw a wage at all.")] = True
    free: Annotated[bool, doc("Charge nothing for kit, mounts or bounty.")] = True

    def require_size(self, world: World) -> None:
        """Check the size. A row with a Morale has seen service, and may be below the smallest."""
        roll = self.men + self.wounded
        if roll and self.morale:
            bodies.require_at_most(world, self.name, roll)
        else:
            bodies.require_size(world, self.name, roll, self.type)

    def body(self, world: World) -> Body:
        self.require_size(world)
        past = {
            "wounded": self.wounded,
            "condition": fixed(self.condition),
            "drill": fixed(self.drill),
        }
        return self._fresh_body(**past, **({"morale": fixed(self.morale)} if self.morale else {}))


def parted(fields: Mapping[str, Cell]) -> tuple[RosterRow, dict[str, list[tuple[str, str]]]]:
    """A row's unit, and what its GAME.FIELD columns say of its profile in each game."""
    own: dict[str, Cell] = {}
    sheets = defaultdict(list)
    for column, cell in fields.items():
        if cell is not None and "." in column:
            system, _, field = column.partition(".")
            sheets[system].append((field, str(cell)))
        elif cell is not None:
            own[column] = cell
    return validated(RosterRow, own), sheets


def set_by_columns(world: World, unit: Unit, system: str, values: list[tuple[str, str]]) -> Events:
    """For one of the groups of columns that `parted` gives."""
    if system == BOOK:
        yield from house.fields.ruled(world, unit, values)
    else:
        profile = Rulebook.of(world).profile_in(system)
        yield from profile.typed(unit, world.house_rules, world.day, values)


def _digits(name: str) -> list[str]:
    """Names that differ in them, as Clan 9 and Clan 19 do, are meant to differ."""
    return list(filter(str.isdigit, name))


def _likely_misspellings(world: World, new_factions: Sequence[AddFaction]) -> Iterator[str]:
    """Warn of each new faction whose name is nearly that of one before it."""
    new, earlier = {folded(faction.name) for faction in new_factions}, dict[str, str]()
    for faction in world.factions.present():
        letters = "".join(filter(str.isalnum, folded(faction.name))) or faction.name
        if folded(faction.name) in new:
            # Comparing every pair would take hours for a table of very many factions.
            others = earlier if len(earlier) <= _FACTIONS_COMPARED else {letters} & earlier.keys()
            alike = [other for other in others if _digits(other) == _digits(letters)]
            for near in get_close_matches(letters, alike, n=1, cutoff=0.8):
                yield (
                    say(
                        'The new faction "{faction}" is nearly "{earlier}". If they are one, undo, '
                        'and import with {--value} "faction:{faction}={earlier}".',
                        *(faction.name, earlier[near]),
                    )
                )
        earlier.setdefault(letters, faction.name)


class ImportRoster(Command):
    """Take in the units and characters of one file."""

    kind = "import"
    internal = True

    source: Annotated[str, doc("The file's name.")]
    # Rows are kept bare, since a model for each would take several times the memory.
    columns: Annotated[tuple[str, ...], doc("The field that each cell of a row holds.")] = ()
    rows: Annotated[Sequence[tuple[Cell, ...]], doc("The new units.")] = []
    characters: Annotated[Sequence[AddCharacter], doc("The new characters.")] = []
    # What the file changes of the units and characters that were there already.
    rulings: Annotated[Sequence[SetUnit], doc("Changes to units that were there already.")] = []
    sheets: Annotated[Sequence[SetSheet], doc("Changes to their profiles.")] = []
    skills: Annotated[
        Sequence[SetSkills], doc("Changes to characters that were there already.")
    ] = []
    pay: Annotated[Sequence[WithholdPay], doc("Changes to whose pay is withheld.")] = []
    # Filled in when it is bound: the factions that the world lacks, and the first row's id.
    factions: Annotated[Sequence[AddFaction], doc("The factions that the campaign lacked.")] = []
    first_id: Annotated[int, doc("The id of the first row's unit.")] = 0

    def bound(self, binding: Binding) -> Self:
        founded = {folded(faction.name): faction for faction in self.factions}

        def faction_id(reference: Cell) -> int:
            if not isinstance(reference, str):
                return reference or 0
            if faction := binding.world.factions.named(reference):
                return faction.id
            if folded(reference) not in founded:
                founded[folded(reference)] = AddFaction(name=reference, id=binding.new_id())
            return founded[folded(reference)].id

        at = self.columns.index("faction") if self.rows else 0
        filled = {
            "rows": [(*row[:at], faction_id(row[at]), *row[at + 1 :]) for row in self.rows],
            "rulings": [
                each.model_copy(update={"faction": faction_id(each.faction) or None})
                for each in self.rulings
            ],
            "characters": [
                each.model_copy(
                    update={"faction": faction_id(each.faction), "id": each.id or binding.new_id()}
                )
                for each in self.characters
            ],
            "factions": list(founded.values()),
            "first_id": self.first_id or binding.last_id + 1,
        }
        return self.model_copy(update=filled)

    def decide(self, world: World, dice: Dice) -> Events:
        for command in (
            *self.factions,
            *self.characters,
            *self.pay,
            *self.rulings,
            *self.sheets,
            *self.skills,
        ):
            yield from command.decide(world, dice)
        for unit, cells in enumerate(self.rows, self.first_id):
            row, sheets = parted({**dict(zip(self.columns, cells, strict=True)), "id": unit})
            yield from row.decide(world, dice)
            raised = world.units[unit]
            if row.withheld:
                yield PayWithheld(day=world.day, faction=raised.faction, unit=unit)
            if not row.payroll:
                yield UnitPayrollSet(
                    day=world.day, faction=raised.faction, unit=unit, payroll=False
                )
            for system, values in sheets.items():
                yield from set_by_columns(world, raised, system, values)

    def renumbered(self, swap: Swap) -> Self:
        """A row is bare cells, and its unit's id follows from its place."""
        swapped = super().renumbered(swap)
        if not self.rows:
            return swapped
        at = self.columns.index("faction")
        factions = (swap(it) if isinstance(it := row[at], int) else it for row in self.rows)
        rows = [
            (*row[:at], id, *row[at + 1 :]) for row, id in zip(self.rows, factions, strict=True)
        ]
        units = [swap(self.first_id + nth) for nth in range(len(rows))]
        return swapped.model_copy(update={"rows": rows, "first_id": units[0]})

    def size(self, world: World) -> int:
        return len(self.rows)

    def remarks(self, world: World) -> Remarks:
        founded = {"new_factions": [faction.name for faction in self.factions]}
        units = range(self.first_id, self.first_id + len(self.rows))
        oddities = bodies.oddities_of(world, *units).get("warnings", [])
        warnings = [*_likely_misspellings(world, self.factions), *oddities]
        return founded | ({"warnings": warnings} if warnings else {})

    def named(self, world: World) -> Self:
        return self

    def spelt_without_tell(self) -> str:
        counts = {
            plural_forms("unit", "units"): len(self.rows),
            plural_forms("character", "characters"): len(self.characters),
            plural_forms("ruling", "rulings"): sum(
                map(len, (self.rulings, self.sheets, self.skills, self.pay))
            ),
        }
        told = ", ".join(counted(count, *nouns) for nouns, count in counts.items() if count)
        return f"import {self.source} ({told})"

    def amendable(self) -> Changes:
        cells = (
            (f"{row[self.columns.index('name')]}.{column}", "" if cell is None else str(cell))
            for row in self.rows
            for column, cell in zip(self.columns, row, strict=True)
            if column != "faction"
        )
        skills = (
            (f"{character.name}.{skill}", str(level))
            for character in self.characters
            for skill, level in character.skill
        )
        return [*cells, *skills]

    def amended(self, world: World, changes: Changes) -> Self:
        """A change to one row is written UNIT.FIELD=VALUE."""
        rows = [dict(zip(self.columns, cells, strict=True)) for cells in self.rows]
        by_name, columns = {folded(str(row["name"])): row for row in rows}, list(self.columns)
        characters = {folded(each.name): each for each in self.characters}
        for path, text in changes:
            name, dot, flag = path.rpartition(".")
            if not dot:
                raise Refused(
                    say("An import has many rows."),
                    say('Name one, as in "UNIT.{path}={text}".', path, text),
                )
            if character := characters.get(folded(name)):
                change = (
                    (flag, text) if flag in ("name", "faction") else ("skill", f"{flag}={text}")
                )
                characters[folded(name)] = AddCharacter.from_text(character.model_dump(), [change])
                continue
            unit, _, system = name.rpartition(".")
            own = field_name(flag)
            if folded(name) not in by_name and folded(system) == BOOK:
                name, field = unit, f"{BOOK}.{own}"
            elif folded(name) in by_name and (
                own in world.fields_of("unit") or f"{BOOK}.{own}" in columns
            ):
                field = f"{BOOK}.{own}"
            elif folded(name) not in by_name and folded(system) in Rulebook.of(world).profiles:
                name, field = (
                    unit,
                    f"{folded(system)}.{Rulebook.of(world).profiles[folded(system)].field_named(flag)}",
                )
            else:
                field = RosterRow.field_named(flag) if folded(name) in by_name else flag
            if folded(name) not in by_name:
                known = [*(str(row["name"]) for row in rows), *(c.name for c in self.characters)]
                raise unknown(say("imported unit or character"), name, known)
            if field in RosterRow.model_fields:
                require_plain(Parameter(field, RosterRow.model_fields[field]), text)
            by_name[folded(name)][field] = text or None
            parted(by_name[folded(name)])
            columns += [field] * (field not in columns)
        amended = {
            "columns": tuple(columns),
            "rows": [tuple(map(row.get, columns)) for row in rows],
            "characters": list(characters.values()),
        }
        return self.model_copy(update=amended)
