"""What Last War adds to a scenario's factions and armies."""

from collections.abc import Iterator
from typing import Any

from ledger.games.last_war import diplomacy
from ledger.games.last_war.armies import AssignMage, Deploy
from ledger.games.last_war.states import SetState
from ledger.rules.command import Command
from ledger.rules.game import ScenarioStep
from ledger.values.names import folded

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
