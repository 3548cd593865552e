"""What Last War adds to a scenario's factions and armies, and to an imported world."""

from collections.abc import Iterator
from statistics import median
from typing import Annotated, Any

from pydantic import Field

from ledger.games.last_war import settings
from ledger.games.last_war.realm import diplomacy
from ledger.games.last_war.realm.states import SetState
from ledger.games.last_war.war.armies import AssignMage, Deploy
from ledger.plugin.commands import Command
from ledger.plugin.game import ScenarioStep
from ledger.plugin.imports import ImportPart, Survey
from ledger.plugin.values import divide_up, folded, limits
from ledger.plugin.words import say
from ledger.plugin.world import World

_PEOPLE = 10_000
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

    people: Annotated[int | None, Field(ge=1, le=limits.COUNT)] = None
    garrison: Annotated[int | None, Field(ge=1, le=10**6)] = None

    def amend(self, scenario: dict[str, Any], survey: Survey, world: World) -> list[str]:
        for faction in scenario["faction"]:
            name = faction["name"]
            faction |= {"at_war_with": survey.enemies[name], "allies": survey.allies[name]}
        garrison = self.garrison
        if not (garrison or world.regions) and survey.armies:
            # So that the usual army can take the usual town.
            garrison = max(50, int(round(median(survey.armies) / 4, -1)))
        in_force = settings.PEOPLE(world.house_rules)
        is_in_use = world.regions or settings.PEOPLE.name in world.house_rules
        point = self.people or (in_force if is_in_use else _PEOPLE)
        for region in (each for each in scenario["region"] if each["name"] in survey.people):
            region["population"] = region["food"] = divide_up(survey.people[region["name"]], point)
        rules = {"garrison": garrison, "people": point != in_force and point}
        scenario["rules"] |= {name: value for name, value in rules.items() if value}
        assumed = [
            say("people={point}: so many make a point of population, as a house rule.", point)
        ]
        if garrison:
            assumed += [
                say(
                    "garrison={garrison}: the men for each level of a city, as a house rule.",
                    garrison,
                )
            ]
        return assumed
