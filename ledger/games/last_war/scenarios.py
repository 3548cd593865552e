"""What Last War adds to a scenario's factions and armies, and to an imported world."""

from collections.abc import Iterator
from itertools import cycle
from typing import Annotated, Any

from pydantic import Field

from ledger.games.last_war import order_settings, settings
from ledger.games.last_war.realm import diplomacy
from ledger.games.last_war.realm.states import SetState
from ledger.games.last_war.war.armies import AssignMage, Deploy
from ledger.plugin.commands import Command, doc
from ledger.plugin.game import ScenarioStep
from ledger.plugin.imports import ImportPart, Survey
from ledger.plugin.values import Note, Setting, divide_up, folded, limits, unknown, within
from ledger.plugin.words import listed, say
from ledger.plugin.world import World

_PEOPLE = 10_000
_TEMPERS = ("steady", "warlike", "timid")
_FEWEST_GUARDS, _MOST_GUARDS, _DEAREST = 50, 10**6, 500
_PRICES = (
    *(order_settings.SKILL_PRICE, order_settings.TRAINING_PRICE),
    *order_settings.BUILDING_PRICES.values(),
    *(order_settings.ROUTE_PRICE, order_settings.ROUTE_PROFIT, settings.LOOT_CITY),
)
_TIES: dict[str, type[Command]] = {
    "allies": diplomacy.RuleAlliance,
    "at_war_with": diplomacy.RuleWar,
    "casus_belli": diplomacy.RuleCasusBelli,
    "grants_passage_to": diplomacy.RulePassage,
}


def of_faction(item: dict[str, Any]) -> Iterator[ScenarioStep]:
    faction = {"faction": item.get("name", "")}
    keys = [key for key in SetState.model_fields if key in item and key != "faction"]
    if keys:
        yield ScenarioStep(SetState, faction | {key: item.pop(key) for key in keys})
    for key, command in _TIES.items():
        others = item.pop(key, [])
        for other in others if isinstance(others, list) else [others]:
            # Both sides may well mention one war.
            pair = frozenset(folded(str(each)) for each in (*faction.values(), other))
            once = pair if command is diplomacy.RuleWar else None
            yield ScenarioStep(command, faction | {"other": other}, waits=True, once=once)


def of_army(item: dict[str, Any]) -> Iterator[ScenarioStep]:
    for key, command in (("mage", AssignMage), ("plan", Deploy)):
        if value := item.pop(key, None):
            yield ScenarioStep(command, {"army": item.get("name", ""), key: value})


class ImportedRealms(ImportPart):
    """What is None is worked out. A campaign that has a map already goes by its own rules."""

    people: Annotated[
        int | None,
        Field(ge=1, le=limits.COUNT),
        doc("The people in one point of a region's population. By default, 10,000."),
    ] = None
    garrison: Annotated[
        int | None,
        Field(ge=1, le=_MOST_GUARDS),
        doc("A city's guards for each of its levels. By default, a quarter of a usual army."),
    ] = None
    prices: Annotated[
        float | None,
        Field(gt=0, le=_DEAREST),
        doc("The realm's prices, as a multiple of the usual. By default, to suit its incomes."),
    ] = None
    players: Annotated[
        Note | None,
        doc('The players\' realms, with commas between, or "none". The rest play themselves.'),
    ] = None

    def amend(self, scenario: dict[str, Any], survey: Survey, world: World) -> list[str]:
        for faction in scenario["faction"]:
            name = faction["name"]
            faction |= {"at_war_with": survey.enemies[name], "allies": survey.allies[name]}
        for leader in scenario["character"]:
            is_captain = leader["name"] in survey.captains
            skills = settings.CAPTAIN_SKILLS if is_captain else settings.GENERAL_SKILLS
            leader["skill"] = dict.fromkeys(skills(world.house_rules)[:1], 1)
        return [
            *self._garrisons(scenario, survey, world),
            *self._people(scenario, survey, world),
            *self._prices(scenario, world),
            self._tempers(scenario["faction"]),
        ]

    def _tempers(self, factions: list[dict[str, Any]]) -> str:
        if self.players is None:
            return say(
                "no realm plays itself. Name the players' realms with players=A,B, and the rest do."
            )
        realms = {folded(each["name"]): each for each in factions}
        names = [name.strip() for name in self.players.split(",")]
        for name in (name for name in names if folded(name) not in (*realms, "none")):
            raise unknown(say("realm"), name, [each["name"] for each in factions])
        rest = [each for name, each in realms.items() if name not in map(folded, names)]
        for faction, temper in zip(rest, cycle(_TEMPERS), strict=False):
            faction |= {"npc": True, "temper": temper}
        return say(
            "players={players}: the other realms play themselves, and are in turn {tempers}.",
            *(self.players, listed(_TEMPERS)),
        )

    def _people(self, scenario: dict[str, Any], survey: Survey, world: World) -> Iterator[str]:
        in_force = settings.PEOPLE(world.house_rules)
        point = self.people or (in_force if _is_settled(world, settings.PEOPLE) else _PEOPLE)
        for region in (each for each in scenario["region"] if each["name"] in survey.people):
            region["population"] = region["food"] = divide_up(survey.people[region["name"]], point)
        if point != in_force:
            scenario["rules"][settings.PEOPLE.name] = point
        yield say("people={point}: so many make a point of population, as a house rule.", point)

    def _garrisons(self, scenario: dict[str, Any], survey: Survey, world: World) -> Iterator[str]:
        """As many men as the realms' taxes would pay, shared among the levels of their cities."""
        garrison = self.garrison
        levels = sum(each.get("city", 0) for each in scenario["region"] if "owner" in each)
        if levels and survey.wage and not (garrison or _is_settled(world, settings.GARRISON)):
            paid = round(_taxes(scenario) // (levels * survey.wage), -1)
            garrison = within(_FEWEST_GUARDS, paid, _MOST_GUARDS)
        if garrison:
            scenario["rules"][settings.GARRISON.name] = garrison
            yield say(
                "garrison={garrison}: the men for each level of a city, as a house rule.", garrison
            )

    def _prices(self, scenario: dict[str, Any], world: World) -> Iterator[str]:
        """So that a city's first level costs the average realm the taxes of one payday."""
        rules, times = world.house_rules, self.prices
        usual = len(scenario["faction"]) * int(order_settings.BUILDING_PRICES["city"].default)
        if times is None and usual and not world.regions:
            times = min(_DEAREST, float(f"{_taxes(scenario) / usual:.2g}"))
        if times and times != 1:
            for price in (each for each in _PRICES if each.name not in rules):
                scenario["rules"][price.name] = within(1, round(price(rules) * times), limits.COUNT)
            yield say(
                "prices={times:g}: men, works, routes and loot are worth so many times the usual, "
                "as house rules.",
                times,
            )


def _taxes(scenario: dict[str, Any]) -> int:
    return sum(each.get("income", 0) for each in scenario["region"] if "owner" in each)


def _is_settled(world: World, setting: Setting[int]) -> bool:
    return bool(world.regions) or setting.name in world.house_rules
