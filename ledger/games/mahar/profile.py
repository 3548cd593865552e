"""A unit's sheet in Mahar."""

from collections.abc import Iterable, Iterator

from ledger.plugin.battles import Profile, doublings
from ledger.plugin.events import SheetChanged, Value
from ledger.plugin.troops import formulas
from ledger.plugin.values import ONE, Day, HouseRules, Rank, Refused, folded
from ledger.plugin.words import say
from ledger.plugin.world import Unit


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
                raise Refused(
                    say('Write firepower as ATTACK/DAMAGE, such as 12/10, not "{text}".', text)
                )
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
