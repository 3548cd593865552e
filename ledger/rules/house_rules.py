"""Changing a setting from today on."""

from typing import Annotated, Any

from ledger.events.campaign import HouseRuleSet
from ledger.rules.command import Command, Events
from ledger.rules.fields import Offering, doc
from ledger.rules.rulebook import Rulebook
from ledger.values.dice import Dice
from ledger.values.errors import unknown
from ledger.values.names import Note, slug
from ledger.values.settings import Setting
from projections.world import World


def setting_named(world: World, name: str) -> Setting[Any]:
    settings = Rulebook.of(world).settings
    if setting := settings.get(slug(name.replace("_", "-"))):
        return setting
    raise unknown("setting", name, settings, "`rule list` shows them all.")


class SetRule(Command):
    """Change a setting from today on."""

    kind = "rule set"
    positional = ("name", "value")

    name: Annotated[
        str,
        Offering(lambda world: Rulebook.of(world).settings),
        doc("A setting, as `rule list` names it."),
    ]
    value: Annotated[Note, doc("Its new value.")]

    def decide(self, world: World, dice: Dice) -> Events:
        setting = setting_named(world, self.name)
        setting.value_of(self.value)
        yield HouseRuleSet(
            day=world.day,
            setting=setting.name,
            before=setting.text(world.house_rules),
            value=self.value,
        )
