"""What a realm wishes of the others: war, peace and alliance."""

from collections.abc import Iterator
from contextlib import suppress

from ledger.games.last_war.autoplay.knowledge import Knowledge
from ledger.games.last_war.autoplay.wishes import Line, Wish
from ledger.games.last_war.events.orders import Terms
from ledger.games.last_war.realm import diplomacy
from ledger.games.last_war.realm.offers import StandingOffer, offers_to, taken_up
from ledger.games.last_war.state import LastWar
from ledger.plugin.values import Refused
from ledger.plugin.words import say

# In years: the rest that it takes after a peace, and how often it asks for an alliance.
_REST, _ASKS_EVERY = 4, 3
# How much a just cause, or a neighbour's ill fame, adds to its readiness for war.
_PROVOKED = 1.25
# Of a year's income, the most that it pays as tribute.
_TRIBUTE = 0.1
# How many times sooner it tires of a war on a realm that it does not border.
_FAR = 4
_POST = "mutual defence"


class Statecraft:
    def __init__(self, knows: Knowledge) -> None:
        self.knows, self.world, self.war = knows, knows.world, LastWar.of(knows.world)
        self.offers = {(it.maker, it.offered): it for it in offers_to(knows.world, knows.id)}
        self._promised = {(it.maker, it.offered): it for it in taken_up(knows.world, knows.id)}
        self.offers |= self._promised
        self._peaces = [
            maker
            for (maker, offered), offer in self.offers.items()
            if offered == "peace" and self._takes_peace(offer)
        ]
        # A peace that it takes covers the allies of its maker.
        self.spared = [
            it for maker in self._peaces for it in (maker, *self.war.tied(maker, "alliance"))
        ]

    def wishes(self, *, is_ready_for_war: bool) -> Iterator[Wish]:
        yield from self._answers()
        yield from self.proposals()
        yield from self._war() if is_ready_for_war else ()

    def _years_since(self, day: int) -> int:
        return self.world.year - self.world.calendar.date(day).year

    def _is_weary(self, enemy: int, patience: float) -> str | None:
        knows = self.knows
        years = self._years_since(self.war.outbreaks[knows.id][enemy])
        if knows.odds(enemy) < knows.temper.sues_at and years:
            return say("the enemy is too strong")
        if years >= patience / (1 if enemy in knows.neighbours else _FAR):
            return say("the war has gone on long enough")
        return None

    def _takes_peace(self, offer: StandingOffer) -> bool:
        knows, enemy = self.knows, offer.maker
        if enemy not in knows.enemies:
            return False
        if (enemy, "peace") in self._promised:
            return True
        terms = offer.order.terms or Terms(ceded={})
        lost = [region for region, giver in terms.ceded.items() if giver == knows.id]
        tribute = terms.tribute
        paid = tribute.amount if tribute and tribute.payer == knows.id else 0
        if knows.is_stand_in:
            cities = ((each.holder, each.owner) for each in self.world.regions.present())
            if lost or paid or (knows.id, enemy) in cities:
                return False
        income = self.world.factions[knows.id].takings * self.world.calendar.paydays_a_year
        if lost or paid:
            is_bearable = len(lost) <= min(1, len(knows.lands) - 1) and paid <= _TRIBUTE * income
            return is_bearable and knows.odds(enemy) < knows.temper.sues_at
        is_paid = bool(terms.ceded or (tribute and tribute.amount >= _TRIBUTE * income))
        # There is no early peace for a warmonger, or in a war that is as good as won.
        is_firm = knows.is_wary_of(enemy) or knows.odds(enemy) >= 2 * knows.temper.declares_at
        patience = knows.temper.patience / (1 if is_firm else 2)
        return is_paid or bool(self._is_weary(enemy, patience))

    def _ground_for_alliance(self, other: int) -> str | None:
        knows = self.knows
        with suppress(Refused):
            diplomacy.require_room_for_alliance(self.world, knows.id, other)
            if knows.is_stand_in or knows.is_wary_of(other):
                return None
            if set(knows.enemies) & set(self.war.tied(other, "war")):
                return say("they have an enemy in common")
            if knows.feared:
                return say("for fear of {warmonger}", self.world.names[knows.feared[0]])
            if knows.odds(other) < min(1, knows.temper.declares_at / 2):
                return say("a strong friend is worth having")
        return None

    def _answers(self) -> Iterator[Wish]:
        names = self.world.names
        for (maker, offered), offer in self.offers.items():
            if offered == "peace":
                reason = say("the terms will do") if maker in self._peaces else None
                refusal = say("it does better to fight on")
            else:
                reason = self._ground_for_alliance(maker)
                is_wary = self.knows.is_wary_of(maker)
                refusal = say("their name is bad") if is_wary else say("it has no need of them")
            if (maker, offered) in self._promised:
                reason = say("it keeps its word")
            if reason:
                action = f"accept {offered}"
                line = Line(action, offer.acceptance(names).text.removeprefix(action), reason)
                yield Wish(100, [line], [maker, *["alliance"] * (offered == "alliance")])
            elif not self.knows.is_stand_in:
                yield Wish(1, [Line(f"decline {offered}", f": {names[maker]}", refusal)])

    def proposals(self) -> Iterator[Wish]:
        """It fights on until a peace is made, so the offer goes last."""
        knows, names = self.knows, self.world.names
        if knows.is_stand_in:
            return
        for enemy in (each for each in knows.enemies if each not in self.spared):
            if reason := self._is_weary(enemy, knows.temper.patience):
                yield Wish(
                    99, [Line("make peace", f": {names[enemy]}", reason)], [enemy], last=True
                )
        if (knows.enemies or knows.feared) and not self.world.year % _ASKS_EVERY:
            for other in knows.neighbours:
                if reason := self._ground_for_alliance(other):
                    line = Line("ally", f": {names[other]}, {_POST}", reason)
                    yield Wish(55, [line], [other, "alliance"])

    def _war(self) -> Iterator[Wish]:
        """One at a time, and declared in the open a turn before it marches."""
        knows, world = self.knows, self.world
        peaces = self.war.peaces.get(knows.id, {}).values()
        rested = all(self._years_since(day) >= _REST for day in peaces)
        if knows.is_stand_in or knows.enemies or not rested:
            return
        for other in knows.neighbours:
            if diplomacy.breaks_peace(world, world.year, knows.id, other):
                continue
            is_just, name = diplomacy.has_casus_belli(world, knows.id, other), world.names[other]
            theirs = set(self.war.tied(other, "alliance")) - set(knows.allies)
            odds = knows.odds(other, *theirs.intersection(knows.neighbours))
            # Of the weaker, it picks the greatest prize.
            score, claims = 50 + 10 * is_just + 1 / max(1, odds), [other, "war"]
            if other in knows.allies:
                if odds >= knows.temper.betrays_at:
                    line = Line("break alliance", f": {name}", say("it has no other prey"))
                    yield Wish(score / 2, [line], claims)
            elif odds * (_PROVOKED if is_just else 1) >= knows.temper.declares_at:
                reason = say("it has a just cause") if is_just else say("they are the weaker")
                yield Wish(score, [Line("declare war", f": {name}, public", reason)], claims)
