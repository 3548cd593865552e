"""The weights of a siege roll."""

from collections.abc import Iterable
from dataclasses import dataclass

from ledger.games.last_war import settings
from ledger.games.last_war.realm.allegiance import friends, master
from ledger.games.last_war.state import LastWar, Siege, sieges_in
from ledger.games.last_war.war.seas import blockaded_ports
from ledger.games.last_war.war.token_forces import is_token, least_force
from ledger.plugin.troops import armies_in, fit_men
from ledger.plugin.values import divide_up
from ledger.plugin.world import Army, Region, World


@dataclass(frozen=True)
class Odds:
    attackers: int
    defenders: int
    resist: dict[str, int]
    surrender: dict[str, int]

    @property
    def holds_up_to(self) -> int:
        return sum(self.resist.values())

    @property
    def sides(self) -> int:
        return self.holds_up_to + sum(self.surrender.values())


def garrison(world: World, region: Region) -> int:
    if region.fell is not None:
        return 0
    return (region.land.city or 0) * settings.GARRISON(world.house_rules)


def famine(region: Region) -> int:
    """The food that a region lacks while it is cut off."""
    return max(0, region.land.population - region.land.food)


def armies_inside(world: World, region: Region) -> list[Army]:
    """The armies of the city's side, but for any that is locked in battle outside it."""
    siege = sieges_in(world).get(region.id)
    return [
        army
        for army in armies_in(world, region)
        if friends(world, master(world, army), region.holder)
        and not LastWar.of(world).posture(army.id).engaged
        and not (siege and army.id in siege.armies)
    ]


def defenders(world: World, region: Region) -> int:
    inside = sum(fit_men(world, army) for army in armies_inside(world, region))
    return garrison(world, region) + inside


def besiegers(world: World, armies: Iterable[int]) -> int:
    return sum(fit_men(world, world.armies[army]) for army in armies)


def cordon(world: World, region: Region) -> int:
    """The men that it takes to cut the city off."""
    if not settings.SIEGE_CORDON(world.house_rules):
        return 0
    return least_force(world, region, against=defenders(world, region))


def is_invested(world: World, region: Region) -> bool:
    """Whether it is under a siege that is strong enough to have any effect."""
    siege = sieges_in(world).get(region.id)
    return siege is not None and besiegers(world, siege.armies) >= cordon(world, region)


def _outnumbering(these: int, those: int) -> int:
    return divide_up(these - those, those) if these > those > 0 else 0


def siege_odds(world: World, region: Region, siege: Siege, rolls_made: int) -> Odds:
    rules, land = world.house_rules, region.land
    attacking = besiegers(world, siege.armies)
    defending = defenders(world, region)
    inside = armies_inside(world, region)
    on_the_walls = [army for army in inside if LastWar.of(world).posture(army.id).defending]

    def weights(base: int, **bonuses: int) -> dict[str, int]:
        each = settings.SIEGE_BONUS(rules)
        return {"base": base} | {name: count * each for name, count in bonuses.items() if count}

    resist = weights(
        settings.SIEGE_RESIST(rules),
        city=land.city or 0,
        mountains=land.mountain,
        granary=land.granary,
        barracks=land.barracks and max(1, land.barracks // 2),
        port=land.port and region.id not in blockaded_ports(world),
        defending=not is_token(world, on_the_walls, region),
        numbers=_outnumbering(defending, attacking),
    )
    surrender = weights(
        settings.SIEGE_SURRENDER(rules),
        numbers=_outnumbering(attacking, defending),
        time=rolls_made * (rolls_made + 1) // 2,
        famine=settings.FAMINE_SURRENDER(rules) if famine(region) else 0,
    )
    return Odds(attacking, defending, resist, surrender)
