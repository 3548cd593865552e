"""What is written can be read: one text that cannot would keep the whole campaign from opening."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from ledger.engine.long_folds import bare_run
from ledger.values.errors import Damaged, Refused
from ledger.values.messages import say
from ledger.values.stored import Catalogue

_WORTH_BARING = 100


def require_readable(catalogue: Catalogue[Any], rows: Iterable[Sequence[Any]]) -> None:
    """Each row ends with a kind, a version and a text."""
    try:
        for (kind, version), alike in groupby(rows, itemgetter(-3, -2)):
            texts, model = [row[-1] for row in alike], catalogue.get(kind)
            if not (model and len(texts) >= _WORTH_BARING and bare_run(model, version, texts)):
                catalogue.run(kind, version, texts)
    except Damaged as error:
        raise Refused(
            say("This cannot be written, since afterwards {damage}.", error.damage)
        ) from error
