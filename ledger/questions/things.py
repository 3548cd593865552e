"""`status`, and the questions of one unit, faction, character, region or army."""

from collections.abc import Sequence
from typing import Annotated, Any

from ledger import questions
from ledger.questions import status
from ledger.questions.field_values import FieldColumns, labelled
from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.questions.map_sheets import ArmySheet, RegionSheet
from ledger.questions.status import (
    CharacterSheet,
    FactionSheet,
    Status,
    UnitSheet,
)
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.rules.question import Everything
from ledger.rules.references import (
    ArmyRef,
    CharacterRef,
    FactionRef,
    RegionRef,
    UnitRef,
)
from ledger.rules.upkeep.payday import pay_orders
from ledger.values.messages import in_context, joined, say
from ledger.values.terms import coded, field_term
from ledger.values.wording import counted, figure

MOST_ROWS = 200
UnitId = Annotated[int | None, doc("The unit with this id, living or not.")]


def unit_notes(unit: UnitSheet) -> str:
    notes = {
        coded("state", unit.state): unit.state != "active",
        say("too few to fight"): unit.state == "active" and not unit.can_fight,
        in_context("what a unit is doing", "training"): unit.trainers,
        say("pay withheld"): unit.withheld,
        say("off the payroll"): not unit.payroll,
    }
    return joined((note for note, holds in notes.items() if holds), ", ")


def show_units(out: Layout, units: Sequence[UnitSheet], most: int | None = MOST_ROWS) -> None:
    def named(unit: UnitSheet) -> str:
        return (
            say("{unit} ({notes})", unit.name, notes) if (notes := unit_notes(unit)) else unit.name
        )

    more = FieldColumns(units)
    headings = (
        say("Unit"),
        say("Faction"),
        say("Men"),
        say("Wounded"),
        say("Skill"),
        say("Morale"),
        say("Condition"),
        say("Upkeep"),
    )
    out.table(
        (*headings, *more.headings),
        (
            (
                named(u),
                u.faction,
                u.men,
                u.wounded,
                u.skill,
                u.morale,
                u.condition,
                u.upkeep,
                *more.of(u),
            )
            for u in units[:most]
        ),
    )
    if most and len(units) > most:
        out.line(
            say(
                "... and {units}: add {--all}.",
                counted(len(units) - most, "more unit", "more units"),
            ),
            "faint",
        )


def _show_regions(out: Layout, regions: Sequence[RegionSheet]) -> None:
    defences, more = regions[0].defences(), FieldColumns(regions)
    out.table(
        (
            say("Region"),
            say("Owner"),
            say("City"),
            *defences.values(),
            *more.headings,
            say("Notes"),
        ),
        (
            (
                r.name,
                r.owner,
                r.city,
                *(vars(r)[it] for it in defences),
                *more.of(r),
                joined(r.notes(), "; "),
            )
            for r in regions
        ),
    )


def show_status(out: Layout, sheet: Status, most: int | None = MOST_ROWS) -> None:
    out.line(say("{name} on {date}, at entry {head}", sheet.name, sheet.date, sheet.head), "strong")
    if not sheet.factions:
        out.line(say("There are no factions yet. Try {`faction add NAME`}, or {`import FILE`}."))
    else:
        out.line()
        more = FieldColumns(sheet.factions)
        out.table(
            (
                say("Faction"),
                say("Treasury"),
                say("Income"),
                say("Upkeep"),
                say("Men"),
                *more.headings,
            ),
            (
                (f.name, f.treasury, f.income + f.revenue, f.upkeep, f.men, *more.of(f))
                for f in sheet.factions
            ),
        )
    if sheet.units:
        out.line()
        show_units(out, sheet.units, most)
    if sheet.armies:
        out.line()
        more = FieldColumns(sheet.armies)
        out.table(
            (
                say("Army"),
                say("Faction"),
                say("Region"),
                say("Commander"),
                say("Units"),
                say("Men"),
                *more.headings,
                say("Doing"),
            ),
            (
                (
                    a.name,
                    a.faction,
                    a.region,
                    a.commander,
                    len(a.units),
                    a.men,
                    *more.of(a),
                    a.doing,
                )
                for a in sheet.armies
            ),
        )
    if sheet.regions:
        out.line()
        _show_regions(out, sheet.regions)
    if (more := FieldColumns(sheet.characters)).names:
        out.line()
        rows = ((c.name, c.faction, *more.of(c)) for c in sheet.characters)
        out.table((say("Character"), say("Faction"), *more.headings), rows)
    for battle in sheet.open_battles:
        out.line(
            say("! {battle} is being fought. {`battle show`} says where it stands.", battle),
            "alarm",
        )
    for faction in sheet.factions:
        if faction.shortfall:
            out.line(joined(["!", faction.shortfall]), "alarm")


