"""Invariant 20: a reader's answers depend on nothing that the reader may not know."""

import re
from contextlib import ExitStack, suppress
from difflib import unified_diff
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger import Campaign
from ledger.commands import (
    AddCharacter,
    ApplyRule,
    Credit,
    Debit,
    ImportBook,
    RaiseUnit,
    SetRule,
    SetUnit,
)
from ledger.errors import Refused
from tests.house.books import rule
from tests.table.table import served

_ADDRESSES = (
    *("/", "/map", "/battles", "/report", "/report?format=html", "/errata", "/orders", "/rules"),
    *("/letters", "/api/letters"),
    *("/api/status", "/api/milestones", "/api/orders", "/api/pulse"),
)


def _give(campaign, *commands):
    for command in commands:
        with suppress(Refused):
            campaign.execute(command)


def _keep_secrets(campaign, faction, rich):
    """As many entries and ids in either twin, since a reader may know how many there are."""
    treasury, book = campaign.faction(faction).treasury, campaign.house_book()
    _give(
        campaign,
        Credit(faction=faction, amount=1),
        Credit(faction=faction, amount=10**12)
        if rich
        else Debit(faction=faction, amount=treasury + 1),
        AddCharacter(name="Mole" if rich else "Vole", faction=faction),
        RaiseUnit(name=f"Hidden {rich}", faction=faction, men=90 + rich, skill=9, free=True),
    )
    if book:
        # The field is that of moves_house.py, which only the GM sees.
        _give(
            campaign,
            ApplyRule(effect=[f"unrest += {1 + rich}"], for_="faction"),
            ImportBook(book=book.book + rule(f"men -= {10 + 80 * rich}%", name=f"Hidden {rich}")),
        )


def _go_on_in_private(campaign):
    world = campaign.world()
    for faction in world.factions.present():
        _give(campaign, Credit(faction=faction.id, amount=77_777))
    for unit in list(world.active_units())[::9]:
        _give(campaign, SetUnit(unit=unit.id, men=unit.men + 7))
    _give(campaign, SetRule(name="wage", value="777"))
    campaign.fork("only in the twin")
    campaign.switch("only in the twin")


def _require_alike(table, readers, one, other):
    for faction in readers:
        token = table.tokens[faction]
        things = re.findall(r'href="(/\w+/\d+[^"#]*)', one(token).get("/").text) or ["/"]
        for address in (table.chance.choice(_ADDRESSES), unescape(table.chance.choice(things))):
            said = [client(token).get(address).text.splitlines() for client in (one, other)]
            difference = "\n".join(line[:400] for line in list(unified_diff(*said, n=0))[:12])
            assert not difference, f"{address} differs in the twin, for {faction}:\n{difference}"


def require_alike_in_twins(table, portal, client_of):
    timeline, seated = table.campaign.players().timeline, table.seated()
    with TemporaryDirectory() as folder, ExitStack() as stack:

        def twin(use, change):
            table.campaign.backup(path := Path(folder, use))
            with Campaign.open(path, timeline=timeline) as campaign:
                change(campaign)
            return stack.enter_context(served(path, portal, use))

        with table.campaign.on(timeline):
            secretive = table.chance.choice(list(table.campaign.faction_names().values()))

        def with_secrets(rich):
            def change(campaign):
                _keep_secrets(campaign, secretive, rich)
                campaign.publish_to_players()
                if rich:
                    _go_on_in_private(campaign)

            return twin(f"rich {rich}", change)

        others = [each for each in seated if each != secretive]
        _require_alike(table, others, with_secrets(True), with_secrets(False))
        if secretive in seated:
            _require_alike(table, [secretive], client_of, twin("private", _go_on_in_private))
