"""From the text of an order sheet to orders. It looks only at what the faction itself has."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ledger.games.last_war.actions import ACTIONS, MARCHES, VERBS, Action
from ledger.games.last_war.allegiance import armies_of
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.pasted_text import Finder, lines_of, plain_words, without_cost
from ledger.games.last_war.plans import pairs_in, plan_from, require_true_head_counts
from ledger.games.last_war.state import LastWar
from ledger.rules.realm.armies import units_of
from ledger.rules.references import Binding
from ledger.values import limits
from ledger.values.errors import Refused, unknown
from ledger.values.names import checked_name, checked_note, folded, printable
from ledger.values.wording import listed
from projections.register import Thing
from projections.world import Faction

_HEADER = re.compile(
    r"(?:(?P<faction>faction|fazione|stato|regno)|(?P<turn>turn|year|turno|anno))"
    r"(?:\s*[:=]\s*|\s+)(?P<value>.+)",
    re.IGNORECASE,
)
_IDLE = re.compile(r"(?:orders|actions|ordini|azioni|pass|passo|no orders|nessun ordine)[:.]?")
_LONGEST_VERB = max(len(verb.split()) for verb in VERBS)
_PUBLIC = ("public", "publicly", "in public", "pubblica", "pubblicamente")
_BY_SURPRISE = ("", "surprise", "by surprise", "a sorpresa", "sorpresa")

# An order's fields, and the details as its standard spelling has them.
Details = tuple[dict[str, Any], str]


@dataclass(frozen=True)
class Remark:
    line: int
    text: str
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


@dataclass
class Draft:
    faction: Faction | None = None
    turn: int | None = None
    orders: list[Order] = field(default_factory=list)
    # The number and the text of the line that each order came from.
    lines: list[tuple[int, str]] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    # For an army whose march could not be read, how many orders came before that.
    astray: dict[int, int] = field(default_factory=dict)


def read_sheet(text: str, binding: Binding, kept_ids: Mapping[str, int] | None = None) -> Draft:
    """`kept_ids` has the ids that an earlier version of the sheet gave to its new armies."""
    draft, world = Draft(), binding.world
    pasted = list(lines_of(text))
    if len(pasted) > limits.LINES_IN_ONE_SHEET:
        raise Refused(f"An order sheet can have {limits.LINES_IN_ONE_SHEET:,} lines.")
    lines = [(number, line) for number, line, quoted in pasted if not quoted]
    for number, line, _ in (each for each in pasted if each.quoted):
        shown = printable(line[: limits.NAME_LENGTH])
        draft.left_out.append(Remark(number, shown, f'"{shown}" is quoted, and was left out.'))

    def attempt(number: int, line: str, read: Callable[[str], None]) -> None:
        try:
            read(checked_note(line))
        except (Refused, ValueError) as error:
            message = str(error) if isinstance(error, Refused) else f"It {error}."
            draft.faults.append(Remark(number, printable(line), printable(message)))

    def read_header(line: str) -> None:
        header = _HEADER.fullmatch(line)
        assert header
        if draft.faction if header["faction"] else draft.turn is not None:
            raise Refused("A sheet is for one faction and one turn. Put each in a file of its own.")
        if header["faction"]:
            draft.faction = Finder("faction", world.factions.present()).one(header["value"])
        elif not re.fullmatch(r"[0-9]{1,6}\.?", header["value"]):
            raise Refused(f"The turn is a year. Write: turn: {world.year}")
        else:
            draft.turn = int(header["value"].rstrip("."))

    for number, line in lines:
        if _HEADER.fullmatch(line):
            attempt(number, line, read_header)
    if not draft.faults:
        needed = {"faction: NAME": draft.faction, f"turn: {world.year}": draft.turn}
        lacking = (header for header, value in needed.items() if value is None)
        draft.faults += (Remark(0, "", f'The sheet needs the line "{each}".') for each in lacking)
    if draft.faction:
        reader = _Reader(binding, draft.faction, kept_ids or {})
        for number, line in lines:
            if not (_HEADER.fullmatch(line) or _IDLE.fullmatch(plain_words(line))):
                attempt(number, line, lambda line: draft.orders.append(reader.order(line)))
                if len(draft.orders) > len(draft.lines):
                    draft.lines.append((number, line))
                elif reader.marching:
                    draft.astray.setdefault(reader.marching, len(draft.orders))
                reader.marching = None
    return draft


def _readings(line: str) -> Iterator[tuple[Action, str]]:
    """Each action that the line could begin with, the longest verb first, and the rest."""
    ends = [word.end() for word in re.finditer(r"[^\s:]+", line)][:_LONGEST_VERB]
    for end in reversed(ends):
        if action := VERBS.get(plain_words(line[:end])):
            rest = re.sub(r"^\s*(?:\([0-9](?:[.,][0-9])?\))?[\s:]*", "", line[end:])
            yield action, rest


class _Reader:
    def __init__(self, binding: Binding, faction: Faction, kept_ids: Mapping[str, int]) -> None:
        self.binding, self.world, self.faction = binding, binding.world, faction
        self.kept_ids = kept_ids
        # The army that the line being read would move.
        self.marching: int | None = None
        self.own = armies_of(self.world, faction.id)
        # The army of the line being read, and each army's units as the lines so far leave them.
        self.army = 0
        self.units = defaultdict(list, {a.id: list(units_of(self.world, a)) for a in self.own})
        have = f"Its armies are {listed(army.name for army in self.own)}."
        self.armies: Finder[Thing] = Finder(f"army of {faction.name} named", self.own, have)

    @cached_property
    def regions(self) -> Finder[Thing]:
        return Finder("region", self.world.regions.present())

    def order(self, line: str) -> Order:
        refusals = []
        for action, rest in _readings(line):
            try:
                return self._read_as(action, rest)
            except Refused as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        words = plain_words(line.partition(":")[0]).split() or [""]
        two = " ".join(words[:2])
        verb = two if any(verb.startswith(f"{words[0]} ") for verb in ACTIONS) else words[0]
        if verb == "attack":
            raise Refused(
                'There is no order "attack". An army fights where it meets an enemy: '
                '"move" it there, or "assault" a city.'
            )
        raise unknown("order", verb[:60], VERBS, "`orders template` lists them.")

    def _read_as(self, action: Action, rest: str) -> Order:
        army = None
        if action.of_army:
            if not rest:
                raise self._incomplete(action)
            army, rest = self.armies.leading(rest)
            self.army = army.id
            self.marching = army.id if action.name in MARCHES else None
        rest = "" if not without_cost(f"({rest}") else rest
        if not rest and ":" in action.form and "[:" not in action.form:
            raise self._incomplete(action)
        fields, details = self._READERS.get(action.name, _Reader._place)(self, rest)
        if action.name == "reorganise" and "target" in fields:
            self._transfer(fields["target"], fields.get("units"))
        subject = f"{action.name} {army.name}" if army else action.name
        text = f"{subject}: {details}" if details else subject
        return Order(action=action.name, text=text, army=army.id if army else None, **fields)

    def _transfer(self, target: int, named: Collection[int] | None) -> None:
        moving = [unit for unit in self.units[self.army] if named is None or unit.id in named]
        self.units[self.army] = [unit for unit in self.units[self.army] if unit not in moving]
        self.units[target] += moving

    @staticmethod
    def _incomplete(action: Action) -> Refused:
        return Refused(f"Something is missing. Write: {action.name}{action.form}")

    def _place(self, rest: str) -> Details:
        """Players like to say where, although it can only be where the army is."""
        if not rest:
            return {}, ""
        region = self.regions.one(rest)
        return {"regions": (region.id,)}, region.name

    def _defence(self, rest: str) -> Details:
        word = plain_words(without_cost(rest)).strip(".")
        if word in ("field", "the field", "campo", "sul campo"):
            return {"words": "field"}, "field"
        return self._place("" if word in ("city", "the city", "citta") else rest)

    def _path(self, rest: str, between: str = " > ") -> Details:
        regions = self.regions.several(rest)
        ids = tuple(region.id for region in regions)
        return {"regions": ids}, between.join(region.name for region in regions)

    def _watch(self, rest: str) -> Details:
        return self._path(rest, ", ")

    def _target(self, finder: Finder[Any], rest: str) -> Details:
        target = finder.one(rest) if rest else None
        return ({"target": target.id}, target.name) if target else ({}, "")

    def _port(self, rest: str) -> Details:
        return self._target(self.regions, rest)

    def _route(self, rest: str) -> Details:
        return self._target(Finder("sea route", LastWar.of(self.world).routes.present()), rest)

    def _character(self, rest: str) -> Details:
        own = (each for each in self.world.characters.present() if each.faction == self.faction.id)
        return self._target(Finder(f"character of {self.faction.name} named", own), rest)

    def _other_faction(self, rest: str) -> tuple[Faction, str]:
        other, rest = Finder("faction", self.world.factions.present()).leading(rest)
        if other is self.faction:
            raise Refused(f"This is the sheet of {other.name}. Name another faction.")
        return other, rest if without_cost(f"({rest}") else ""

    def _faction(self, rest: str) -> Details:
        other, more = self._other_faction(rest)
        if more:
            raise Refused(f'Name one faction in each order, and leave out "{more[:60]}".')
        return {"target": other.id}, other.name

    def _war(self, rest: str) -> Details:
        other, manner = self._other_faction(rest)
        manner = plain_words(without_cost(manner)).strip(" ().")
        if manner in _PUBLIC:
            return {"target": other.id, "words": "public"}, f"{other.name}, public"
        if manner not in _BY_SURPRISE:
            raise Refused(f'Only "public" or "surprise" can follow the faction, not "{manner}".')
        return {"target": other.id}, other.name

    def _alliance(self, rest: str) -> Details:
        other, post = self._other_faction(rest)
        if not post:
            raise Refused(
                "An alliance needs a public post. Add its terms or its link: "
                f"ally: {other.name}, TEXT"
            )
        return {"target": other.id, "words": post}, f"{other.name}, {post}"

    def _food(self, rest: str) -> Details:
        if not (food := re.fullmatch(r"([0-9]{1,9})(?: food| cibo)?\.?", folded(rest))):
            raise Refused(f'The food must be a whole number, not "{rest[:60]}".')
        return {"amount": int(food[1])}, food[1]

    def _plan(self, rest: str) -> Details:
        pairs, rules = pairs_in(rest), self.world.house_rules
        require_true_head_counts(pairs, self.units[self.army], rules)
        plan = plan_from(pairs, rules)
        return {"plan": plan}, str(plan)

    def _tactic(self, rest: str) -> Details:
        plan = plan_from([("tactic", without_cost(rest).rstrip("."))], self.world.house_rules)
        return {"words": plan.tactic}, plan.tactic or ""

    def _reorganisation(self, rest: str) -> Details:
        whole = self.armies.get(without_cost(rest))
        name, equals, members = (rest, "", "") if whole else rest.partition("=")
        if not equals:
            return self._target(self.armies, rest)
        serving = (self.world.units[unit] for army in self.own for unit in army.units)
        units = Finder(f"unit in an army of {self.faction.name} named", serving)
        moving = units.several(members.strip())
        if not moving:
            raise self._incomplete(ACTIONS["reorganise"])
        fields: dict[str, Any] = {"units": tuple(dict.fromkeys(unit.id for unit in moving))}
        if not (other := self.armies.get(name)):
            name = fields["words"] = checked_name(name)
            other = Thing(id=self.kept_ids.get(folded(name)) or self.binding.new_id(), name=name)
            self.armies.add(other)
        details = f"{other.name} = {', '.join(unit.name for unit in moving)}"
        return fields | {"target": other.id}, details

    _READERS: Mapping[str, Callable[["_Reader", str], Details]] = {
        **dict.fromkeys(("move", "forced march", "lend", "return"), _path),
        **dict.fromkeys(("make peace", "break alliance"), _faction),
        **dict.fromkeys(("grant passage", "revoke passage"), _faction),
        **dict.fromkeys(("assign", "mage"), _character),
        "defend": _defence,
        "react": _watch,
        "blockade": _port,
        "piracy": _route,
        "reorganise": _reorganisation,
        "deploy": _plan,
        "tactic": _tactic,
        "declare war": _war,
        "ally": _alliance,
        "feed prisoners": _food,
    }