class ShowStatus(CoreQuestion[Status]):
    """Show the date, the treasuries, the units and the map."""

    kind = "status"
    minds_schedules = True

    all_: Everything = False

    def answer(self, vantage: Lookout) -> Status:
        timeline = vantage.engine.timeline_of(vantage.at)
        return status.status_of(vantage.world, timeline, vantage.point.entry.number)

    def lay_out(self, answer: Status, out: Layout) -> None:
        show_status(out, answer, None if self.all_ else MOST_ROWS)


def _show_profile(out: Layout, sheet: "questions.battles.accounts.SystemSheet") -> None:
    out.line(say("{name}, in the {system} rules", sheet.name, sheet.system), "strong")
    marked = {k.replace("_", "-") + " *" * (k in sheet.set): v for k, v in sheet.values.items()}
    out.pairs(marked)
    out.line("* is set. The rest follows from the unit, by Warledger's own rule.", "faint")


def _with_note(value: float, note: str, part: float) -> str:
    whole = figure(value, None)
    note = note if " " in note else field_term(note)
    return say("{whole} ({note} {part})", whole, note, figure(part, None)) if part else whole


class ShowUnit(CoreQuestion[Any]):
    """Show a unit's sheet."""

    kind = "unit show"
    positional = ("unit",)
    one_of = (("unit", "id"),)

    unit: Annotated[UnitRef | None, doc("The unit.")] = None
    id: UnitId = None
    system: Annotated[str | None, doc("Its sheet in that system.")] = None

    def answer(self, vantage: Lookout) -> Any:
        unit = vantage.world.units.ever(self.given("unit", "id"))
        if self.system:
            return questions.battles.accounts.system_sheet(vantage.world, unit, self.system)
        return status.unit_sheet(vantage.world, unit, vantage.viewer)

    def lay_out(self, answer: Any, out: Layout) -> None:
        (_show_profile if self.system else _show_unit)(out, answer)


def _show_unit(out: Layout, sheet: UnitSheet) -> None:
    notes = unit_notes(sheet)
    title = say(
        "{name}: {type} of {faction}, id {id}", sheet.name, sheet.type, sheet.faction, sheet.id
    )
    out.line(say("{title} ({notes})", title, notes) if notes else title, "strong")
    out.pairs(
        {
            say("Men"): say("{men:,} fit, {wounded:,} wounded", sheet.men, sheet.wounded),
            say("Class"): say("{class:,}, Quantity {quantity}", sheet.class_, sheet.quantity),
            say("Skill"): sheet.skill,
            say("Strength"): sheet.strength,
            say("Attack"): _with_note(sheet.attack, "weapon", sheet.weapon),
            say("Defence"): _with_note(sheet.defence, "modifier", sheet.defence_modifier),
            say("Resistance"): sheet.resistance,
            say("Movement"): _with_note(sheet.movement, "drill", sheet.drill),
            say("Speed"): _with_note(sheet.speed, "mount", sheet.mount),
            say("Morale"): sheet.morale,
            say("Condition"): _with_note(sheet.condition, say("a repair costs"), sheet.repair_cost),
            say("Upkeep"): sheet.upkeep,
            say("Army"): sheet.army,
            say("Trainers"): sheet.trainers,
            **labelled(sheet.fields),
        }
    )


class ListUnits(CoreQuestion[list[UnitSheet]]):
    """List the units."""

    kind = "unit list"
    listed_as = "units"

    faction: Annotated[FactionRef | None, doc("Only its units.")] = None
    all_: Everything = False

    def answer(self, vantage: Lookout) -> list[UnitSheet]:
        world = vantage.world
        owner = None if self.faction is None else world.factions.ever(self.faction).id
        units = (unit for unit in world.units.present() if owner in (None, unit.faction))
        return [status.unit_sheet(world, unit, vantage.viewer) for unit in units]

    def lay_out(self, answer: list[UnitSheet], out: Layout) -> None:
        show_units(out, answer, None if self.all_ else MOST_ROWS)


