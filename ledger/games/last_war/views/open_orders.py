"""The orders that could come next on a sheet, each as a line with blanks to fill in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from ledger.games.last_war import settings
from ledger.games.last_war.battle.plans import SLOTS
from ledger.games.last_war.orders.actions import ACTIONS, SPECIAL
from ledger.games.last_war.orders.army_checks import Sketch, is_given
from ledger.games.last_war.orders.checks import Review
from ledger.games.last_war.orders.conditions import ON_LAND, prey, require_grounds
from ledger.games.last_war.reading.march_spelling import spelt
from ledger.games.last_war.reading.writing import connective, order_line, term
from ledger.games.last_war.realm import diplomacy
from ledger.games.last_war.realm.year import is_held
from ledger.games.last_war.state import LastWar, stops_ahead
from ledger.games.last_war.views.order_sheets import region_choices
from ledger.games.last_war.war.armies import require_mage
from ledger.games.last_war.war.marches import require_right_of_way
from ledger.games.last_war.war.movement import allowance, barrier, ways_from
from ledger.games.last_war.war.seas import ports_in_reach, routes_in_reach
from ledger.plugin.orders import BookOrder, GivenOrder, book_orders
from ledger.plugin.sheets import (
    Blank,
    Offer,
)
from ledger.plugin.values import Refused, plain
from ledger.plugin.words import capitalised, joined, listed, men, say
from ledger.plugin.world import Faction, Region, Thing, Unit, World


@dataclass(frozen=True)
class OrderSubject:
    key: str
    group: str
    name: str
    note: str
    offers: Callable[[], Iterator[Offer]] = field(repr=False, compare=False)


def _allows(require: Callable[..., object], *arguments: object) -> bool:
    try:
        require(*arguments)
    except Refused:
        return False
    return True


def _named(things: Iterable[Thing]) -> dict[str, str]:
    return {thing.name: thing.name for thing in things}


def _ways(ways: Iterable[list[Region]]) -> dict[str, str]:
    return {
        " > ".join(names): say("{goal}, by {way}", names[-1], listed(names[:-1]))
        if names[1:]
        else names[0]
        for names in ([region.name for region in way] for way in ways)
    }


class OpenOrders:
    """It goes by how `review` leaves the faction, and knows no more than a check does."""

    def __init__(self, world: World, faction: Faction, review: Review) -> None:
        self.world, self.faction, self.review = world, faction, review
        self.characters = [
            each
            for each in world.characters.present()
            if each.faction == faction.id and not each.absence
        ]

    def subjects(self) -> list[OrderSubject]:
        world, own, found = self.world, self.faction.id, []
        for army in (each for each in self.review.armies if each.units):
            note = say(
                "{men} in {place}", men(sum(unit.men for unit in army.units)), army.place.name
            )
            offers = partial(self._of_army, army)
            found.append(OrderSubject(f"army:{army.name}", say("Armies"), army.name, note, offers))
        if loose := [u for u in world.units.present() if u.faction == own and not u.army]:
            offers = partial(self._of_units, loose)
            found.append(OrderSubject("units", say("Armies"), say("Units in no army"), "", offers))
        for land in (r for r in world.regions.present() if is_held(r, own) and not r.land.sea):
            offers = partial(self._of_region, land)
            found.append(OrderSubject(f"region:{land.name}", say("Regions"), land.name, "", offers))
        found.append(
            OrderSubject("realm", say("The realm"), say("Diplomacy and money"), "", self._of_realm)
        )
        found.append(
            OrderSubject("special", say("The realm"), say("Anything else"), "", self._of_the_gm)
        )
        if book_orders(world):
            found.append(
                OrderSubject("house", say("The realm"), say("House orders"), "", self._of_book)
            )
        return found

    def _of_the_gm(self) -> Iterator[Offer]:
        return self._offer(SPECIAL, "", Blank(say("What you try, for the GM to judge"), ": "))

    def _of_book(self) -> Iterator[Offer]:
        for order in book_orders(self.world).values():
            cost = plain(order.actions)
            if order.is_veiled:
                yield Offer(order.name, cost, order.name, [Blank(say("Its name"), " ")], "")
            elif not order.names_a_thing:
                if _allows(GivenOrder(self.world, self.faction.id, order.name).price):
                    yield Offer(order.name, cost, order.name, [], "")
            elif choices := self._priced(order):
                yield Offer(order.name, cost, order.name, [Blank(say("Which"), " ", choices)], "")

    def _priced(self, order: BookOrder) -> dict[str, str]:
        """What it could name, as far as the faction can tell."""
        choices = {}
        for thing in self.world.things(order.noun).present():
            with suppress(Refused):
                price = GivenOrder(self.world, self.faction.id, order.name, thing.id).price()
                priced = say("{name}, for {price:,}", thing.name, price)
                choices[thing.name] = priced if price else thing.name
        return choices

    def _offer(self, action: str, rest: str, *blanks: Blank, between: str = "") -> Iterator[Offer]:
        """Nothing, if a blank that must be filled in has nothing to choose from."""
        if all(blank.optional or blank.choices != {} for blank in blanks):
            cost = plain(ACTIONS[action].cost(self.world.house_rules))
            usable = [blank for blank in blanks if blank.choices != {}]
            verb = order_line(action)
            yield Offer(verb, cost, joined([verb, rest], ""), usable, between)

    def _given(self, action: str, army: Sketch) -> bool:
        return is_given(self.review.orders, action, army.id)

    def _of_army(self, army: Sketch) -> Iterator[Offer]:
        if not (army.defending or army.besieging):
            yield from self._marches(army)
        if not army.handed_over:
            yield from self._acts(army)
        if not (army.defending or self._given("react", army)):
            yield from self._offer("react", f" {army.name}")
        yield from self._plans(army)
        if army.owner == self.faction.id and not army.handed_over:
            yield from self._arrangements(army)
            yield from self._offer("repair", f" {army.name}")
            yield from self._of_units(army.units, is_held(army.place, self.faction.id))

    def _marches(self, army: Sketch) -> Iterator[Offer]:
        world, own = self.world, self.faction.id
        extra = settings.FORCED_MARCH(world.house_rules)
        steps = allowance(world, army.owner, army.id, army.units) - army.steps
        steps, extra = (steps + extra, 0) if army.forced else (steps, extra)

        def is_open(region: Region) -> bool:
            return not barrier(world, army.units, region)

        def march(action: str, ways: Iterable[list[Region]]) -> Iterator[Offer]:
            return self._offer(action, f" {army.name}", Blank(say("To"), ": ", _ways(ways)))

        ways = list(ways_from(world, army.place, is_open, max(0, steps + extra)))
        near = [way for way in ways if len(way) <= steps]
        unmoved = None if army.steps else world.armies.get(army.id)
        stops = stops_ahead(world, unmoved) if unmoved else []
        onward = {spelt(stops): say("On to {goal}", stops[-1].name)} if stops else {}
        yield from self._offer(
            "move", f" {army.name}", Blank(say("To"), ": ", onward | _ways(near))
        )
        yield from march("forced march", ways[len(near) :])
        takers = self.review.allies if army.owner == own else {army.owner}
        yield from march(
            "lend" if army.owner == own else "return",
            (
                way
                for way in near
                if way[-1].owner in takers
                if _allows(require_right_of_way, world, own, way[-1].owner, [r.id for r in way])
            ),
        )

    def _acts(self, army: Sketch) -> Iterator[Offer]:
        if army.defending:
            return
        world, place, name = self.world, army.place, f" {army.name}"
        side = world, self.faction.id, self.review.enemies
        stormed = self._given("assault", army)
        for action in () if army.goal else (a for a in ON_LAND if not self._given(a, army)):
            # What needs the city is open once an assault is ordered.
            after_assault = stormed and action in ("sack", "burn", "conquer", "massacre")
            if after_assault or _allows(require_grounds, *side, action, army.units, place):
                yield from self._offer(action, name)
        afloat: list[tuple[str, str, Iterable[Thing]]] = [
            ("blockade", say("Port"), ports_in_reach(world, place)),
            ("piracy", say("Sea route"), routes_in_reach(world, place)),
        ]
        for action, label, targets in afloat:
            open_ = (t for t in targets if _allows(prey, *side, action, army.units, place, t.id))
            yield from self._offer(action, name, Blank(label, ": ", _named(open_)))
        if not self._given("react", army):
            where = Blank(
                say("Where"),
                ": ",
                {connective("field"): say("In the field, not the city")},
                optional=True,
            )
            yield from self._offer("defend", name, *[where] * bool(place.land.city))

    def _plans(self, army: Sketch) -> Iterator[Offer]:
        tactics = {
            term(tactic): term(tactic) for tactic in settings.TACTICS(self.world.house_rules)
        }
        troops = {name: name for name in (term(unit.type, self.world) for unit in army.units)}
        yield from self._offer("tactic", f" {army.name}", Blank(say("Tactic"), ": ", tactics))
        yield from self._offer(
            "deploy",
            f" {army.name}: ",
            *(
                Blank(
                    capitalised(connective(s)), connective(f"{s}="), troops, optional=s != SLOTS[0]
                )
                for s in SLOTS
            ),
            Blank(say("Tactic"), connective("tactic="), tactics, optional=True),
            Blank(
                say("Prisoners"),
                connective("prisoners="),
                {term("no"): say("Take none")},
                optional=True,
            ),
            Blank(say("Note for the GM"), connective("notes="), optional=True),
            between=", ",
        )

    def _arrangements(self, army: Sketch) -> Iterator[Offer]:
        name, posted = f" {army.name}", {(o.action, o.target) for o in self.review.orders}
        mages = [each for each in self.characters if _allows(require_mage, self.world, each)]
        for action, label, able in (
            ("assign", say("Commander"), self.characters),
            ("mage", say("Mage"), mages),
        ):
            free = (each for each in able if (action, each.id) not in posted)
            yield from self._offer(action, name, Blank(label, ": ", _named(free)))
        yield from self._offer(
            "reorganise",
            name,
            Blank(say("Into the army, old or new"), ": "),
            Blank(say("Only this unit"), " = ", _named(army.units), optional=True),
        )

    def _of_units(self, units: Sequence[Unit], at_home: bool = False) -> Iterator[Offer]:
        unit = Blank(
            say("Unit"),
            " ",
            {
                u.name: say("{name} ({men:,} {type})", u.name, u.men, term(u.type, self.world))
                for u in units
            },
        )
        count = Blank(say("Men"), ": ", number=True)
        if at_home:
            yield from self._offer("recruit", "", unit, count)
        if not any(each.army for each in units):
            yield from self._offer("repair", "", unit)
        yield from self._offer(
            "train", "", unit, Blank(say("Trainer"), ": ", _named(self.characters))
        )
        yield from self._offer(
            "detach", "", unit, count, Blank(say("New unit's name"), connective(" as "))
        )
        yield from self._offer("disband", "", unit)

    def _of_region(self, region: Region) -> Iterator[Offer]:
        choices, own = region_choices(self.world, region), self.faction.id
        troops = {
            term(name, self.world): say("{name}, {price:,} a man", term(name, self.world), price)
            for name, price in choices.prices.items()
        }
        here = {a.name: a.name for a in self.review.armies if a.place is region and a.owner == own}
        yield from self._offer(
            "raise",
            "",
            Blank(say("New unit's name"), " "),
            Blank(say("Men, up to {levy:,}", choices.levy), ": ", number=True),
            Blank(say("Troops"), " ", troops, joined([connective(", in "), region.name], "")),
            Blank(say("Into the army"), connective(", into "), here, optional=True),
        )
        works = {
            term(name): say("{name}, for {price:,}", term(name), price)
            for name, price in choices.works.items()
        }
        yield from self._offer("build", f" {region.name}", Blank(say("Building"), ": ", works))
        ports = (
            each
            for each in self.world.regions.present()
            if region.land.port and each.land.port and each is not region
            if each.holder not in self.review.enemies
        )
        yield from self._offer(
            "open route", f": {region.name}", Blank(say("To"), " > ", _named(ports))
        )

    def _of_realm(self) -> Iterator[Offer]:
        world, own, review = self.world, self.faction.id, self.review
        others = [each for each in world.factions.present() if each.id != own]
        war, room = LastWar.of(world), diplomacy.require_room_for_alliance

        def among(fits: Callable[[int], bool], before: str = ": ") -> Blank:
            return Blank(say("Faction"), before, _named(each for each in others if fits(each.id)))

        def may_pass(other: int) -> bool:
            return other in war.tied(own, "passage")

        yield from self._offer(
            "declare war",
            "",
            among(lambda other: other not in review.enemies | review.allies),
            Blank(
                say("How"),
                ", ",
                {connective("public"): say("In public, not by surprise")},
                optional=True,
            ),
        )
        sides = [self.faction, *(each for each in others if each.id in review.enemies)]
        at_stake = (r for r in world.regions.present() if r.owner in {own, *review.enemies})
        yield from self._offer(
            "make peace",
            "",
            among(lambda other: other in review.enemies),
            Blank(say("Region ceded"), connective(", cede "), _named(at_stake), optional=True),
            Blank(say("Tribute a turn"), connective(", tribute "), number=True, optional=True),
            Blank(
                say("For how many turns"),
                connective(" for "),
                after=connective(" turns"),
                number=True,
                optional=True,
            ),
            Blank(say("Who pays it"), connective(" from "), _named(sides), optional=True),
        )
        yield from self._offer(
            "ally",
            "",
            among(lambda other: other not in review.enemies and _allows(room, world, own, other)),
            Blank(say("The public post's terms or link"), ", "),
        )
        yield from self._offer("break alliance", "", among(lambda other: other in review.allies))
        yield from self._offer("grant passage", "", among(lambda other: not may_pass(other)))
        yield from self._offer("revoke passage", "", among(may_pass))
        yield from self._offer("send", "", among(bool, " "), Blank(say("Coins"), ": ", number=True))
        yield from self._offer("feed prisoners", "", Blank(say("Food"), ": ", number=True))
