"""Reading a PostgreSQL URL, which may name a schema and several hosts."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from ledger.values.errors import Refused
from ledger.values.messages import say

_LONGEST_IDENTIFIER = 63
_SECRET_OPTIONS = ("password", "sslpassword")
# libpq's own form, HOST:PORT,HOST:PORT, which SQLAlchemy takes only in the query.
_HOST_LIST = re.compile(r"[^/]+//(?:[^@]*@)?(?P<hosts>[^/?@]*,[^/?@]*)(?:[/?]|$)")
_HOST = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[^:\[\]]+))(?::(?P<port>[0-9]{1,5}))?")
_PLACEHOLDER = "several-hosts.invalid"


class Address(NamedTuple):
    # What SQLAlchemy connects to.
    url: URL
    schema: str
    # The URL without its password.
    label: str


def unreadable_url() -> Refused:
    return Refused(
        say("The URL cannot be read."),
        say(
            "Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE?schema=NAME, "
            "with %40 for an @ in the password."
        ),
    )


def _with_hosts(url: URL, host_list: str) -> URL:
    hosts, ports = [], []
    for each in host_list.split(","):
        if not (found := _HOST.fullmatch(each)):
            raise unreadable_url()
        hosts.append(unquote(found["ipv6"] or found["name"]))
        ports.append(found["port"] or "5432")
    query = {**url.query, "host": ",".join(hosts), "port": ",".join(ports)}
    return URL.create(url.drivername, url.username, url.password, None, None, url.database, query)


def read_url(text: str) -> Address:
    if several := _HOST_LIST.match(text):
        text = text[: several.start("hosts")] + _PLACEHOLDER + text[several.end("hosts") :]
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise unreadable_url() from None
    if "@" in f"{url.host}{url.database}" or (several and url.host != _PLACEHOLDER):
        raise unreadable_url()
    schema = url.normalized_query.get("schema", ["public"])[-1]
    if len(schema.encode()) > _LONGEST_IDENTIFIER or not schema.isprintable():
        raise Refused(
            say(
                "A schema's name is at most {longest_identifier} bytes of plain text.",
                _LONGEST_IDENTIFIER,
            )
        )
    public = url.set(drivername="postgresql").difference_update_query(_SECRET_OPTIONS)
    label = public.render_as_string(hide_password=True)
    if several:
        url, label = (
            _with_hosts(url, several["hosts"]),
            label.replace(_PLACEHOLDER, several["hosts"]),
        )
    url = url.set(drivername="postgresql+psycopg").difference_update_query(["schema"])
    return Address(url, schema, label)
