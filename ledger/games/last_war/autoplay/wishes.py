"""What a realm might order, and the choice of the best that it can afford."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.games.last_war import order_settings
from ledger.games.last_war.orders.actions import ACTIONS
from ledger.plugin.values import HouseRules


class Line(NamedTuple):
    action: str
    # What follows the verb, in standard spelling.
    rest: str
    reason: str

    @property
    def text(self) -> str:
        return self.action + self.rest


@dataclass(frozen=True)
class Wish:
    """Its lines are given all together or not at all."""

    # From 0 to 100. It is also the lines' place on the sheet, unless they go `last`.
    score: float
    lines: Sequence[Line]
    # What no other wish can then have, such as an army.
    claims: Iterable[Hashable] = ()
    price: int = 0
    # What it adds to each payday's bill.
    upkeep: int = 0
    last: bool = False


def granted(wishes: Iterable[Wish], rules: HouseRules, coins: int, upkeep: int) -> list[Line]:
    actions, claimed, chosen = order_settings.ACTIONS(rules), set[Hashable](), []
    costs = {name: action.cost(rules) for name, action in ACTIONS.items()}
    for wish in sorted(wishes, key=lambda wish: -wish.score):
        cost = sum(costs[line.action] for line in wish.lines)
        is_affordable = cost <= actions and wish.price <= coins and wish.upkeep <= upkeep
        if is_affordable and claimed.isdisjoint(wish.claims):
            actions, coins, upkeep = actions - cost, coins - wish.price, upkeep - wish.upkeep
            claimed.update(wish.claims)
            chosen.append(wish)
    return [line for wish in sorted(chosen, key=lambda wish: wish.last) for line in wish.lines]
