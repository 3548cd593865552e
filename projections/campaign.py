"""The campaign's name and calendar, its house rules, and the GM's say in rolls to come."""

from ledger.events.campaign import CampaignStarted, HouseRuleSet, KeyKept, RerollOrdered, RollTyped
from ledger.values.dice import Say
from ledger.values.settings import EDITION
from projections.projection import Projection
from projections.world import World

campaign = Projection()


@campaign.on(CampaignStarted)
def _start(world: World, event: CampaignStarted) -> None:
    world.name = event.name
    world.calendar = event.calendar
    if event.edition:
        world.house_rules[EDITION] = str(event.edition)


@campaign.on(HouseRuleSet)
def _house_rule(world: World, event: HouseRuleSet) -> None:
    world.house_rules[event.setting] = event.value


@campaign.on(RollTyped)
def _typed_roll(world: World, event: RollTyped) -> None:
    world.says[event.key] = Say(event.value, world.says.get(event.key, Say()).rerolls)


@campaign.on(RerollOrdered)
def _reroll(world: World, event: RerollOrdered) -> None:
    world.says[event.key] = Say(rerolls=event.rerolls)


@campaign.on(KeyKept)
def _keep_key(world: World, event: KeyKept) -> None:
    world.first_keys[event.thing] = event.key
