"""A unit's sheet in Mahar."""

from collections.abc import Iterable, Iterator

from ledger.events.profiles import SheetChanged, Value
from ledger.rules.profiles import Profile, doublings
from ledger.rules.upkeep import formulas
from ledger.values.calendar import Day
from ledger.values.errors import Refused
from ledger.values.fixed import ONE
from ledger.values.names import folded
from ledger.values.numbers import Rank
from ledger.values.settings import HouseRules
from projections.world import Unit


class MaharProfile(Profile):
    game = "mahar"

    skill: Rank
    speed: Rank
    morale: Rank
    threshold: Rank
    protection: Rank
    # Firepower, which the original writes as attack level / damage level.
    fire_attack: Rank
    fire_damage: Rank
    fortification: Rank = 0

    @classmethod
    def typed(
        cls, unit: Unit, rules: HouseRules, day: Day, texts: Iterable[tuple[str, str]]
    ) -> Iterator[SheetChanged]:
        """firepower=12/10 gives both levels, as the original writes them."""
        fields = []
        for name, text in texts:
            attack, slash, damage = text.partition("/")
            if folded(name) != "firepower":
                fields.append((name, text))
            elif text.strip() and not (attack.strip() and slash and damage.strip()):
                raise Refused(f'Write firepower as ATTACK/DAMAGE, such as 12/10, not "{text}".')
            else:
                fields += [("fire_attack", attack), ("fire_damage", damage)]
        return super().typed(unit, rules, day, fields)

    @classmethod
    def usual(cls, unit: Unit, rules: HouseRules) -> dict[str, Value]:
        size, shoots = doublings(unit), formulas.shoots(unit, rules)
        values = {
            "skill": unit.skill // ONE + size,
            "speed": 2 * formulas.speed(unit) + 4,
            "morale": unit.morale // ONE + 2 * size + 4,
            "threshold": size + 4,
            "protection": unit.armour // (2 * ONE),
            "fire_attack": shoots * (unit.skill // ONE),
            "fire_damage": shoots * (formulas.attack(unit, rules) // (2 * ONE) + size),
        }
        return cls.bounded(values)
