"""What the pages of things share: their addresses, their actions, and why a figure is so."""

from functools import cache
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.questions.past.steps import Reason
from ledger.questions.past.trends import Trend
from ledger.values.errors import NotFound
from ledger.values.messages import say
from ledger.web.context import RequestContext
from ledger.web.declared_words import command_name, title_of, verb_of

FOLDERS = {
    "faction": "factions",
    "unit": "units",
    "army": "armies",
    "region": "regions",
    "character": "characters",
    "loan": "loans",
    "contract": "contracts",
    "battle": "battles",
}
STEPS_AT_A_TIME = 50
# On a thing's own page, where the verb alone would mislead.
_CLEARER = {
    "unit recruit": say("Take on other men"),
    "unit repair": say("Repair in part"),
    "region add": say("Add a neighbour"),
    "army add": say("Add units"),
    "army remove": say("Take units out"),
    "faction pay": say("Pay someone"),
    "faction pay-order": say("Order of pay"),
}


class ThingAction(NamedTuple):
    words: str
    label: str
    title: str
    # The field that takes the thing.
    field: str


def address_of(context: RequestContext, noun: str, name: str | None) -> str | None:
    """The page of a thing that a sheet knows only by name, if this reader may open it."""
    thing = context.ids(noun).get(name or "")
    if thing is None:
        return None
    is_open = noun == "region" or context.campaign.is_open_to(context.viewer, thing, context.at)
    return context.link(f"/{FOLDERS[noun]}/{thing}") if is_open else None


def regions_of(context: RequestContext, thing: int | None) -> list[int]:
    return context.campaign.regions_of(thing, context.viewer, context.at) if thing else []


@cache
def actions_on(noun: str) -> list[ThingAction]:
    """Every command that can be given about such a thing, outside a battle. Its own come first."""
    actions = []
    for words, model in Campaign.commands().items():
        about = (each for each in model.parameters().values() if each.refers_to == noun)
        if not model.plays_a_battle and (parameter := next(about, None)):
            is_own = words.startswith(f"{noun} ")
            label = _CLEARER.get(words, verb_of(words)) if is_own else command_name(words)
            actions.append(ThingAction(words, label, title_of(model), parameter.name.rstrip("_")))
    return sorted(actions, key=lambda action: not action.words.startswith(f"{noun} "))


def require_open(context: RequestContext, thing: int) -> None:
    if not context.campaign.is_open_to(context.viewer, thing, context.at):
        raise NotFound(
            say("There is no such thing on this day, or it is not this reader's to see.")
        )


def reason_asked(context: RequestContext, thing: int, field: str, steps: int) -> Reason | None:
    if not (field and context.campaign.is_open_to(context.viewer, thing, context.at)):
        return None
    return context.campaign.why(thing, field, context.at, limit=steps, viewer=context.viewer)


def trend_asked(context: RequestContext, thing: int, field: str) -> Trend | None:
    campaign, at, viewer = context.campaign, context.at, context.viewer
    return campaign.trend(campaign.why(thing, field, at, viewer=viewer), at, viewer=viewer)
