"""Battle plans: the six slots, each sector's targets, and the tactic."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ledger.games.last_war import settings
from ledger.games.last_war.events.postures import Plan
from ledger.rules.upkeep.formulas import troop_type
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import shares
from ledger.values.names import checked_note, folded
from ledger.values.settings import HouseRules
from ledger.values.wording import listed
from projections.world import Unit

SECTORS = ("centre", "left", "right")
SLOTS = (*SECTORS, *(f"{sector} reserve" for sector in SECTORS))
FACING = {"centre": "centre", "left": "right", "right": "left"}

_FIELDS = (*SLOTS, *(f"{sector} attacks" for sector in SECTORS), "tactic", "prisoners", "notes")
_HEAD_COUNT = re.compile(r"^[0-9.,]+ ")
_WORDS = {
    "center": "centre", "centro": "centre", "sinistra": "left", "destra": "right",
    "riserva": "reserve", "attacca": "attacks", "tattica": "tactic", "prigionieri": "prisoners",
    "note": "notes", "wing": "", "ala": "",
}  # fmt: skip
_ITALIAN = {
    "miliziani": "militia", "milizia": "militia", "fanti leggeri": "light infantry",
    "fanteria leggera": "light infantry", "fanti pesanti": "heavy infantry",
    "fanteria pesante": "heavy infantry", "arcieri": "archers", "cavalleria": "cavalry",
    "arcieri a cavallo": "horse archers", "armi da fuoco": "firearms", "navi": "ships",
    "bilanciata": "balanced", "offensiva": "offensive", "difensiva": "defensive",
    "avvolgente": "enveloping", "si": "yes", "sì": "yes",
}  # fmt: skip


def sector_of(slot: str) -> str:
    return slot.removesuffix(" reserve")


def _standard(text: str) -> str:
    words = [_WORDS.get(word, word) for word in re.split(r"[\s_-]+", folded(text))]
    return " ".join(sorted(filter(None, words), key=lambda word: word not in SECTORS))


def sector_named(text: str) -> str:
    if (sector := _standard(text)) not in SECTORS:
        raise unknown("sector", text.strip(), SECTORS, f"Choose {listed(SECTORS, 'or')}.")
    return sector


def _english(text: str) -> str:
    return _ITALIAN.get(folded(text), folded(text))


def pairs_in(text: str) -> list[tuple[str, str]]:
    """FIELD=VALUE pairs with commas between them. Notes run to the end of the line."""
    text, *notes = re.split(r"(?i)(?:^|[,;])\s*notes?\s*[=:]", text, maxsplit=1)
    pairs = []
    for item in filter(str.strip, re.split(r"[,;]", text)):
        field, *value = re.split(r"[=:]", item, maxsplit=1)
        if value:
            pairs.append((field, value[0]))
        elif folded(item) != "default":
            raise Refused(f'Write FIELD=VALUE, as in "centre=archers", not "{item.strip()}".')
    return pairs + [("notes", note) for note in notes]


def plan_from(pairs: Iterable[tuple[str, str]], rules: HouseRules) -> Plan:
    given: dict[str, str] = {}
    for name, value in pairs:
        if (field := _standard(name)) not in _FIELDS:
            raise unknown("part of a plan", name.strip(), _FIELDS, f"It has {listed(_FIELDS)}.")
        if field in given:
            raise Refused(f"The {field} is given twice, and a slot holds one troop type.")
        given[field] = value.strip()
    tactic, tactics = _english(given.get("tactic", "")), settings.TACTICS(rules)
    if tactic and tactic not in tactics:
        raise unknown("tactic", given["tactic"], tactics, f"Choose {listed(tactics, 'or')}.")
    if (prisoners := _english(given.get("prisoners", "yes"))) not in ("yes", "no"):
        raise Refused(f'Prisoners must be yes or no, not "{given["prisoners"]}".')
    try:
        notes = checked_note(given["notes"]) if given.get("notes") else None
    except ValueError as error:
        raise Refused(f"The note {error}.") from error
    return Plan(
        slots={
            slot: folded(troop_type(_english(_HEAD_COUNT.sub("", given[slot])), rules))
            for slot in SLOTS
            if slot in given
        },
        targets={
            sector: tuple(map(sector_named, given[f"{sector} attacks"].split(">")))
            for sector in SECTORS
            if f"{sector} attacks" in given
        },
        tactic=tactic or None,
        takes_prisoners=prisoners == "yes",
        notes=notes,
    )


def slots_for(plan: Plan, men_by_type: Mapping[str, int]) -> dict[str, str]:
    """The planned slots, then the largest types that the plan leaves out.

    No sector stays empty while there are men whom the plan has not counted into a slot.
    """
    slots = {slot: troops for slot, troops in plan.slots.items() if troops in men_by_type}
    asked = _asked(plan, slots)
    spare = Counter(men_by_type)
    for slot, men in asked.items():
        spare[slots[slot]] -= men
    spoken_for = {slots[slot] for slot in asked if spare[slots[slot]] <= 0}
    by_size = sorted(set(spare) - spoken_for, key=lambda troops: (-spare[troops], troops))

    def open_slots(troops: str) -> int:
        return sum(slots[slot] == troops for slot in slots if slot not in asked)

    unplaced = [troops for troops in by_size if not open_slots(troops)]
    slots |= zip([slot for slot in SLOTS if slot not in slots], unplaced, strict=False)
    for sector in SECTORS:
        if by_size and sector not in map(sector_of, slots):
            slots[sector] = max(by_size, key=lambda each: spare[each] // max(1, open_slots(each)))
    return {slot: slots[slot] for slot in SLOTS if slot in slots}


def _asked(plan: Plan, slots: Mapping[str, str]) -> dict[str, int]:
    """The plan's numbers, for the slots that hold the troops that it meant."""
    return {s: men for s, men in (plan.men or {}).items() if slots.get(s) == plan.slots[s]}


def men_for_slots(
    plan: Plan, slots: Mapping[str, str], men_by_type: Mapping[str, int]
) -> dict[str, int]:
    """A slot with a number gets that many, or its share if there are too few.

    The rest of a type is spread evenly over its other slots, and sits out if it has none.
    """
    asked, men = _asked(plan, slots), {}
    for troops in set(slots.values()):
        own, have = [slot for slot in slots if slots[slot] == troops], men_by_type.get(troops, 0)
        numbered = {slot: asked[slot] for slot in own if slot in asked}
        placed = min(have, sum(numbered.values()))
        men |= shares(placed, numbered)
        men |= shares(have - placed, {slot: 1 for slot in own if slot not in asked})
    return {slot: men[slot] for slot in slots}


def require_true_head_counts(
    pairs: Sequence[tuple[str, str]], units: Iterable[Unit], rules: HouseRules
) -> None:
    """A plan keeps only the troop type of "3000 archers", so the slot must come to that many."""
    men_by_type: Counter[str] = Counter()
    for unit in units:
        men_by_type[folded(unit.type)] += unit.men
    plan = plan_from(pairs, rules)
    slots = slots_for(plan, men_by_type)
    for name, value in pairs:
        if (slot := _standard(name)) in SLOTS and (count := _HEAD_COUNT.match(value.strip())):
            troops = plan.slots[slot]
            alike = {each: 1 for each in slots if slots[each] == troops}
            men = shares(men_by_type[troops], alike).get(slot, 0)
            if re.sub(r"[., ]", "", count[0]) != str(men):
                raise Refused(
                    f"The {slot} would have {men:,} {troops}, not {count[0].strip()}: a troop type "
                    "is spread evenly over its slots. Leave out the number, or split the army."
                )
