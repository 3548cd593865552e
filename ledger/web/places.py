"""Where in the war room each command of the command line is done."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.campaign.declarations import questions_and_actions
from ledger.campaign.games import installed_games
from ledger.rules.rulebook import Rulebook
from ledger.values.messages import say
from ledger.web import routes
from ledger.web.declared_words import title_of

# The group of those that are one word.
LONE_COMMANDS = "campaign"


class CommandPlace(NamedTuple):
    title: str
    address: str


# Where a page does better than the form that is made from a declaration. By its first word too.
_PAGES = {
    "status": "/",
    "agenda": "/#agenda",
    "replay": "/#play",
    "log": "/log",
    "correct": "/log",
    "report": "/report",
    "verify": "/files#verify",
    "query": "/query#sql",
    "audit statement": "/query#statement",
    "audit cost": "/query#cost",
    "audit losses": "/query?audit=losses",
    "audit casualties": "/query?audit=casualties",
    "rule list": "/rules",
    "rule show": "/rules",
    "rule check": "/rules#book",
    "rule export": "/rules#book",
    "dice list": "/dice",
    "battle show": "/battles",
    "battle forecast": "/battles/new",
    "battle keys": "/battles/new",
    "diff": "/timelines#compare",
    "timeline list": "/timelines",
    "timeline merge": "/timelines#merge",
    "schedule add": "/schedules#add",
    "schedule": "/schedules",
    "players": "/players",
    "letter": "/letters",
}
# What the terminal does with a path, the browser does by an upload or a download.
_FOR_TOOLS = {
    "init": CommandPlace(say("Start a campaign"), "/start#new"),
    "demo": CommandPlace(say("Play the example"), "/start#example"),
    "restore": CommandPlace(say("Restore a backup"), "/start#restore"),
    "recover": CommandPlace(say("Save what a damaged file still holds"), "/start#restore"),
    "import": CommandPlace(
        say("Import a roster, battles, a scenario or an Azgaar map"), "/files#import"
    ),
    "export": CommandPlace(say("Export tables, the books or the whole log"), "/files#export"),
    "backup": CommandPlace(say("Download a backup"), "/files#backup"),
    "rebuild": CommandPlace(say("Work every figure out afresh"), "/files#rebuild"),
    "map export": CommandPlace(say("Download the map"), "/map#tools"),
    "map image": CommandPlace(say("Put your own picture behind the map"), "/map#tools"),
    "schedule webhook": CommandPlace(say("Post summaries to Discord"), "/schedules"),
    "schedule run": CommandPlace(say("Apply the ticks that are due"), "/schedules#run"),
    "follow": CommandPlace(say("Every page follows the campaign as it changes"), "/"),
}


@cache
def route_modules() -> list[ModuleType]:
    found = pkgutil.iter_modules(routes.__path__, f"{routes.__name__}.")
    modules = [import_module(each.name) for each in found]
    # The forms that are made from declarations take whatever address under /do/ is left.
    return sorted(modules, key=lambda module: module.__name__.endswith(".commands"))


def form_address(words: str) -> str:
    return f"/do/{words.replace(' ', '/')}"


@cache
def _places(games: Rulebook) -> dict[str, CommandPlace]:
    pages = _PAGES | {words: page for game in games for words, page in game.places.items()}
    return {
        words: CommandPlace(title_of(model), page or form_address(words))
        for words, model in (Campaign.commands() | questions_and_actions()).items()
        for page in [pages.get(words) or pages.get(words.partition(" ")[0])]
    } | _FOR_TOOLS


def every_place() -> dict[str, CommandPlace]:
    """By a command's words."""
    return _places(installed_games())
