"""What Last War adds to an army and to a region, wherever they are shown."""

from dataclasses import dataclass
from typing import Any

from ledger.games.last_war.realm.revenue import city_income
from ledger.games.last_war.state import LastWar, is_besieging, sieges_in
from ledger.games.last_war.war.siege_odds import famine, garrison, is_invested
from ledger.plugin.map_sheets import ArmySheet, KnownRegion, RegionSheet, after
from ledger.plugin.words import counted, say
from ledger.plugin.world import Army, Region, World


def _besieged(by: str | None) -> list[str]:
    return [say("besieged by {faction}", by)] if by else []


@dataclass(frozen=True, kw_only=True)
class ArmyAtWar(ArmySheet):
    mage: str | None = after("commander")
    besieging: bool = after("lent_to")

    def heading(self) -> str:
        if not self.besieging:
            return super().heading()
        return say("{army}, of {faction}, besieging {region}", self.name, self.faction, self.region)

    def officers(self) -> dict[str, str | None]:
        return super().officers() | {say("Mage"): self.mage}


@dataclass(frozen=True, kw_only=True)
class RegionAtWar(RegionSheet):
    garrison: int = after("holder")
    besieged_by: str | None = after("garrison")
    famine: int = after("besieged_by")
    # What its city adds to its income.
    city_income: int = after("income")
    # Turns until its income is whole again.
    ravaged: int = after("race")
    unrest: int = after("ravaged")

    def defences(self) -> dict[str, str]:
        return super().defences() | {"garrison": say("Garrison")}

    def rules(self) -> dict[str, str]:
        return super().rules() | {
            "city_income": say("each year a city pays a share of what all its levels cost"),
            "garrison": say("a city that has not fallen has so many men for each level"),
            "famine": say("a region that is cut off lacks what it eats beyond its own food"),
        }

    def figures(self) -> list[str]:
        return [*super().figures(), "city_income", "famine", "ravaged", "unrest"]

    def troubles(self) -> list[str]:
        own = {
            say("famine"): self.famine,
            say("ravaged for {turns}", counted(self.ravaged, "turn", "turns")): self.ravaged,
            say("restless"): self.unrest,
        }
        return [*_besieged(self.besieged_by), *super().troubles(), *filter(own.get, own)]

    def notes(self) -> list[str]:
        own = {
            say("famine, {food:,} food short", self.famine): self.famine,
            say("ravaged"): self.ravaged,
            say("unrest {unrest}", self.unrest): self.unrest,
        }
        return [*super().notes(), *_besieged(self.besieged_by), *filter(own.get, own)]

    def noted(self) -> list[str]:
        return [*super().noted(), "besieged_by", "famine"]


@dataclass(frozen=True, kw_only=True)
class KnownRegionAtWar(KnownRegion):
    besieged_by: str | None = after("holder")

    def threats(self) -> dict[str, str]:
        return super().threats() | {
            words: say("{faction} is besieging {region}.", self.besieged_by, self.name)
            for words in _besieged(self.besieged_by)
        }


def army_fields(world: World, army: Army) -> dict[str, Any]:
    posture, names = LastWar.of(world).posture(army.id), world.names
    duties = {
        say("besieging"): is_besieging(world, army),
        say("defending the city"): posture.defending == "city",
        say("defending the field"): posture.defending == "field",
        say("locked in battle"): posture.engaged,
        say("blockading {port}", names.get(posture.blockading or 0)): posture.blockading,
        say("preying on {route}", names.get(posture.pirating or 0)): posture.pirating,
        say("waiting for a move"): posture.handed_over,
    }
    return {
        "besieging": duties["besieging"],
        "mage": names.get(posture.mage or 0),
        "doing": [duty for duty, holds in duties.items() if holds],
        "plan": posture.plan.told(),
    }


def region_fields(world: World, region: Region) -> dict[str, Any]:
    scars, siege = LastWar.of(world).scars(region.id), sieges_in(world).get(region.id)
    return {
        "besieged_by": world.names[siege.faction] if siege else None,
        "garrison": garrison(world, region),
        "famine": famine(region) if is_invested(world, region) else 0,
        "city_income": city_income(world, region.land.city),
        "ravaged": scars.ravaged,
        "unrest": scars.unrest,
    }
