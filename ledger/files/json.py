"""Reading a JSON document within limits. Every other program's JSON comes in through here."""

import json
from pathlib import Path
from typing import Any

from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say


def parse_json(text: str, path: Path) -> Any:
    """Raises ValueError for text that is not JSON. A string may hold half a character."""
    # Parsed, two brackets take up to a hundred times their size, so they are counted first.
    for marks, what, limit in (
        ("[{", "lists and objects", limits.JSON_BRACKETS),
        (",", "commas", limits.JSON_COMMAS),
    ):
        if sum(map(text.count, marks)) > limit:
            raise Refused(
                say("{path} has more than the limit of {limit:,} {what}.", path, limit, what)
            )
    try:
        return json.loads(text)
    except RecursionError as error:
        raise ValueError(say("it nests too deeply")) from error
