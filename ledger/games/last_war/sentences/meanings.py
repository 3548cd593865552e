"""What a clause means as each action, in standard spelling."""

from collections.abc import Callable, Mapping
from itertools import count

from ledger.games.last_war.orders.actions import ANSWERS, BUILDINGS, MARCHES
from ledger.games.last_war.orders.conditions import AGAINST_CITIES, AT_SEA, IN_TAKEN_CITIES, ON_LAND
from ledger.games.last_war.reading.writing import term
from ledger.games.last_war.sentences.frames import ClauseReading, either
from ledger.games.last_war.war.movement import barrier, has_ships, has_soldiers
from ledger.games.last_war.war.seas import ports_in_reach, routes_in_reach
from ledger.plugin.values import Refused, folded
from ledger.plugin.words import a_few, say
from ledger.plugin.world import Region, Thing

_HERE = ("", "IN", "TO", "OF")


def _spelt(action: str, subject: Thing, details: str = "") -> str:
    return f"{action} {subject.name}: {details}" if details else f"{action} {subject.name}"


def _way(frame: ClauseReading) -> list[Region]:
    """In "to Keep through Ford and Moor", the goal comes last."""
    passed: list[Region] = []
    goals: list[Region] = []
    stretch = goals
    for phrase in frame.phrases("REGION"):
        if phrase.role in ("VIA", "FOR"):
            stretch = passed
        elif phrase.role not in ("", "OF", "ARROW"):
            stretch = goals
        stretch.append(phrase.value)
    return [*goals[:-1], *passed, *goals[-1:]]


def _march(frame: ClauseReading) -> list[str]:
    forced = frame.action == "move" and frame.phrases("FORCED")
    action = "forced march" if forced else frame.action
    roles = [phrase.role for phrase in frame.left if phrase.kind == "REGION"]
    start, way = frame.maybe("REGION", roles=["FROM"]), _way(frame)
    frame.phrases("CITY", "COUNTRY")
    if action in ("lend", "return") and (taker := frame.maybe("FACTION")):
        if way and way[-1].owner != taker.id:
            raise Refused(say("The way must end in the land of {taker}.", taker.name))
    elif action == "return" and frame.one_of_several:
        named = [phrase.value.id for phrase in frame.left if phrase.kind == "ARMY"]
        lent = {army.id for army in frame.world.armies.present() if army.lent_to}
        if not lent.intersection(named or [army.id for army in frame.sheet.armies]):
            raise Refused(say("Only an army that is on loan can be returned."))
    if not way and action != "forced march":
        raise frame.incomplete()

    def fits(army: int) -> bool:
        here = frame.places[army]
        open_way = not way or (
            here in way[0].borders and not barrier(frame.world, frame.sheet.units[army], way[0])
        )
        return open_way and (start is None or start.id == here)

    def spell(army: Thing) -> str:
        if start and start.id != frame.places[army.id]:
            here = frame.world.names[frame.places[army.id]]
            raise Refused(
                say("{army} is in {here} by then, not in {start}.", army.name, here, start.name)
            )
        # "Vale > Ford" may begin where the army stands.
        begun = roles[:2] == ["", "ARROW"] and way[0].id == frame.places[army.id]
        frame.places[army.id] = way[-1].id if way else frame.places[army.id]
        return _spelt(action, army, " > ".join(region.name for region in way[begun:]))

    return frame.armies(fits, spell)


def _in_place(frame: ClauseReading) -> list[str]:
    action, world = frame.action, frame.world
    region = frame.maybe("REGION", roles=_HERE)
    of_city = action in (*AGAINST_CITIES, *IN_TAKEN_CITIES)
    frame.phrases(*("CITY", "PORT") * (of_city or action == "defend"), "COUNTRY" * (not of_city))
    in_the_field = action == "defend" and frame.phrases("FIELD")
    if frame.one_of_several and of_city and region and region.land.city is None:
        raise Refused(say("{region} has no city.", region.name))

    def fits(army: int) -> bool:
        here = world.regions[frame.places[army]]
        able = action == "defend" or has_soldiers(world, frame.sheet.units[army])
        if region:
            return able and here is region
        abroad = here.owner != frame.sheet.faction.id or here.fell is not None
        return action == "defend" or (able and abroad and not (of_city and here.land.city is None))

    def spell(army: Thing) -> str:
        # The place is kept only where it is wrong, for the check to say so.
        elsewhere = region and region.id != frame.places[army.id]
        return _spelt(action, army, region.name if elsewhere else "field" if in_the_field else "")

    return frame.armies(fits, spell)


