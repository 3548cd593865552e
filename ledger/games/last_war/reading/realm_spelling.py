"""The standard spelling of the orders that run a realm, and of the terms of a peace."""

from collections.abc import Callable, Mapping
from typing import Any

from ledger.games.last_war.battle.plans import troops_named
from ledger.games.last_war.events.orders import Terms, Tribute
from ledger.games.last_war.orders.actions import ACTIONS, BUILDINGS
from ledger.games.last_war.reading.pasted_text import NUMBER, Finder, number_in, sets_a_condition
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.reading.writing import connective, term
from ledger.games.last_war.vocabulary import meanings, pattern, plain_words
from ledger.plugin.values import Refused, checked_name, folded, limits, unknown
from ledger.plugin.words import listed, say, template
from ledger.plugin.world import Faction, Thing

# An order's fields, and its details as the standard spelling has them.
Details = tuple[dict[str, Any], str]

LONGEST_TRIBUTE = 100

_LEVY = rf"(.+?) ?: ?({NUMBER}) ([^,]+), ?@in (.+)"
_TRIBUTE = rf"@tribute:? ({NUMBER}) @for ([0-9]{{1,9}}) @turns\b(.*)"
_NO_AMOUNT = {
    "men": template('The men must be a whole number from 1 to {most:,}, not "{text}".'),
    "coins": template('The coins must be a whole number from 1 to {most:,}, not "{text}".'),
    "tribute": template('The tribute must be a whole number from 1 to {most:,}, not "{text}".'),
    "turns": template('The turns must be a whole number from 1 to {most:,}, not "{text}".'),
}


def conditional() -> Refused:
    return Refused(say("This depends on something, and an order cannot."), say("Give it outright."))


def _parts(action: str, source: str, text: str) -> tuple[str, ...]:
    if not (found := pattern(source).fullmatch(text)):
        raise ACTIONS[action].incomplete()
    return found.groups()


def _amount(text: str, what: str, most: int = limits.COUNT) -> int:
    amount = number_in(text.rstrip("."))
    if amount is None or not 1 <= amount <= most:
        raise Refused(say(_NO_AMOUNT[what], most, text[:60]))
    return amount


def new_name(text: str) -> str:
    if sets_a_condition(text):
        raise conditional()
    try:
        return checked_name(text.strip().removesuffix(".").strip('"“”«»'))
    except ValueError as error:
        raise Refused(say("The new name {error}.", error)) from error


def _new_unit(sheet: SheetSoFar, text: str) -> str:
    if folded(name := new_name(text)) in sheet.unit_names():
        raise Refused(
            say('{faction} has a unit "{name}" already.', sheet.faction.name, name),
            say("Choose another name."),
        )
    return name


def _subject(action: str, finder: Finder[Any], text: str) -> tuple[Thing, str]:
    if not text:
        raise ACTIONS[action].incomplete()
    subject, rest = finder.leading(text)
    if not rest and ":" in ACTIONS[action].form:
        raise ACTIONS[action].incomplete()
    return subject, rest


def _raise(sheet: SheetSoFar, text: str) -> Details:
    name, count, troops, where = _parts("raise", _LEVY, text)
    name, men = _new_unit(sheet, name), _amount(count, "men")
    troops = troops_named(troops, sheet.rules)
    region, rest = sheet.regions.leading(where)
    into = _parts("raise", r"@into (.+)", rest)[0] if rest else ""
    army = sheet.armies.get(into) or sheet.armies.get(into.removesuffix("."))
    into = army.name if army else new_name(into) if into else ""
    if not into and sheet.armies.get(name):
        raise Refused(
            say('There is an army "{name}" already.', name),
            say("Add: {words}", connective("into ARMY")),
        )
    army = army or sheet.mustering.get(folded(into or name))
    makes = sheet.new_ids("raise", name, 2)
    fields = {"words": name, "amount": men, "troops": troops, "regions": (region.id,)}
    fields |= {"makes": makes, "target": army.id if army else makes[1], "into": into or None}
    return fields, f" {name}: {men} {troops}, in {region.name}" + f", into {into}" * bool(into)


def _recruit(sheet: SheetSoFar, text: str) -> Details:
    unit, rest = _subject("recruit", sheet.all_units, text)
    men = _amount(rest, "men")
    return {"units": (unit.id,), "amount": men}, f" {unit.name}: {men}"


