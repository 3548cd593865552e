"""Which table of a file is meant, and what kind of thing it lists."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ledger.files.battle_results import BattleImport
from ledger.files.characters import CharacterImport
from ledger.files.forms import ImportOptions, Kind, TableImport
from ledger.files.gcs import read_gcs
from ledger.files.rosters import UnitImport
from ledger.files.tables import FileTable, read_tables
from ledger.files.vocabulary import CHARACTER_WORDS, troop_type_for, word_key
from ledger.rules.upkeep.formulas import like, troop_types
from ledger.rules.upkeep.settings import MISSILE_TYPES
from ledger.values.errors import Refused, unknown
from ledger.values.messages import listed, say
from ledger.values.names import folded, printable
from projections.world import World

AnyImport = UnitImport | CharacterImport | BattleImport
Importers = tuple[type[UnitImport], type[CharacterImport], type[BattleImport]]
_EXAMPLES, _MOST_STRANGERS = 3, 30
_ONLY_OF_CHARACTERS = {"leadership", "strategy", "running", "riding", "skills"}


def _fields(
    importer: type[TableImport], table: FileTable, options: ImportOptions
) -> set[str | None]:
    return set(map(importer.field_for, (*table.header, *options.columns.values(), *options.values)))


def _import_class(
    importers: Importers, table: FileTable, options: ImportOptions
) -> type[AnyImport]:
    if options.kind:
        return next(importer for importer in importers if importer.kind == options.kind)
    if "men" not in _fields(UnitImport, table, options) or "battle" in _fields(
        BattleImport, table, options
    ):
        if "losses" in _fields(BattleImport, table, options):
            return BattleImport
        has_character_heading = not CHARACTER_WORDS.isdisjoint(map(word_key, table.header))
        if has_character_heading or _fields(CharacterImport, table, options) & _ONLY_OF_CHARACTERS:
            return CharacterImport
    return importers[0]


def _chosen_table(
    importers: Importers, tables: list[FileTable], options: ImportOptions
) -> FileTable:
    names = [table.worksheet for table in tables if table.worksheet]
    if options.sheet:
        for table in (
            each for each in tables if folded(each.worksheet or "") == folded(options.sheet)
        ):
            return table
        raise unknown(
            say("worksheet"), options.sheet, names, say("The file has: {names}.", listed(names))
        )

    def missing_fields(table: FileTable) -> int:
        importer = _import_class(importers, table, options)
        return len(set(importer.required) - _fields(importer, table, options))

    if len(usable := [table.worksheet or "" for table in tables if not missing_fields(table)]) > 1:
        raise Refused(
            say("{source} has the worksheets {usable}.", tables[0].source, listed(usable)),
            say("Pick one with {--sheet}."),
        )
    return min(tables, key=missing_fields)


def _table_in(
    path: Path, options: ImportOptions, world: World
) -> tuple[type[AnyImport], FileTable, list[str]]:
    units, rules = UnitImport.into(world), world.house_rules
    importers = units, CharacterImport, BattleImport
    if path.suffix.lower() == ".gcs":
        values = {units.field_for(name) or name: text for name, text in options.values.items()}
        as_unit = options.kind == "units" or "men" in values
        if "faction" not in values:
            raise Refused(
                say("A character sheet names no faction."), say("Add {--set} faction=NAME.")
            )
        troops = values.get("type", "")
        missile = like(troop_type_for(troops, rules), rules) in map(folded, MISSILE_TYPES(rules))
        table = read_gcs(path, values, as_unit, missile)
        return (units if as_unit else CharacterImport), table, []
    chosen = set(map(word_key, options.columns)) - {""}
    tables = read_tables(
        path,
        lambda cell: (
            word_key(cell) in chosen or any(importer.field_for(cell) for importer in importers)
        ),
    )
    table = _chosen_table(importers, tables, options)
    others = [each.worksheet for each in tables if each.worksheet and each is not table]
    return _import_class(importers, table, options), table, others


def read_import(path: Path, options: ImportOptions, world: World) -> tuple[AnyImport, list[str]]:
    """Read the table to import, and name the other worksheets of its workbook."""
    importer, table, others = _table_in(path, options, world)
    return importer(table, options), others


@dataclass(frozen=True, kw_only=True)
class SurveyedColumn:
    heading: str
    # The field that it would be read as.
    field: str | None
    examples: list[str]
    # Its words that should name a troop type, a faction or a unit, and do not.
    strangers: list[str]


@dataclass(frozen=True, kw_only=True)
class Survey:
    kind: Kind
    rows: int
    fields: list[str]
    # The fields that it needs, and that no column gives.
    missing: list[str]
    columns: list[SurveyedColumn]


def _is_known(field: str | None, word: str, world: World) -> bool:
    if field == "type":
        known = map(folded, troop_types(world.house_rules))
        return folded(troop_type_for(word, world.house_rules)) in known
    if field in ("faction", "winner"):
        return bool(world.factions.named(word))
    return field != "unit" or bool(world.units.named(word))


def survey_of(path: Path, options: ImportOptions, world: World) -> Survey:
    """It judges nothing, so a table that cannot be imported yet can be looked at."""
    importer, table, _ = _table_in(path, options, world)
    columns = []
    for at, heading in enumerate(table.header):
        field = importer.field_for(options.columns.get(heading, heading))
        words = dict.fromkeys(cell for row in table.rows for cell in row.cells[at : at + 1] if cell)
        strangers = (printable(word) for word in words if not _is_known(field, word, world))
        column = SurveyedColumn(
            heading=printable(heading),
            field=field,
            examples=list(map(printable, islice(words, _EXAMPLES))),
            strangers=list(islice(strangers, _MOST_STRANGERS)),
        )
        columns += [column] * bool(heading)
    given = {column.field for column in columns}
    return Survey(
        kind=importer.kind,
        rows=len(table.rows),
        fields=list(dict.fromkeys(importer.headings.values())),
        missing=[field for field in importer.required if field not in given],
        columns=columns,
    )
