"""How things stand at a report's end: armies, units, regions, forces met and the map."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.questions.field_values import FieldColumns
from ledger.questions.map_sheets import KnownRegion
from ledger.questions.outlooks import OtherFaction, Outlook
from ledger.questions.status import CharacterSheet, FactionSheet, character_sheet, region_sheet
from ledger.stories.parts import Chart, Section, Table
from ledger.values.messages import joined, say
from ledger.values.terms import coded
from ledger.values.wording import a_few, counted, men, rounded
from projections.visibility import Viewer, is_own, seen
from projections.world import World

_MOST_BARS = 20


def _own_name(now: Outlook, heading: str = "Faction") -> list[str]:
    """The column that would only repeat the reader's name."""
    return [heading] * (len(now.factions) == 1)


def _fields_alone(
    title: str,
    heading: str,
    sheets: Sequence[FactionSheet | OtherFaction | CharacterSheet | KnownRegion],
) -> Iterator[Section]:
    """For things that have no table but for the house book's fields."""
    if (more := FieldColumns(sheets)).names:
        rows: list[Sequence[object]] = [(each.name, *more.of(each)) for each in sheets]
        yield Section(title, table=Table((heading, *more.headings), rows))


def factions(now: Outlook) -> Iterator[Section]:
    return _fields_alone(say("The factions"), say("Faction"), [*now.factions, *now.other_factions])


def characters(world: World, viewer: Viewer) -> Iterator[Section]:
    present = world.characters.present() if world.fields_of("character") else ()
    own = [character_sheet(world, it, viewer) for it in present if is_own(viewer, world, it.id)]
    return _fields_alone(say("The characters"), say("Character"), own)


def other_regions(world: World, viewer: Viewer, now: Outlook) -> Iterator[Section]:
    others = [it for it in now.regions if not (it.owner and is_own(viewer, world, it.id))]
    return _fields_alone(say("Other regions"), say("Region"), others)


def armies(now: Outlook) -> Iterator[Section]:
    rows: list[Sequence[object]] = []
    more = FieldColumns(now.armies)
    for army in now.armies:
        loan = (
            [say("lent by {faction} to {lent_to}", army.faction, army.lent_to)]
            if army.lent_to
            else []
        )
        where = army.name, army.faction, army.region, *army.officers().values()
        doing = joined([*army.doing, *loan], ", ") or None
        rows.append((*where, army.men, army.wounded, *more.of(army), doing))
    if rows:
        headings = (
            *(say("Army"), say("Faction"), say("Where"), *now.armies[0].officers()),
            *(say("Men"), say("Wounded"), *more.headings, say("Doing")),
        )
        yield Section(say("The armies"), table=Table(headings, rows).without(*_own_name(now)))


def units(now: Outlook, before: Mapping[int, int]) -> Iterator[Section]:
    if not (roll := [unit for unit in now.units if unit.state == "active" or before.get(unit.id)]):
        return
    more = FieldColumns(roll)
    rows: list[Sequence[object]] = [
        (
            *(u.name, u.faction, u.army, u.men, u.men - before.get(u.id, 0), u.wounded),
            *map(rounded, (u.skill, u.morale, u.condition)),
            *more.of(u),
        )
        for u in roll
    ]
    headings = (
        *(say("Unit"), say("Faction"), say("Army"), say("Men"), say("Change")),
        *(say("Wounded"), say("Skill"), say("Morale"), say("Condition"), *more.headings),
    )
    fit, wounded = sum(u.men for u in roll), sum(u.wounded for u in roll)
    hurt = say(" and {wounded:,} wounded", wounded) if wounded else ""
    largest = sorted(roll, key=lambda unit: -unit.men)[:_MOST_BARS]
    series = {
        say("Before"): [before.get(u.id, 0) for u in largest],
        say("Now"): [u.men for u in largest],
    }
    active = sum(unit.state == "active" for unit in roll)
    yield Section(
        say("The units"),
        [
            say("{units}, with {men} fit{hurt}.", counted(active, "unit", "units"), men(fit), hurt)
            if active
            else say("None is left.")
        ],
        table=Table(headings, rows).without(*_own_name(now)),
        chart=Chart(say("Fit men"), [unit.name for unit in largest], series, bars=True),
    )


def regions(world: World, viewer: Viewer, now: Outlook) -> Iterator[Section]:
    own = (each for each in world.regions.present() if each.owner and seen(viewer, world, each))
    rows: list[Sequence[object]] = []
    sheets = [region_sheet(world, each, viewer) for each in own]
    more = FieldColumns(sheets)
    for region in sheets:
        city = (
            None
            if region.city is None
            else say("level {city}", region.city)
            if region.city
            else say("ruin")
        )
        guarded = city and (viewer.is_gm or region.holder == region.owner)
        defences = (vars(region)[field] if guarded else None for field in region.defences())
        troubles = joined(region.troubles(), ", ") or None
        rest = region.population, region.food, *more.of(region), troubles
        rows.append((region.name, region.owner, city, *defences, *rest))
    if rows:
        headings = (
            *(say("Region"), say("Owner"), say("City"), *region.defences().values()),
            *(say("Population"), say("Food"), *more.headings, say("Troubles")),
        )
        yield Section(
            say("The regions"), table=Table(headings, rows).without(*_own_name(now, "Owner"))
        )


def forces_met(now: Outlook, before: Mapping[int, int]) -> Iterator[Section]:
    more = FieldColumns(now.met)
    rows: list[Sequence[object]] = [
        (
            u.name,
            u.faction,
            coded("type", u.type),
            u.men,
            change,
            u.whereabouts,
            u.seen_on,
            *more.of(u),
        )
        for u in now.met
        for change in [u.men - before.get(u.id, u.men) or None]
    ]
    if rows:
        who = say("Unit"), say("Faction"), say("Type"), say("Men")
        table = Table((*who, say("Change"), say("Where"), say("Seen"), *more.headings), rows)
        yield Section(
            say("Forces met"), [say("As they stood when last seen.")], table=table.without()
        )


def the_map(now: Outlook) -> Iterator[Section]:
    held = {name: [r.name for r in now.regions if r.owner == name] for name in now.all_factions}
    if not any(held.values()):
        return
    realms = [
        say(
            "{name} holds {regions}: {names}.",
            name,
            counted(len(regions), "region", "regions"),
            a_few(regions, 12),
        )
        for name, regions in held.items()
        if regions
    ]
    fronts = [sentence for region in now.regions for sentence in region.threats().values()]
    fronts += (
        say("{holder} holds the city of {name}, but not its countryside.", r.holder, r.name)
        for r in now.regions
        if r.holder not in (None, r.owner)
    )
    chart = Chart(
        say("Regions held"), list(held), {say("Regions"): list(map(len, held.values()))}, bars=True
    )
    yield Section(say("The map"), [*realms, *fronts], chart=chart)