def _repair(sheet: SheetSoFar, text: str) -> Details:
    """An army that is named for one of its units stands for them all."""
    whose = say("unit or army of {faction} named", sheet.faction.name)
    finder = Finder(whose, [*sheet.all_units, *sheet.armies])
    thing = finder.one(_parts("repair", "(.+)", text)[0])
    fields = {"target": thing.id} if thing.id in sheet.places else {"units": (thing.id,)}
    return fields, f" {thing.name}"


def _disband(sheet: SheetSoFar, text: str) -> Details:
    unit = sheet.all_units.one(_parts("disband", "(.+)", text)[0])
    return {"units": (unit.id,)}, f" {unit.name}"


def _train(sheet: SheetSoFar, text: str) -> Details:
    unit, rest = _subject("train", sheet.all_units, text)
    trainer = sheet.characters.one(rest)
    return {"units": (unit.id,), "target": trainer.id}, f" {unit.name}: {trainer.name}"


def _detach(sheet: SheetSoFar, text: str) -> Details:
    unit, rest = _subject("detach", sheet.all_units, text)
    count, name = _parts("detach", rf"({NUMBER}),? @as (.+)", rest)
    men, name = _amount(count, "men"), _new_unit(sheet, name)
    fields = {"units": (unit.id,), "amount": men, "words": name}
    return fields | {"makes": sheet.new_ids("detach", name)}, f" {unit.name}: {men} as {name}"


def _build(sheet: SheetSoFar, text: str) -> Details:
    region, rest = _subject("build", sheet.regions, text)
    word = plain_words(rest).strip(". ")
    if (building := meanings("terms").get(word, word)) not in BUILDINGS:
        raise unknown(
            say("building"),
            rest[:60],
            BUILDINGS,
            say("Choose {buildings}.", listed(map(term, BUILDINGS), "or")),
        )
    return {"regions": (region.id,), "words": building}, f" {region.name}: {building}"


def _route(sheet: SheetSoFar, text: str) -> Details:
    if len(ports := sheet.regions.several(text)) != 2:
        raise ACTIONS["open route"].incomplete()
    name = f"{ports[0].name} to {ports[1].name}"[: limits.NAME_LENGTH]
    fields = {"regions": tuple(port.id for port in ports), "words": name}
    way = " > ".join(port.name for port in ports)
    return fields | {"makes": sheet.new_ids("open route", name)}, f": {way}"


def _send(sheet: SheetSoFar, text: str) -> Details:
    other, rest = sheet.other_faction(_parts("send", "(.+)", text)[0])
    coins = _amount(rest, "coins", limits.COINS)
    return {"target": other.id, "amount": coins}, f" {other.name}: {coins}"


def terms_in(sheet: SheetSoFar, other: Faction, text: str) -> Terms:
    """A line must say who pays a tribute, unless one side alone cedes land, and so pays."""
    sides = Finder(say("party to this peace named"), (sheet.faction, other))
    ceded: dict[int, int] = {}
    sums, payer = None, None
    while text := text.strip(" ,;."):
        if cession := pattern("@cede:? (.+)").fullmatch(text):
            region, text = sheet.regions.leading(cession[1])
            if region.owner is None or region.owner not in (sheet.faction.id, other.id):
                raise Refused(
                    say("{region} belongs to neither side, so neither can cede it.", region.name)
                )
            ceded[region.id] = region.owner
            continue
        if sums:
            raise Refused(
                say('A peace has one tribute, and then "{text}" has no place in it.', text[:60])
            )
        coins, turns, text = _parts("make peace", _TRIBUTE, text)
        sums = _amount(coins, "tribute", limits.COINS), _amount(turns, "turns", LONGEST_TRIBUTE)
        if named := pattern(",? @from (.+)").fullmatch(text):
            payer, text = sides.leading(named[1])
    if not sums:
        return Terms(ceded=ceded)
    payers = {payer.id} if payer else set(ceded.values())
    if len(payers) != 1:
        raise Refused(
            say("This does not say who pays the tribute."),
            say(
                'Add "{word} {one}" or "{word} {other}" after it.',
                *(connective("from"), sheet.faction.name, other.name),
            ),
        )
    return Terms(ceded=ceded, tribute=Tribute(payer=payers.pop(), amount=sums[0], turns=sums[1]))


# Each gives all that follows the verb.
READERS: Mapping[str, Callable[[SheetSoFar, str], Details]] = {
    "raise": _raise,
    "recruit": _recruit,
    "repair": _repair,
    "disband": _disband,
    "train": _train,
    "detach": _detach,
    "build": _build,
    "open route": _route,
    "send": _send,
}
