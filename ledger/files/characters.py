"""From a table of characters to the one command that imports it."""

import re

from ledger.files.forms import ImportOptions, TableImport
from ledger.files.namesakes import Namesakes
from ledger.files.numerals import is_dash, is_numeral
from ledger.files.rosters import require_faction_name
from ledger.files.tables import FileTable, Row
from ledger.files.vocabulary import CHARACTER_HEADINGS
from ledger.rules.command import Remarks
from ledger.rules.rosters import ImportRoster
from ledger.rules.upkeep.characters import AddCharacter, SetSkills
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import validated
from ledger.values.names import folded
from projections.world import World

_NO_SKILLS = ("", "id", "#", "no", "no.", "age", "idade", "età", "âge", "year")
_SKILL = re.compile(r"(.*?[^\s=:-])[\s=:-]++([0-9]+)")
_MONEY = re.compile("[$€£¥]")


class CharacterImport(TableImport):
    kind = "characters"
    headings = CHARACTER_HEADINGS
    required = ("name", "faction")
    text_fields = ("name", "faction", "skills")

    @classmethod
    def named_field(cls, name: str) -> str:
        return cls.field_for(name) or folded(name)

    def __init__(self, table: FileTable, options: ImportOptions) -> None:
        """Any other column that holds only numbers is a skill."""
        super().__init__(table, options)
        for at, heading in enumerate(table.header):
            cells = [cell for row in table.rows for cell in row.cells[at : at + 1] if cell]
            cells = [cell for cell in cells if not is_dash(cell)]
            skill = self.named_field(heading)
            free = not self.is_used(at) and skill not in {*self.values, *self.columns}
            numbers = cells and all(map(is_numeral, cells))
            if free and numbers and not _MONEY.search(cells[0]) and skill not in _NO_SKILLS:
                self.columns[skill] = at

    def _character(self, row: Row, namesakes: Namesakes) -> AddCharacter:
        fields = self.fields(row)
        who = {name: fields.pop(name) for name in self.required if name in fields}
        if who.keys() >= {"name", "faction"}:
            who["name"] = namesakes.name_for(who["name"], who["faction"])
        for item in filter(str.strip, re.split(r"[,;]", fields.pop("skills", ""))):
            if not (found := _SKILL.fullmatch(item.strip())):
                raise Refused(
                    say('Write skills as "leadership 12, riding 13", not "{item}".', item.strip())
                )
            fields[self.named_field(found[1])] = found[2]
        character = validated(AddCharacter, {**who, "skill": list(fields.items())})
        require_faction_name(str(character.faction))
        self.claim(row, character.name)
        return character

    def plan(self, world: World) -> tuple[ImportRoster, Remarks]:
        new, changes, updated = [], [], []

        def faction_of(name: str) -> str | None:
            character = world.characters.named(name)
            return world.names[character.faction] if character else None

        namesakes = Namesakes(self.names_and_factions(), faction_of)
        for row in self.rows():
            with self.noting_faults(row):
                given = self._character(row, namesakes)
                if not (known := world.characters.named(given.name)):
                    new.append(given)
                    namesakes.note_new(self.cell(row, "name"), given.name)
                    continue
                side = world.names[known.faction]
                if self.options.update and folded(side) != folded(str(given.faction)):
                    raise Refused(
                        say(
                            "{known} serves {side}, and an import cannot change that.",
                            *(known.name, side),
                        )
                    )
                skills = [(k, level) for k, level in given.skill if known.skills.get(k) != level]
                if not (skills and self.options.update):
                    self.left_alone.append(given.name)
                    namesakes.note_left_alone(given.name, str(given.faction))
                    continue
                changes.append(SetSkills(character=known.id, skill=skills))
                updated.append(known.name)
        command = ImportRoster(source=self.table.source, characters=new, skills=changes)
        return command, self.remarks(len(new), updated) | namesakes.remarks()
