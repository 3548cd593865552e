"""The house book's troop types, as a setting that only a book can set and that nothing lists.

Whatever is handed the house rules, such as a game's profile or a rehearsal, so has them too.
"""

import json
from collections.abc import Iterable

from ledger.events.house import BookType
from ledger.values.names import folded
from ledger.values.settings import HouseRules, Setting


def _by_name(text: str) -> dict[str, BookType]:
    return {folded(each["name"]): BookType.model_validate(each) for each in json.loads(text)}


BOOK_TYPES = Setting("book-types", "[]", _by_name, "The troop types of the house book")


def with_types(rules: HouseRules, types: Iterable[BookType]) -> dict[str, str]:
    others = {name: text for name, text in rules.items() if name != BOOK_TYPES.name}
    rows = [each.model_dump() for each in types]
    return others | {BOOK_TYPES.name: json.dumps(rows)} if rows else others
