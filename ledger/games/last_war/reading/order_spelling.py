"""Reading one order in standard spelling: its verb, what it is given to, and its details."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ledger.games.last_war.battle.plans import pairs_in, plan_from, require_men_for
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.orders.actions import (
    ACTIONS,
    ANSWERS,
    MARCHES,
    SPECIAL,
    OrderKind,
)
from ledger.games.last_war.reading import (
    answer_spelling,
    book_spelling,
    march_spelling,
    realm_spelling,
)
from ledger.games.last_war.reading.pasted_text import (
    NUMBER,
    Finder,
    number_in,
    sets_a_condition,
    without_cost,
)
from ledger.games.last_war.reading.realm_spelling import Details
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.reading.writing import connective, order_line
from ledger.games.last_war.realm.offers import terms_spelt
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.vocabulary import meanings, pattern, plain_words, small_words
from ledger.plugin.orders import BookOrder
from ledger.plugin.values import Refused, checked_name, folded
from ledger.plugin.words import say
from ledger.plugin.world import Faction

# In words.
_LONGEST_VERB = 5
_MOST_FOOD = 999_999_999
_SPECIAL = r"@special\s*(?:\([0-9](?:[.,][0-9])?\)\s*)?:\s*(.*)"


def special_action(line: str) -> Order | None:
    """Whatever follows "special:" is for the GM, and is not read."""
    if not (found := pattern(_SPECIAL).fullmatch(line)):
        return None
    if not found[1]:
        raise ACTIONS[SPECIAL].incomplete()
    return Order(action=SPECIAL, text=f"{SPECIAL}: {found[1]}", words=found[1])


def _readings(sheet: SheetSoFar, line: str) -> Iterator[tuple[OrderKind | BookOrder, str, str]]:
    """Each action that the line could begin with, the longest verb first, and the rest.

    Where the house book has one of the game's verbs, the game's order is tried first.
    """
    book = {plain_words(word): it for it in sheet.book_orders.values() for word in it.words}
    ends = [word.end() for word in re.finditer(r"[^\s:]+", line)][:_LONGEST_VERB]
    for end in reversed(ends):
        verb = plain_words(line[:end])
        meant: list[OrderKind | BookOrder | None] = [
            ACTIONS.get(meanings("spellings").get(verb, "")),
            book.get(verb.rstrip(".!")),
        ]
        for action in filter(None, meant):
            gap = re.match(r"\s*(?:\([0-9](?:[.,][0-9])?\))?[\s:]*", line[end:])
            assert gap
            yield action, gap[0], line[end + gap.end() :]


def standard_order(sheet: SheetSoFar, line: str) -> Order | None:
    """None if the line begins with no verb of the standard spelling."""
    refusals = []
    for action, gap, rest in _readings(sheet, line):
        try:
            order = _Reader(sheet).read(action, rest)
        except Refused as refusal:
            refusals.append(refusal)
            continue
        # In "ally with Ilmar, if they pay", what follows the name is no public post.
        if order.action == "ally" and ":" not in gap + rest and sets_a_condition(order.words or ""):
            raise realm_spelling.conditional()
        sheet.follow(order)
        return order
    if refusals:
        raise refusals[0]
    return None


class _Reader:
    def __init__(self, sheet: SheetSoFar) -> None:
        self.sheet, self.world, self.regions = sheet, sheet.world, sheet.regions
        self.army, self.action = 0, ""

    def read(self, action: OrderKind | BookOrder, rest: str) -> Order:
        if isinstance(action, BookOrder):
            return book_spelling.read(self.sheet, action, rest)
        if action.name in ANSWERS:
            return answer_spelling.read(self.sheet, action, rest)
        if reader := realm_spelling.READERS.get(action.name):
            fields, text = reader(self.sheet, without_cost(rest))
            return Order(action=action.name, text=action.name + text, **fields)
        army = None
        if action.of_army:
            if not rest:
                raise action.incomplete()
            army, rest = self.sheet.armies.leading(rest)
            self.army, self.action = army.id, action.name
        rest = "" if not without_cost(f"({rest}") else rest
        if not rest and ":" in action.form and not action.form.startswith(" ARMY[:"):
            raise action.incomplete()
        fields, details = self._READERS.get(action.name, _Reader._place)(self, rest)
        subject = f"{action.name} {army.name}" if army else action.name
        text = f"{subject}: {details}" if details else subject
        return Order(action=action.name, text=text, army=army.id if army else None, **fields)

    def _place(self, rest: str) -> Details:
        """Players like to say where, although it can only be where the army is."""
        if not rest:
            return {}, ""
        region = self.regions.one(rest)
        return {"regions": (region.id,)}, region.name

    def _defence(self, rest: str) -> Details:
        word = plain_words(without_cost(rest)).strip(".")
        if word in small_words("field"):
            return {"words": "field"}, "field"
        return self._place("" if word in small_words("in_the_city") else rest)

    def _march(self, rest: str) -> Details:
        return march_spelling.read(self.sheet, self.army, self.action, rest)

    def _watch(self, rest: str) -> Details:
        regions = self.regions.several(rest)
        ids = tuple(region.id for region in regions)
        return {"regions": ids}, ", ".join(region.name for region in regions)

    def _target(self, finder: Finder[Any], rest: str) -> Details:
        target = finder.one(rest) if rest else None
        return ({"target": target.id}, target.name) if target else ({}, "")

    def _port(self, rest: str) -> Details:
        return self._target(self.regions, rest)

    def _route(self, rest: str) -> Details:
        return self._target(Finder(say("sea route"), LastWar.of(self.world).routes.present()), rest)

    def _character(self, rest: str) -> Details:
        return self._target(self.sheet.characters, rest)

    def _other_faction(self, rest: str) -> tuple[Faction, str]:
        other, rest = self.sheet.other_faction(rest)
        return other, rest if without_cost(f"({rest}") else ""

    def _peace(self, rest: str) -> Details:
        other, more = self._other_faction(rest)
        if not without_cost(more).strip(" ,;."):
            return {"target": other.id}, other.name
        terms = realm_spelling.terms_in(self.sheet, other, without_cost(more))
        spelt = terms_spelt(terms, self.world.names)
        return {"target": other.id, "terms": terms}, f"{other.name}, {spelt}"

    def _faction(self, rest: str) -> Details:
        other, more = self._other_faction(rest)
        if more:
            raise Refused(say('Name one faction in each order, and leave out "{more}".', more[:60]))
        return {"target": other.id}, other.name

    def _war(self, rest: str) -> Details:
        other, manner = self._other_faction(rest)
        manner = plain_words(without_cost(manner)).strip(" ().")
        if manner in small_words("public"):
            return {"target": other.id, "words": "public"}, f"{other.name}, public"
        if manner and manner not in small_words("surprise"):
            raise Refused(
                say(
                    'Only "{public}" or "{surprise}" can follow the faction, not "{manner}".',
                    *(connective("public"), connective("surprise"), manner),
                )
            )
        return {"target": other.id}, other.name

    def _alliance(self, rest: str) -> Details:
        other, post = self._other_faction(rest)
        if not post:
            raise Refused(
                say("An alliance needs a public post."),
                say("Add its terms or its link: {order}, TEXT", order_line(f"ally: {other.name}")),
            )
        return {"target": other.id, "words": post}, f"{other.name}, {post}"

    def _food(self, rest: str) -> Details:
        found = pattern(rf"({NUMBER})(?: @food)?\.?").fullmatch(folded(rest))
        if (food := number_in(found[1]) if found else None) is None or food > _MOST_FOOD:
            raise Refused(say('The food must be a whole number, not "{rest}".', rest[:60]))
        return {"amount": food}, str(food)

    def _plan(self, rest: str) -> Details:
        pairs, rules = pairs_in(rest), self.sheet.rules
        require_men_for(pairs, self.sheet.units[self.army], rules)
        plan = plan_from(pairs, rules)
        return {"plan": plan}, str(plan)

    def _tactic(self, rest: str) -> Details:
        plan = plan_from([("tactic", without_cost(rest).rstrip("."))], self.sheet.rules)
        return {"words": plan.tactic}, plan.tactic or ""

    def _reorganisation(self, rest: str) -> Details:
        sheet = self.sheet
        whole = sheet.armies.get(without_cost(rest))
        name, equals, members = (rest, "", "") if whole else rest.partition("=")
        if not equals:
            return self._target(sheet.armies, rest)
        serving = (unit for units in sheet.units.values() for unit in units)
        units = Finder(say("unit in an army of {faction} named", sheet.faction.name), serving)
        moving = units.several(members.strip())
        if not moving:
            raise ACTIONS["reorganise"].incomplete()
        fields: dict[str, Any] = {"units": tuple(dict.fromkeys(unit.id for unit in moving))}
        if other := sheet.armies.get(name):
            name, fields["target"] = other.name, other.id
        else:
            name = fields["words"] = checked_name(name)
            (fields["target"],) = sheet.new_ids("reorganise", name)
        return fields, f"{name} = {', '.join(unit.name for unit in moving)}"

    _READERS: Mapping[str, Callable[["_Reader", str], Details]] = {
        **dict.fromkeys(MARCHES, _march),
        **dict.fromkeys(("break alliance", "grant passage", "revoke passage"), _faction),
        **dict.fromkeys(("assign", "mage"), _character),
        "defend": _defence,
        "react": _watch,
        "blockade": _port,
        "piracy": _route,
        "reorganise": _reorganisation,
        "deploy": _plan,
        "tactic": _tactic,
        "declare war": _war,
        "make peace": _peace,
        "ally": _alliance,
        "feed prisoners": _food,
    }
