"""Changing a setting from today on."""

from typing import Annotated, Any

from ledger.events.campaign import HouseRuleSet
from ledger.rules.command import Command, Events
from ledger.rules.fields import Offering, doc
from ledger.rules.rulebook import Rulebook
from ledger.values.adjustments import Adjusts, adjusted, bare_plus, is_adjustment, two_spellings
from ledger.values.dice import Dice
from ledger.values.errors import Refused, unknown
from ledger.values.messages import say
from ledger.values.names import Note, slug
from ledger.values.settings import Setting
from projections.world import World


def setting_named(world: World, name: str) -> Setting[Any]:
    settings = Rulebook.of(world).settings
    if setting := settings.get(slug(name.replace("_", "-"))):
        return setting
    raise unknown(say("setting"), name, settings, say("{`rule list`} shows them all."))


def _adjusted(name: str, before: str, adjustment: str) -> str:
    """A share may be written in percent. Its change must be written as it is."""
    unit = "%" * before.endswith("%")
    if adjustment.endswith("%") != bool(unit):
        raise Refused(
            say("The setting {name} is {before}.", name, before),
            say("Give its change in percent too.")
            if unit
            else say("Give its change with no percent sign."),
        )
    return adjusted(name, before.removesuffix(unit), adjustment.removesuffix(unit)) + unit


class SetRule(Command):
    """Change a setting from today on."""

    kind = "rule set"
    positional = ("name", "value")

    name: Annotated[
        str,
        Offering(lambda world: Rulebook.of(world).settings),
        doc("A setting, as `rule list` names it."),
    ]
    value: Annotated[Note, Adjusts(), doc("Its new value. For a number, +=N or -=N changes it.")]

    def decide(self, world: World, dice: Dice) -> Events:
        setting = setting_named(world, self.name)
        before, value = setting.text(world.house_rules), self.value
        if is_adjustment(value):
            value = _adjusted(setting.name, before, value)
        try:
            setting.value_of(value)
        except Refused as refusal:
            if number := bare_plus(value):
                raise Refused(
                    say("{two_spellings}.", two_spellings(setting.name, number, " "))
                ) from refusal
            raise
        yield HouseRuleSet(
            day=world.day,
            setting=setting.name,
            before=before,
            value=value,
        )
