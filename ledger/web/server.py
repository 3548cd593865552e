"""Listening, until told to stop."""

import gc
import re
import secrets
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from ledger.campaign.games import load_everything
from ledger.values.addresses import door_for, origin_of
from ledger.values.errors import Refused, Unavailable
from ledger.values.limits import SHORTEST_GM_TOKEN
from ledger.values.messages import say
from ledger.web.app import war_room
from ledger.web.folder import Folder
from ledger.web.guard import Guard

USUAL_PORT = 8765
EVERYWHERE = ("0.0.0.0", "::")


def _listening(host: str, port: int | None) -> socket.socket:
    """With no port asked for, any free one will do if the usual one is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or say("that is no address")
        raise Unavailable(
            say("Nothing can listen at {host}: {cause}.", host, cause), say("Try another {--port}.")
        ) from error


def _keep_pauses_short() -> None:
    # A quick page makes many queries, and after each waits this long for a slow one to yield.
    sys.setswitchinterval(0.0003)
    # A command looks for garbage seldom and at length, which here would stop every page at once.
    gc.freeze()
    gc.set_threshold(3_000, 1, 2_000)


def serve(
    folder: Folder,
    host: str,
    port: int | None,
    announce: Callable[[str], object],
    lasting_token: str | None = None,
    public_url: str | None = None,
) -> None:
    """Until Ctrl-C or a signal. The address is announced once requests to it will be answered."""
    origin = origin_of(public_url) if public_url else None
    if lasting_token and not re.fullmatch(
        rf"[\w.~-]{{{SHORTEST_GM_TOKEN},}}", lasting_token, re.ASCII
    ):
        raise Refused(
            say(
                "WARLEDGER_GM_TOKEN needs at least {shortest_gm_token} letters, digits or dashes.",
                SHORTEST_GM_TOKEN,
            )
        )
    load_everything()
    with _listening(host, port) as listener:
        # asyncio sets this only on its own sockets. Without it a small answer waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        name = socket.gethostname() if host in EVERYWHERE else host
        token = lasting_token or secrets.token_urlsafe(24)
        guard = Guard(token, name, listener.getsockname()[1], origin)
        # An access log would hold the token.
        config = uvicorn.Config(war_room(folder, guard), log_level="warning", access_log=False)
        server = uvicorn.Server(config)
        folder.stopping = lambda: server.should_exit
        # uvicorn raises a signal again once it has stopped, and that would be a failing exit.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
        root = origin or f"http://{f'[{name}]' if ':' in name else name}:{guard.port}"
        # What a service prints is logged.
        announce(f"{root}/" if lasting_token else root + door_for(token))
        _keep_pauses_short()
        server.run([listener])
