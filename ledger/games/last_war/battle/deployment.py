"""Which men stand in which slot, where a battle plan does not say it all."""

from collections import Counter
from collections.abc import Mapping

from ledger.games.last_war.battle.plans import SECTORS, SLOTS, men_for_slots
from ledger.games.last_war.events.postures import Plan
from ledger.plugin.values import shares


def with_even_front(plan: Plan, men_by_type: Mapping[str, int], worths: Mapping[str, int]) -> Plan:
    """Each open front goes to the unplanned type that can put the most men in it.

    Otherwise a handful of archers would hold a wing alone, and weaken the army that they join.
    """
    slots = {slot: troops for slot, troops in plan.slots.items() if troops in men_by_type}
    unplanned = sorted(set(men_by_type) - set(slots.values()))
    fronts: Counter[str] = Counter()
    for sector in (sector for sector in SECTORS if unplanned and sector not in slots):
        waiting = [troops for troops in unplanned if not fronts[troops]]
        crowded = len(waiting) >= len(SLOTS) - len(slots)
        slots[sector] = max(
            waiting if crowded else unplanned,
            key=lambda t: men_by_type[t] // (fronts[t] + 1) * worths[t],
        )
        fronts[slots[sector]] += 1
    counts = {s: men for s, men in (plan.men or {}).items() if slots.get(s) == plan.slots[s]}
    return plan.model_copy(update={"slots": slots, "men": counts or None})


def posted(
    plan: Plan, slots: Mapping[str, str], by_type: Mapping[str, Mapping[int, int]]
) -> dict[str, dict[int, int]]:
    """Each slot's men, by unit. Every unit of a type gives to each of that type's slots."""
    men_by_type = {troops: sum(members.values()) for troops, members in by_type.items()}
    room = men_for_slots(plan, slots, men_by_type)
    posts: dict[str, dict[int, int]] = {}
    for troops in dict.fromkeys(slots.values()):
        own, left = [slot for slot in slots if slots[slot] == troops], Counter(by_type[troops])
        if any(slot in (plan.men or {}) for slot in own):
            for slot in own:
                posts[slot] = shares(room[slot], left)
                left.subtract(posts[slot])
        else:
            spread = {unit: shares(men, dict.fromkeys(own, 1)) for unit, men in left.items()}
            posts |= {slot: {unit: spread[unit][slot] for unit in left} for slot in own}
    return {slot: {unit: men for unit, men in posts[slot].items() if men} for slot in slots}