def _at_sea(frame: ClauseReading) -> list[str]:
    blockade = frame.action == "blockade"
    target = frame.maybe("REGION" if blockade else "ROUTE")
    frame.phrases(*(("PORT", "CITY") if blockade else ("TRADE",)))

    def fits(army: int) -> bool:
        station = frame.world.regions[frame.places[army]]
        reach = (ports_in_reach if blockade else routes_in_reach)(frame.world, station)
        return has_ships(frame.world, frame.sheet.units[army]) and (
            target is None or target in reach
        )

    return frame.armies(fits, lambda army: _spelt(frame.action, army, target and target.name))


def _for_any_army(frame: ClauseReading, details: str) -> list[str]:
    return frame.armies(lambda _: True, lambda army: _spelt(frame.action, army, details))


def _react(frame: ClauseReading) -> list[str]:
    watched = frame.phrases("REGION", roles=(*_HERE, "FOR"))
    return _for_any_army(frame, ", ".join(phrase.value.name for phrase in watched))


def _tactic(frame: ClauseReading) -> list[str]:
    return _for_any_army(frame, frame.one("TACTIC"))


def _deploy(frame: ClauseReading) -> list[str]:
    slots, troops, men = frame.phrases("SLOT"), [], ""
    for phrase in frame.phrases("NUMBER", "MEN", "TROOPS"):
        if phrase.kind == "TROOPS":
            troops.append(men + phrase.value)
        elif men:
            raise frame.incomplete()
        men = "" if phrase.kind == "TROOPS" else f"{phrase.value} "
    if men or not slots or len(slots) != len(troops):
        raise frame.incomplete()
    pairs = (f"{slot.value}={each}" for slot, each in zip(slots, troops, strict=True))
    return _for_any_army(frame, ", ".join(pairs))


def _appoint(frame: ClauseReading) -> list[str]:
    if frame.action == "assign":
        frame.phrases("LEADER")
    elif not frame.phrases("MAGE") and frame.one_of_several:
        raise frame.incomplete()
    return _for_any_army(frame, frame.one("CHARACTER").name)


def _reorganise(frame: ClauseReading) -> list[str]:
    units, new = [phrase.value for phrase in frame.phrases("UNIT")], frame.maybe("TEXT")
    other = None if new else frame.maybe("ARMY", roles=("INTO", "TO", "IN", "WITH"))
    named = [phrase.value for phrase in frame.phrases("ARMY")]
    frame.finish()
    if len(named) == 2 and not (units or new or other):
        raise either(
            (_spelt("reorganise", a, b.name) for a, b in (named, named[::-1])), frame.world
        )
    holders = [a for a in frame.sheet.armies if units and units[0] in frame.sheet.units[a.id]]
    source = named or holders or ([frame.army] if frame.army else [])
    if len(source) != 1 or not (other or (new and units)):
        raise frame.incomplete()
    members = f" = {', '.join(unit.name for unit in units)}" if units else ""
    frame.army = other
    return [_spelt("reorganise", source[0], (other.name if other else new) + members)]


def _of_state(frame: ClauseReading, *details: str) -> list[str]:
    other = frame.other_faction()
    frame.finish()
    return [f"{frame.action}: {', '.join([other.name, *filter(None, details)])}"]


def _war(frame: ClauseReading) -> list[str]:
    manner = frame.phrases("PUBLIC") or frame.phrases("SURPRISE")
    return _of_state(frame, "public" if manner and manner[0].kind == "PUBLIC" else "")


def _peace(frame: ClauseReading) -> list[str]:
    terms = (
        [f"cede {p.value.name}" for p in frame.phrases("REGION")] if frame.phrases("CEDE") else []
    )
    paying, receiving = frame.phrases("PAYING"), frame.phrases("RECEIVING")
    named = [phrase for phrase in frame.left if phrase.kind == "FACTION"]
    payers = {p.value.name for p in frame.phrases("FACTION", "SELF", roles=("FROM", "PAID"))}
    if frame.phrases("TRIBUTE") or paying or receiving:
        frame.phrases("EACH")
        payers |= {frame.sheet.faction.name} if paying else set()
        payers |= {named[0].value.name} if receiving and named else set()
        tribute = f"tribute {frame.one('NUMBER', 'COINS')} for {frame.one('TURN')} turns"
        if len(payers) > 1:
            raise either((f"{tribute} from {payer}" for payer in sorted(payers)), frame.world)
        terms.append(tribute + "".join(f" from {payer}" for payer in payers))
    elif payers:
        raise frame.incomplete()
    # The terms may name either side again: "and Karsk cedes Moor to Valdor".
    if terms and named:
        again = [phrase for phrase in named[1:] if phrase.value is named[0].value]
        frame.left = [p for p in frame.left if p.kind != "SELF" and not any(p is a for a in again)]
    return _of_state(frame, *terms)


def _answer(frame: ClauseReading) -> list[str]:
    other = frame.one("FACTION", roles=("", "WITH", "OF", "FROM"))
    frame.finish()
    return [f"{frame.action}: {other.name}"]


