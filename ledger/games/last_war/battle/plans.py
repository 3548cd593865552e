"""Battle plans: the six slots, each sector's targets, and the tactic."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ledger.games.last_war import order_settings, settings
from ledger.games.last_war.events.postures import Plan
from ledger.games.last_war.reading.pasted_text import NUMBER, number_in
from ledger.games.last_war.reading.writing import connective, term
from ledger.games.last_war.vocabulary import Vocabulary, meanings, pattern, plain_words, small_words
from ledger.plugin.troops import formulas
from ledger.plugin.values import HouseRules, Refused, checked_note, folded, shares, unknown
from ledger.plugin.words import listed, say
from ledger.plugin.world import Unit

SECTORS = ("centre", "left", "right")
SLOTS = (*SECTORS, *(f"{sector} reserve" for sector in SECTORS))
FACING = {"centre": "centre", "left": "right", "right": "left"}

_FIELDS = (*SLOTS, *(f"{sector} attacks" for sector in SECTORS), "tactic", "prisoners", "notes")
_HEAD_COUNT = rf"(?s:(?:({NUMBER}|[0-9.,]+) )?(.*))"


def sector_of(slot: str) -> str:
    return slot.removesuffix(" reserve")


def _standard(text: str) -> str:
    words = [meanings("plan").get(it, it) for it in re.split(r"[\s_-]+", plain_words(text))]
    return " ".join(sorted(filter(None, words), key=lambda word: word not in SECTORS))


def sector_named(text: str) -> str:
    if (sector := _standard(text)) not in SECTORS:
        raise unknown(
            say("sector"),
            text.strip(),
            SECTORS,
            say("Choose {sectors}.", listed(map(connective, SECTORS), "or")),
        )
    return sector


def _english(text: str) -> str:
    return meanings("terms").get(plain_words(folded(text)), folded(text))


def is_field(text: str) -> bool:
    return _standard(text) in _FIELDS


def field_named(text: str) -> str:
    if not is_field(text):
        raise unknown(
            say("part of a plan"),
            text.strip(),
            _FIELDS,
            say("It has {fields}.", listed(map(connective, _FIELDS))),
        )
    return _standard(text)


def troops_named(text: str, rules: HouseRules) -> str:
    name = text if formulas.book_type(text, rules) else _english(text)
    return folded(formulas.troop_type(name, rules))


def terms(rules: HouseRules, vocabulary: Vocabulary) -> dict[str, dict[str, str]]:
    """Each of a language's words for a troop type, a tactic or a slot, with the standard word."""

    def words_for(table: str, known: Iterable[str]) -> dict[str, str]:
        standard = {folded(word): folded(word) for word in known}
        tables = [each.table(table) for each in vocabulary.with_borrowed]
        return {w: it for it in standard for rows in tables for w in rows.get(it, ())} | standard

    def phrased(name: str, words: Iterable[str]) -> list[str]:
        return [form.format(word) for word in words for form in ("{}", *vocabulary.small(name))]

    slots = phrased("reserves", phrased("wings", words_for("plan", SECTORS)))
    return {
        "SLOT": {slot: _standard(slot) for slot in slots},
        "TACTIC": words_for("terms", settings.TACTICS(rules)),
        "TROOPS": words_for("terms", formulas.troop_types(rules)),
    }


def _counted(value: str) -> tuple[int | None, str]:
    """The number and the troops of "3000 archers"."""
    found = pattern(_HEAD_COUNT).fullmatch(value.strip())
    assert found
    if found[1] and not number_in(found[1]):
        raise Refused(say('A slot holds a whole number of men above 0, not "{found}".', found[1]))
    return number_in(found[1] or ""), found[2]


