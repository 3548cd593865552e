"""The keys of a battle's dice, known without knowing how any of them falls."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from ledger.events.battles import SIDES
from ledger.rules import house
from ledger.rules.fighting import RollKeys, units_on
from ledger.rules.rulebook import Rulebook
from ledger.values.errors import NotFound, Refused
from ledger.values.messages import listed, say
from ledger.values.names import slug
from projections.world import Battle, World

_PLACEHOLDER = re.compile(r"\b(N|WHO|NAME)\b")
_FORMS_SHOWN = 8


def open_battle_of(world: World, key: str) -> Battle | None:
    battles = (world.battles[each] for each in world.open_battles)
    return next((each for each in battles if key.startswith(f"battle/{each.key}/")), None)


def is_of_a_battle_today(world: World, key: str) -> bool:
    """Of one that is open, or that may yet begin."""
    fought = (each for each in world.battles.values() if each.id not in world.open_battles)
    today = key.startswith(f"battle/{world.date}/")
    return today and not any(key.startswith(f"battle/{battle.key}/") for battle in fought)


def _who(world: World, battle: Battle | None) -> set[str]:
    """The keys of those who may roll: in a battle yet to begin, anybody."""
    units = (
        [u for s in SIDES for u in units_on(world, battle, s)] if battle else world.units.present()
    )
    return {each.key for each in (*units, *world.armies.present(), *world.characters.present())}


def _fits(form: str, text: str, who: Collection[str], names: Collection[str] | None) -> bool:
    def one_of(words: Collection[str]) -> str:
        return f"(?:{'|'.join(re.escape(word) for word in words if word in text) or '(?!)'})"

    stands_for = {
        "N": "(?:0|[1-9][0-9]*)",
        "WHO": one_of(who),
        "NAME": "[^/]+" if names is None else one_of(names),
    }
    return bool(re.fullmatch(_PLACEHOLDER.sub(lambda it: stands_for[it[0]], form), text))


def _advice(tail: str, keys: Collection[RollKeys], words: set[str]) -> str:
    forms = [form for each in keys for form in each.forms]
    words = words | {word for form in forms for word in re.findall("[a-z-]+", form)}
    for part in (each for each in tail.split("/") if not each.isdecimal() and each not in words):
        if near := get_close_matches(part, sorted(words), n=1, cutoff=0.65):
            return say('For "{part}", did you mean "{near}"?', part, near[0])
    if len(forms) <= _FORMS_SHOWN:
        return say("After the battle's name comes {forms}.", listed(forms, "or"))
    return say("{`battle keys`} lists a battle's keys.")


def _is_the_books(world: World, battle: Battle | None, tail: str) -> bool:
    rules = (rule for rule in house.playing.rules_of(world, "battle") if rule.has_dice)
    names = [slug(rule.cause.name) for rule in rules]
    return _fits("rule/NAME/WHO/.+", tail, _who(world, battle), names)


def require_rollable(world: World, key: str) -> None:
    """Refuse a key of today's that no battle can roll. A game that declares none may roll any."""
    rulebook, battle = Rulebook.of(world), open_battle_of(world, key)
    if battle and key in battle.rolled:
        raise Refused(
            say("{key} has been rolled.", key),
            say("To change that, first undo or rewind to before it."),
        )
    if battle:
        systems = [rulebook.battle_rules(battle.system)]
        tail = key.removeprefix(f"battle/{battle.key}/")
    else:
        systems = [rules for game in rulebook if (rules := game.battles())]
        tail = "/".join(key.split("/")[3:])
    if world.book and _is_the_books(world, battle, tail):
        return
    declared = [each.keys for each in systems if each.keys]
    if len(declared) < len(systems):
        return
    who = _who(world, battle)
    names = set(declared[0].names(battle)) if battle else None
    forms = (form for each in declared for form in each.forms)
    if not any(_fits(form, tail, who, names) for form in forms):
        advice = _advice(tail, declared, who | (names or set()))
        if battle:
            raise NotFound(
                say('{battle} has no roll with the key "{key}".', battle.name, key), advice
            )
        raise NotFound(say('No battle can have a roll with the key "{key}".', key), advice)


def unclaimed_keys(world: World) -> Iterator[str]:
    """Those that the GM has a say in, of battles that have not begun today."""
    if today := [key for key in world.says if key.startswith(f"battle/{world.date}/")]:
        begun = tuple(f"battle/{each.key}/" for each in world.battles.values())
        yield from (key for key in today if not key.startswith(begun))
