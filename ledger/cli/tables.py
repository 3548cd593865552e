"""The world's sheets as tables."""

from collections.abc import Sequence

from ledger import reports
from ledger.cli.screen import Screen
from ledger.reports.status import RegionSheet, Status, UnitSheet
from ledger.values.wording import counted, figure

MOST_ROWS = 200
_MOST_DIFFERENCES = 40
_DERIVED = (
    "class",
    "quantity",
    "can_fight",
    "attack",
    "defence",
    "movement",
    "speed",
    "repair_cost",
    "revenues",
    "short",
)


def unit_notes(unit: UnitSheet) -> str:
    notes = {
        unit.state: unit.state != "active",
        "too few to fight": unit.state == "active" and not unit.can_fight,
        "training": unit.trainers,
        "pay withheld": unit.withheld,
        "off the payroll": not unit.payroll,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def show_units(screen: Screen, units: Sequence[UnitSheet], most: int | None = MOST_ROWS) -> None:
    def named(unit: UnitSheet) -> str:
        return f"{unit.name} ({notes})" if (notes := unit_notes(unit)) else unit.name

    screen.table(
        ("Unit", "Faction", "Men", "Wounded", "Skill", "Morale", "Condition", "Upkeep"),
        (
            (named(u), u.faction, u.men, u.wounded, u.skill, u.morale, u.condition, u.upkeep)
            for u in units[:most]
        ),
    )
    if most and len(units) > most:
        screen.line(f"... and {counted(len(units) - most, 'more unit')}: add --all.", "faint")


def region_notes(region: RegionSheet) -> str:
    notes = {
        f"city held by {region.holder}": region.holder not in (None, region.owner),
        f"besieged by {region.besieged_by}": region.besieged_by,
        f"famine, {region.famine:,} food short": region.famine,
        "sea": region.sea,
        "ravaged": region.ravaged,
        f"unrest {region.unrest}": region.unrest,
    }
    return "; ".join(note for note, holds in notes.items() if holds)


def show_status(screen: Screen, status: Status, most: int | None = MOST_ROWS) -> None:
    screen.line(f"{status.name} on {status.date}, at entry {status.head}", "strong")
    if not status.factions:
        screen.line("There are no factions yet. Try `faction add NAME`, or `import FILE`.")
    else:
        screen.line()
        screen.table(
            ("Faction", "Treasury", "Income", "Upkeep", "Men"),
            ((f.name, f.treasury, f.income + f.revenue, f.upkeep, f.men) for f in status.factions),
        )
    if status.units:
        screen.line()
        show_units(screen, status.units, most)
    if status.armies:
        screen.line()
        screen.table(
            ("Army", "Faction", "Region", "Commander", "Units", "Men", "Doing"),
            (
                (a.name, a.faction, a.region, a.commander, len(a.units), a.men, a.doing)
                for a in status.armies
            ),
        )
    if status.regions:
        screen.line()
        screen.table(
            ("Region", "Owner", "City", "Garrison", "Notes"),
            ((r.name, r.owner, r.city, r.garrison, region_notes(r)) for r in status.regions),
        )
    for battle in status.open_battles:
        screen.line(f"! {battle} is being fought. `battle show` says where it stands.", "alarm")
    for faction in status.factions:
        if faction.shortfall:
            screen.line(f"! {faction.shortfall}", "alarm")


def show_differences(
    screen: Screen,
    differences: "reports.differences.Differences",
    a: str,
    b: str,
    most: int | None = _MOST_DIFFERENCES,
) -> bool:
    """Returns whether there were any. With no `most`, what follows from other fields shows too."""
    factions = [*differences.factions, *differences.states]
    order = list(dict.fromkeys(each.name for each in factions))
    things = sorted(factions, key=lambda each: order.index(each.name))
    for kind in (
        "contracts",
        "loans",
        "regions",
        "routes",
        "armies",
        "characters",
        "rules",
        "units",
        "games",
    ):
        things += getattr(differences, kind)
    rows: list[tuple[object, ...]] = []
    for thing in things:
        if thing.only_in:
            rows.append((thing.name, "exists", thing.only_in == "a", thing.only_in == "b", ""))
        primary = [field for field in thing.changes if field not in _DERIVED]
        for field in primary if most and primary else thing.changes:
            by = thing.by.get(field)
            change = "" if by is None else f"{'+' if by > 0 else ''}{figure(by, None)}"
            rows.append((thing.name, field.replace("_", " "), *thing.changes[field], change))
    if rows:
        screen.table(("What", "Field", a, b, "By"), rows[:most], decimals=None)
    if most and len(rows) > most:
        screen.line(f"... and {len(rows) - most:,} more: add --all.", "faint")
    return bool(rows)