def _feed(frame: ClauseReading) -> list[str]:
    food = frame.one("NUMBER", "FOOD")
    frame.finish()
    return [f"feed prisoners: {food}"]


def _send(frame: ClauseReading) -> list[str]:
    coins, other = frame.one("NUMBER", "COINS"), frame.one("FACTION", roles=("", "TO"))
    frame.finish()
    return [_spelt("send", other, str(coins))]


def _raise(frame: ClauseReading) -> list[str]:
    # With neither a region nor a troop type, "recruit 500 men" is nearer to being for a unit.
    region, troops = frame.maybe("REGION", roles=(*_HERE, "FROM")), frame.one("TROOPS")
    men, name = frame.one("NUMBER", "MEN"), frame.maybe("TEXT")
    if not region:
        raise frame.incomplete()
    army = frame.maybe("ARMY", roles=("INTO", "TO", "IN", "FOR"))
    frame.finish()
    if not name:
        first, taken = f"{region.name} {troops.title()}", frame.sheet.unit_names()
        names = (first if nth == 1 else f"{first} {nth}" for nth in count(1))
        name = next(name for name in names if folded(name) not in taken)
    return [
        f"raise {name}: {men} {troops}, in {region.name}" + (f", into {army.name}" if army else "")
    ]


def _of_unit(frame: ClauseReading) -> list[str]:
    action = frame.action
    men = frame.one("NUMBER", "MEN") if action in ("recruit", "detach") else None
    if men and not any(phrase.kind == "UNIT" for phrase in frame.left) and frame.sheet.all_units:
        units = a_few([unit.name for unit in frame.sheet.all_units])
        raise Refused(say("This does not say which unit."), say("The units are {units}.", units))
    subject = frame.one("UNIT", *["ARMY"] * (action == "repair"))
    details = frame.one("CHARACTER").name if action == "train" else ""
    if men is not None:
        details = str(men)
        if (troops := frame.maybe("TROOPS")) and troops != folded(subject.type):
            raise Refused(
                say(
                    "{subject} is a unit of {type}, not of {troops}.",
                    *(subject.name, term(folded(subject.type)), term(troops)),
                )
            )
    if action == "detach":
        details += f" as {frame.one('TEXT')}"
    frame.finish()
    return [_spelt(action, subject, details)]


def _build(frame: ClauseReading) -> list[str]:
    region = frame.one("REGION", roles=_HERE)
    kinds = [phrase.kind.lower() for phrase in frame.phrases(*map(str.upper, BUILDINGS))]
    frame.finish()
    # In "a port in the city of Vale", the city is only the place.
    if not (kinds := [kind for kind in kinds if kind != "city"] or kinds):
        raise frame.incomplete()
    return [_spelt("build", region, kind) for kind in kinds]


def _route(frame: ClauseReading) -> list[str]:
    ports = [*frame.phrases("REGION", roles=["FROM"]), *frame.phrases("REGION")]
    frame.phrases("PORT")
    frame.finish()
    if len(ports) != 2:
        raise frame.incomplete()
    return [f"open route: {' > '.join(port.value.name for port in ports)}"]


def of_the_book(frame: ClauseReading) -> list[str]:
    order = frame.sheet.book_orders[frame.action]
    named = frame.phrases(order.noun.upper()) if order.names_a_thing else []
    if order.noun == "region":
        frame.phrases("CITY")
    frame.finish()
    if not order.names_a_thing:
        return [order.name]
    if not named:
        raise frame.incomplete()
    for phrase in named:
        if phrase.kind == "FACTION" and phrase.before_verb and not phrase.role:
            raise Refused(say("A sheet cannot give orders for {value}.", phrase.value.name))
    if not all(phrase.coupled for phrase in named[1:]):
        raise either((f"{order.name} {phrase.value.name}" for phrase in named), frame.world)
    return [f"{order.name} {phrase.value.name}" for phrase in named]


MEANINGS: Mapping[str, Callable[[ClauseReading], list[str]]] = {
    **dict.fromkeys(MARCHES, _march),
    **dict.fromkeys((*ON_LAND, "defend"), _in_place),
    **dict.fromkeys(AT_SEA, _at_sea),
    **dict.fromkeys(("assign", "mage"), _appoint),
    **dict.fromkeys(("break alliance", "grant passage", "revoke passage"), _of_state),
    **dict.fromkeys(("recruit", "repair", "disband", "train", "detach"), _of_unit),
    **dict.fromkeys(ANSWERS, _answer),
    "react": _react,
    "tactic": _tactic,
    "deploy": _deploy,
    "reorganise": _reorganise,
    "declare war": _war,
    "make peace": _peace,
    "ally": lambda frame: _of_state(frame, frame.maybe("TEXT")),
    "feed prisoners": _feed,
    "send": _send,
    "raise": _raise,
    "build": _build,
    "open route": _route,
}