class ShowFaction(CoreQuestion[FactionSheet]):
    """Show a faction's money and its pay order."""

    kind = "faction show"
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("The faction.")]

    def answer(self, vantage: Lookout) -> FactionSheet:
        world, faction = vantage.world, vantage.world.factions.ever(self.faction)
        return status.faction_sheet(world, faction, pay_orders(world)[faction.id], vantage.viewer)

    def lay_out(self, answer: FactionSheet, out: Layout) -> None:
        owed = {
            say("Due next payday"): answer.dues,
            say("Debts"): answer.debts,
            say("Claims"): answer.claims,
        }
        out.line(answer.name, "strong")
        out.pairs(
            {
                say("Treasury"): answer.treasury,
                say("Income"): answer.income,
                say("Revenue"): answer.revenue,
                say("Upkeep"): answer.upkeep,
                **({} if answer.payroll else {say("Payroll"): False}),
                **{name: coins for name, coins in owed.items() if coins},
                say("Fit men"): answer.men,
                say("Pay order"): answer.pay_order,
                **labelled(answer.fields),
            }
        )
        if answer.shortfall:
            out.line(joined(["!", answer.shortfall]), "alarm")


class ShowCharacter(CoreQuestion[CharacterSheet]):
    """Show a character's skills."""

    kind = "character show"
    positional = ("character",)

    character: Annotated[CharacterRef, doc("The character.")]

    def answer(self, vantage: Lookout) -> CharacterSheet:
        character = vantage.world.characters.ever(self.character)
        return status.character_sheet(vantage.world, character, vantage.viewer)

    def lay_out(self, answer: CharacterSheet, out: Layout) -> None:
        captor = say(" by {captor}", answer.captor) if answer.captor else ""
        state = "" if answer.state == "fit" else say(" ({state}{captor})", answer.state, captor)
        out.line(say("{name}, of {faction}{state}", answer.name, answer.faction, state), "strong")
        out.pairs({**(answer.skills or {"skills": None}), **labelled(answer.fields)})


class ShowRegion(CoreQuestion[RegionSheet]):
    """Show a region and its city."""

    kind = "region show"
    positional = ("region",)

    region: Annotated[RegionRef, doc("The region.")]

    def answer(self, vantage: Lookout) -> RegionSheet:
        region = vantage.world.regions.ever(self.region)
        return status.region_sheet(vantage.world, region, vantage.viewer)

    def lay_out(self, answer: RegionSheet, out: Layout) -> None:
        notes = joined(answer.notes(), "; ")
        out.line(say("{name} ({notes})", answer.name, notes) if notes else answer.name, "strong")
        left_out = (*answer.noted(), "fields")
        built_in = {name: value for name, value in vars(answer).items() if name not in left_out}
        out.pairs(labelled(built_in | answer.fields))


ArmyAndUnits = tuple[ArmySheet, list[UnitSheet]]


class ShowArmy(CoreQuestion[ArmyAndUnits]):
    """Show an army and its units."""

    kind = "army show"
    positional = ("army",)

    army: Annotated[ArmyRef, doc("The army.")]

    def answer(self, vantage: Lookout) -> ArmyAndUnits:
        world, army = vantage.world, vantage.world.armies.ever(self.army)
        members = (unit for unit in world.units.present() if unit.army == army.id)
        units = [status.unit_sheet(world, unit, vantage.viewer) for unit in members]
        return status.army_sheet(world, army, vantage.viewer), units

    def document(self, answer: ArmyAndUnits) -> ArmySheet:
        return answer[0]

    def lay_out(self, answer: ArmyAndUnits, out: Layout) -> None:
        sheet, members = answer
        out.line(sheet.heading(), "strong")
        out.pairs(
            {
                **sheet.officers(),
                say("Lent to"): sheet.lent_to,
                say("Doing"): sheet.doing,
                say("Plan"): sheet.plan,
                say("Men"): say("{men:,} fit, {wounded:,} wounded", sheet.men, sheet.wounded),
                say("Morale"): sheet.morale,
                say("Condition"): sheet.condition,
                **labelled(sheet.fields),
            }
        )
        out.line()
        show_units(out, members, most=None)
