"""Completion in a shell: of commands and flags by Typer, and of the campaign's names here."""

import io
import os
import re
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from typing import Any

import typer
from typer.completion import shell_complete

from ledger.campaign import Campaign
from ledger.cli.invocation import DEFAULT_CAMPAIGN
from ledger.values.errors import LedgerError

VARIABLE = "_WARLEDGER_COMPLETE"
# The choices themselves, or the kind of thing whose names they are, as in "unit" or "[UNIT]...".
Offers = list[str] | str | None


def completing(offers: list[str] | str) -> Callable[[typer.Context], list[str]]:
    def candidates(context: typer.Context) -> list[str]:
        if not isinstance(offers, str):
            return offers
        given = context.find_root().params
        place = given.get("campaign") or os.environ.get("WARLEDGER_CAMPAIGN") or DEFAULT_CAMPAIGN
        # An error has nowhere to go in the middle of a line that is being typed.
        with (
            suppress(LedgerError),
            Campaign.open(place, timeline=given.get("timeline")) as campaign,
        ):
            names = campaign.names()
            kinds = offers.strip("[].").lower().split(" or ")
            return [name for kind in kinds for name in names.get(kind, ())]
        return []

    return candidates


def _for_bash(candidate: str) -> str:
    """Bash inserts a candidate as it is, where a name could split into words or run as code."""
    words = os.environ["COMP_WORDS"].split("\n")
    opening = "".join(words[int(os.environ["COMP_CWORD"]) :][:1])[:1]
    if opening == "'":
        return candidate.replace("'", r"'\''")
    return re.sub(r'["$`\\]' if opening == '"' else r"[^\w./,:=@+-]", r"\\\g<0>", candidate)


def complete(root: Any, instruction: str) -> int:
    """Answer a shell that asks what could come next."""
    with redirect_stdout(io.StringIO()) as answer:
        code = shell_complete(root, {}, "warledger", VARIABLE, instruction)
    for line in answer.getvalue().splitlines():
        print(_for_bash(line) if instruction == "complete_bash" else line)
    return code
