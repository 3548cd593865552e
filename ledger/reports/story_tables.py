"""How things stand at a report's end: armies, units, regions, forces met and the map."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.reports.outlooks import Outlook
from ledger.reports.status import RegionSheet, region_sheet
from ledger.reports.story_parts import Chart, Section, Table, rounded
from ledger.values.wording import a_few, counted, men
from projections.visibility import Viewer, seen
from projections.world import World

_MOST_BARS = 20


def _own_name(now: Outlook, heading: str = "Faction") -> list[str]:
    """The column that would only repeat the reader's name."""
    return [heading] * (len(now.factions) == 1)


def armies(now: Outlook) -> Iterator[Section]:
    rows: list[Sequence[object]] = []
    for army in now.armies:
        loan = [f"lent by {army.faction} to {army.lent_to}"] if army.lent_to else []
        where = army.name, army.faction, army.region, army.commander, army.mage
        rows.append((*where, army.men, army.wounded, ", ".join([*army.doing, *loan]) or None))
    if rows:
        headings = ("Army", "Faction", "Where", "Commander", "Mage", "Men", "Wounded", "Doing")
        yield Section("The armies", table=Table(headings, rows).without(*_own_name(now)))


def units(now: Outlook, before: Mapping[int, int]) -> Iterator[Section]:
    if not (roll := [unit for unit in now.units if unit.state == "active" or before.get(unit.id)]):
        return
    rows: list[Sequence[object]] = [
        (
            *(u.name, u.faction, u.army, u.men, u.men - before.get(u.id, 0), u.wounded),
            *map(rounded, (u.skill, u.morale, u.condition)),
        )
        for u in roll
    ]
    headings = ("Unit", "Faction", "Army", "Men", "Change", "Wounded", "Skill", "Morale")
    fit, wounded = sum(u.men for u in roll), sum(u.wounded for u in roll)
    hurt = f" and {wounded:,} wounded" if wounded else ""
    largest = sorted(roll, key=lambda unit: -unit.men)[:_MOST_BARS]
    series = {"Before": [before.get(u.id, 0) for u in largest], "Now": [u.men for u in largest]}
    active = sum(unit.state == "active" for unit in roll)
    yield Section(
        "The units",
        [f"{counted(active, 'unit')}, with {men(fit)} fit{hurt}." if active else "None is left."],
        table=Table((*headings, "Condition"), rows).without(*_own_name(now)),
        chart=Chart("Fit men", [unit.name for unit in largest], series, bars=True),
    )


def _troubles(region: RegionSheet) -> str | None:
    troubles = {
        f"besieged by {region.besieged_by}": region.besieged_by,
        f"city held by {region.holder}": region.holder not in (None, region.owner),
        "famine": region.famine,
        f"ravaged for {counted(region.ravaged, 'turn')}": region.ravaged,
        "restless": region.unrest,
    }
    return ", ".join(trouble for trouble, has in troubles.items() if has) or None


def regions(world: World, viewer: Viewer, now: Outlook) -> Iterator[Section]:
    own = (each for each in world.regions.present() if each.owner and seen(viewer, world, each))
    rows: list[Sequence[object]] = []
    for region in (region_sheet(world, each) for each in own):
        city = None if region.city is None else f"level {region.city}" if region.city else "ruin"
        # An occupier's garrison is the occupier's secret.
        guarded = city and (viewer.is_gm or region.holder == region.owner)
        figures = region.garrison if guarded else None, region.population, region.food
        rows.append((region.name, region.owner, city, *figures, _troubles(region)))
    if rows:
        headings = ("Region", "Owner", "City", "Garrison", "Population", "Food", "Troubles")
        yield Section("The regions", table=Table(headings, rows).without(*_own_name(now, "Owner")))


def forces_met(now: Outlook, before: Mapping[int, int]) -> Iterator[Section]:
    rows: list[Sequence[object]] = [
        (u.name, u.faction, u.type, u.men, change, u.whereabouts, u.seen_on)
        for u in now.met
        for change in [u.men - before.get(u.id, u.men) or None]
    ]
    if rows:
        table = Table(("Unit", "Faction", "Type", "Men", "Change", "Where", "Seen"), rows)
        yield Section("Forces met", ["As they stood when last seen."], table=table.without())


def the_map(now: Outlook) -> Iterator[Section]:
    held = {name: [r.name for r in now.regions if r.owner == name] for name in now.all_factions}
    if not any(held.values()):
        return
    realms = [
        f"{name} holds {counted(len(regions), 'region')}: {a_few(regions, 12)}."
        for name, regions in held.items()
        if regions
    ]
    fronts = [f"{r.besieged_by} is besieging {r.name}." for r in now.regions if r.besieged_by]
    fronts += (
        f"{r.holder} holds the city of {r.name}, but not its countryside."
        for r in now.regions
        if r.holder not in (None, r.owner)
    )
    chart = Chart("Regions held", list(held), {"Regions": list(map(len, held.values()))}, bars=True)
    yield Section("The map", [*realms, *fronts], chart=chart)
