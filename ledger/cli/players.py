"""`players`."""

from dataclasses import replace
from typing import Annotated

import typer

from ledger.cli.documents import as_dict
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Plain, Writing
from ledger.cli.options import PublicUrl, argument, flag
from ledger.cli.receipts import said
from ledger.cli.screen import Screen
from ledger.values.addresses import origin_of

players = typer.Typer()

Whose = Annotated[str | None, argument("[FACTION]")]
Spectators = Annotated[bool, flag("--public", "The spectators' link.")]


@players.command(cls=Writing)
def invite(
    context: typer.Context,
    faction: Whose = None,
    public: Spectators = False,
    public_url: PublicUrl = None,
) -> Reply:
    """Make a faction's link, in place of any earlier one. It is shown only this once."""
    call, origin = Invocation.of(context), origin_of(public_url) if public_url else ""
    receipt = call.campaign.invite(faction, public=public, **call.how)
    whose, link = receipt.remarks["faction"] or "the spectators", receipt.remarks["link"]
    if link is None:
        return said(receipt, f"The link for {whose} is shown only when it is made.")
    receipt = replace(receipt, remarks=receipt.remarks | {"link": origin + link})
    reply = said(receipt, "")

    def show(screen: Screen) -> None:
        earlier = " The earlier one no longer works." * receipt.remarks["replaced"]
        where = "" if origin else " Put the address that `serve` prints before it, less its token."
        screen.line(f"Send this to {whose} alone. It cannot be shown again.{earlier}{where}")
        # Not through the screen, which would wrap it.
        print(origin + link)

    return replace(reply, show=show)


@players.command(cls=Writing)
def revoke(context: typer.Context, faction: Whose = None, public: Spectators = False) -> Reply:
    """End a link at once. What its player has sent stays."""
    call = Invocation.of(context)
    receipt = call.campaign.revoke(faction, public=public, **call.how)
    return said(receipt, f"The link for {faction or 'the spectators'} no longer works.")


@players.command(cls=Writing)
def publish(context: typer.Context) -> Reply:
    """Let the players see the campaign as it stands now."""
    call = Invocation.of(context)
    receipt = call.campaign.publish_to_players(**call.how)
    return said(receipt, f"Players now see {receipt.timeline} as of {receipt.date}.")


@players.command("list", cls=Plain)
def list_links(context: typer.Context) -> Reply:
    """List the links that work, and say what they show."""
    found = Invocation.of(context).campaign.players()

    def show(screen: Screen) -> None:
        if found.links:
            rows = [
                (
                    each.faction or "Spectators",
                    each.invited_at[:10],
                    "" if each.seated else "not published yet",
                )
                for each in found.links
            ]
            screen.table(["Link for", "Invited", ""], rows)
        else:
            screen.line("Nobody has a link. Make one with `players invite`.")
        if found.published:
            behind = " It has moved since: `players publish` shows them." * found.behind
            screen.line(f"Players see {found.timeline} as of {found.published}.{behind}")

    return Reply(as_dict(found), show)
