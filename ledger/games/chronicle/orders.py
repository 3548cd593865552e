"""War turns, and the orders that move companies along their fronts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from ledger.games.chronicle.clashes import settle
from ledger.games.chronicle.map_events import Area, CompanyOrdered, Troop, WarTurnBegan
from ledger.games.chronicle.war import War, named, plain_words
from ledger.plugin.events import Events, other_side
from ledger.plugin.values import Refused, folded, slug
from ledger.plugin.words import in_context, say

Verb = Annotated[
    Literal["advance", "hold", "withdraw", "switch", "abandon"], BeforeValidator(plain_words)
]
Declared = Annotated[
    Literal["ships", "water", "bad weather", "hard terrain", "climbing", "stealth", "no looting"],
    BeforeValidator(plain_words),
]
# What each situation adds, whether for each troop, and the training that takes 3 off it.
_SURCHARGES = {
    "pulling out": (3, False, None),
    "holding back": (3, False, None),
    "ships": (3, False, "sailing"),
    "water": (6, False, "sailing"),
    "bad weather": (3, False, "guerrilla"),
    "hard terrain": (6, False, "guerrilla"),
    "climbing": (9, False, "guerrilla"),
    "stealth": (6, True, "guerrilla"),
    "no looting": (6, True, "ideological"),
}
_IN_FORTIFICATIONS = {"fortified": -3, "within a fortification": -6}


def situational(situation: str, troops: Sequence[Troop], area: Area, for_its_cause: bool) -> int:
    if situation in _IN_FORTIFICATIONS:
        return _IN_FORTIFICATIONS[situation] - 3 * sum(troop.garrison for troop in troops)
    if situation == "abandoning":
        return -9 + 3 * for_its_cause * sum(troop.ideological for troop in troops)
    surcharge, for_each_troop, training = _SURCHARGES[situation]
    at_home = [each for each in troops if folded(each.terrain) == folded(area.terrain or "")]
    trained = at_home if training == "guerrilla" else troops
    discounts = sum(getattr(troop, training) for troop in trained) if training else 0
    discounts += sum(troop.climbing_gear for troop in troops) * (situation == "climbing")
    return max(0, surcharge * (len(troops) if for_each_troop else 1) - 3 * discounts)


def begin_turn(war: War) -> Events:
    turn, initiative = war.state.turn + 1, {}
    for front in war.state.fronts if turn == 1 else ():
        leaders = [war.commander_of(c) for c in war.fighting() if war.companies[c].front == front]
        skills = [
            (war.rank(each, "warfare"), war.rank(each, "warfare-strategy")) for each in leaders
        ]
        dice, bonus = max(skills, default=(war.rank(None, "warfare"), 0))
        initiative[front] = war.test(war.key(slug(front), "initiative"), dice, 0, bonus=bonus).roll
    afresh = {"to_act": True, "trampled": False, "from_stealth": False}
    companies = {name: war.company(name, **afresh)[name] for name in war.fighting()}
    yield WarTurnBegan(**war.stamp(turn=turn, initiative=initiative, companies=companies))


def require_the_map(war: War) -> None:
    if war.state.board:
        raise Refused(say("The epic clash at {area} comes first.", war.state.board.area))
    if not war.state.turn:
        raise Refused(
            say("The fronts have no initiative yet."), say("Roll it with {`chronicle initiative`}.")
        )


def require_turn(war: War, name: str) -> None:
    require_the_map(war)
    if name not in war.fighting() or not war.companies[name].to_act:
        raise Refused(say("{name} has no order left in this turn.", name))
    if (first := war.next_to_act()) and war.initiative(first) > war.initiative(name):
        raise Refused(
            say("The front with the higher initiative goes first, and {first} is on it.", first)
        )


@dataclass(frozen=True)
class _Plan:
    """What an order would do, and the situations that it is given in."""

    text: str
    area: str
    situations: Sequence[str]
    changes: dict[str, Any]
    outcome: str


def _switch(war: War, name: str, wanted: str) -> _Plan:
    company, areas = war.companies[name], war.state.areas
    own = {
        k: v for k, v in war.state.fronts.items() if v.side == company.side and k != company.front
    }
    front = named(say("other front of its side named"), wanted, own)
    walls = {name: folded(area.fortification or "") for name, area in areas.items()}
    inside = [area for area in own[front].areas if walls[area] == walls[company.area] != ""]
    if company.area not in own[front].areas and not inside:
        raise Refused(
            say("{front} passes neither through {area} nor through its walls.", front, company.area)
        )
    area = company.area if company.area in own[front].areas else inside[0]
    attacking = war.state.fronts[company.front].attacking
    pulling_out = attacking and area != company.area and war.is_contested(company.area)
    situations = ["within a fortification"] * bool(inside) + ["pulling out"] * pulling_out
    return _Plan(
        say("switch to {front}", front),
        area,
        situations,
        {"front": front},
        say("joined it at {area}", area),
    )


def _plan(war: War, name: str, verb: Verb, front: str | None) -> _Plan:
    company = war.companies[name]
    attacking, engaged = war.state.fronts[company.front].attacking, war.is_contested(company.area)
    ahead = war.neighbour(name, 1)
    if (verb == "switch") != bool(front):
        raise Refused(say("The order to switch takes {--front FRONT}, and no other order does."))
    if front:
        return _switch(war, name, front)
    if verb == "abandon":
        return _Plan(
            in_context("a company was told to", "abandon"),
            company.area,
            ["abandoning"],
            {"standing": "gone"},
            say("left the war"),
        )
    if verb == "hold":
        tempted = ahead and war.fighting(other_side(company.side), ahead)
        situations = ["holding back"] if tempted and not (attacking or engaged) else []
        return _Plan(
            in_context("a company was told to", "hold"),
            company.area,
            situations,
            {},
            say("stayed at {area}", company.area),
        )
    if verb == "advance" and engaged:
        raise Refused(
            say("The enemy bars the way at {area}.", company.area),
            say("{name} can hold and clash there.", name),
        )
    if verb == "advance" and war.state.holders[company.area] != company.side:
        raise Refused(
            say("{area} has yet to be taken.", company.area),
            say("{name} can hold there until the turn ends.", name),
        )
    if not (area := ahead if verb == "advance" else war.neighbour(name, -1)):
        raise Refused(say("The front of {name} ends at {area}.", name, company.area))
    situations = ["pulling out"] * (engaged and attacking)
    if verb == "advance":
        return _Plan(
            say("advance to {area}", area), area, situations, {}, say("entered {area}", area)
        )
    return _Plan(
        say("withdraw to {area}", area), area, situations, {}, say("fell back to {area}", area)
    )


def _causes(war: War, name: str, plan: _Plan, declared: Iterable[str]) -> dict[str, int]:
    company, area = war.companies[name], war.state.areas[plan.area]
    moving, troops = plan.area != company.area, list(war.troops(name).values())
    defending = not war.state.fronts[company.front].attacking and "standing" not in plan.changes
    unguarded = area.fortification and not war.fighting(other_side(company.side), plan.area)
    situations = [
        *plan.situations,
        *(["fortified"] if defending and unguarded else []),
        *(area.conditions if moving else ()),
        *declared,
    ]
    causes = {"Indiscipline": war.indiscipline(name)}
    causes |= {each: situational(each, troops, area, company.cause) for each in situations}
    if moving and war.state.holders[plan.area] != company.side:
        shortfall = area.difficulty - max(0, sum(causes.values()))
        causes = {"the area's difficulty (ours)": area.difficulty} if shortfall > 0 else causes
    return causes


def give_order(
    war: War, name: str, verb: Verb, front: str | None = None, declared: Sequence[str] = ()
) -> Events:
    plan, company = _plan(war, name, verb, front), war.companies[name]
    told = war.stamp(company=name, order=plan.text)
    if verb == "hold" and not (plan.situations or declared):
        companies = war.company(name, to_act=False, retry=None)
        yield CompanyOrdered(**told, outcome=plan.outcome, companies=companies)
        return
    causes, commander = _causes(war, name, plan, declared), war.commander_of(name)
    test = war.test(
        war.turn_key(name, *["trample"] * company.trampled, "order"),
        war.rank(commander, "warfare") + (company.retry == plan.text),
        max(0, sum(causes.values())),
        bonus=war.rank(commander, "warfare-command") + len(war.heroes_of(name)),
        **war.hindrance(commander),
    )
    changes: dict[str, Any] = {"retry": None}
    if test.degrees > 0:
        changes |= plan.changes | {"area": plan.area}
        attacks = plan.area != company.area and war.fighting(other_side(company.side), plan.area)
        changes["from_stealth"] = bool(attacks) and "stealth" in declared
        changes["sparing"] = "no looting" in declared
        outcome = plan.outcome
    elif "holding back" in plan.situations:
        changes |= {"area": war.neighbour(name, 1), "from_stealth": False, "sparing": False}
        outcome = say("went out against the enemy at {area} (ours)", changes["area"])
    elif test.degrees == 0:
        changes["retry"], outcome = plan.text, say("did not yet: the same order has +1D next turn")
    else:
        outcome = say("was confused: it does nothing, unless the narrator rules otherwise")
    companies = war.company(name, to_act=False, **changes)
    yield CompanyOrdered(**told, causes=causes, test=test, outcome=outcome, companies=companies)
    for area in dict.fromkeys((company.area, companies[name].area)):
        yield from settle(war, area)