def pairs_in(text: str) -> list[tuple[str, str]]:
    """FIELD=VALUE pairs with commas between them. Notes run to the end of the line."""
    text, *notes = pattern(r"(?:^|[,;])\s*@notes\s*[=:]").split(text, maxsplit=1)
    pairs = []
    for item in filter(str.strip, re.split(r";|(?<![0-9]),|,(?![0-9])", text)):
        field, *value = re.split(r"[=:]", item, maxsplit=1)
        if value:
            pairs.append((field, value[0]))
        elif plain_words(item.strip()) not in small_words("default"):
            raise Refused(
                say(
                    'Write FIELD=VALUE, as in "{example}", not "{item}".',
                    *(connective("centre=archers"), item.strip()),
                )
            )
    return pairs + [("notes", note) for note in notes]


def plan_from(pairs: Iterable[tuple[str, str]], rules: HouseRules) -> Plan:
    given: dict[str, str] = {}
    for name, value in pairs:
        if (field := field_named(name)) in given:
            raise Refused(
                say(
                    "The {field} is given twice, and a slot holds one troop type.",
                    connective(field),
                )
            )
        given[field] = value.strip()
    tactic, tactics = _english(given.get("tactic", "")), settings.TACTICS(rules)
    if tactic and tactic not in tactics:
        raise unknown(
            say("tactic"),
            given["tactic"],
            tactics,
            say("Choose {tactics}.", listed(map(term, tactics), "or")),
        )
    if (prisoners := _english(given.get("prisoners", "yes"))) not in ("yes", "no"):
        raise Refused(say('Prisoners must be yes or no, not "{prisoners}".', given["prisoners"]))
    try:
        notes = checked_note(given["notes"]) if given.get("notes") else None
    except ValueError as error:
        raise Refused(say("The note {error}.", error)) from error
    slots = {slot: _counted(given[slot]) for slot in SLOTS if slot in given}
    men = {slot: count for slot, (count, _) in slots.items() if count}
    return Plan(
        slots={slot: troops_named(troops, rules) for slot, (_, troops) in slots.items()},
        men=men if men and order_settings.PLAN_NUMBERS(rules) == "honoured" else None,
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
    asked, men = _asked(plan, slots), dict[str, int]()
    for troops in set(slots.values()):
        own, have = [slot for slot in slots if slots[slot] == troops], men_by_type.get(troops, 0)
        numbered = {slot: asked[slot] for slot in own if slot in asked}
        placed = min(have, sum(numbered.values()))
        men |= shares(placed, numbered)
        men |= shares(have - placed, {slot: 1 for slot in own if slot not in asked})
    return {slot: men[slot] for slot in slots}


def _men_by_type(units: Iterable[Unit]) -> Counter[str]:
    men: Counter[str] = Counter()
    for unit in units:
        men[folded(unit.type)] += unit.men
    return men


def men_left_out(plan: Plan, units: Iterable[Unit]) -> int:
    have = _men_by_type(units)
    return have.total() - sum(men_for_slots(plan, slots_for(plan, have), have).values())


def require_men_for(
    pairs: Sequence[tuple[str, str]], units: Iterable[Unit], rules: HouseRules
) -> None:
    """Each slot that is given a number must come to it."""
    plan, have = plan_from(pairs, rules), _men_by_type(units)
    placed = men_for_slots(plan, slots_for(plan, have), have)
    for slot, value in ((_standard(name), value) for name, value in pairs):
        if slot in SLOTS and (asked := _counted(value)[0]) not in (None, placed.get(slot, 0)):
            troops = plan.slots[slot]
            short = say(
                "The {slot} would have {men:,} {troops}, not {asked:,}",
                *(connective(slot), placed.get(slot, 0), term(troops), asked),
            )
            if plan.men:
                raise Refused(
                    say("{short}: the army has {have:,} in all.", short, have[troops]),
                    say("Ask for fewer."),
                )
            raise Refused(
                say("{short}: a troop type is spread evenly over its slots.", short),
                say(
                    "Leave out the number, or set {setting} to honoured.",
                    order_settings.PLAN_NUMBERS.name,
                ),
            )
