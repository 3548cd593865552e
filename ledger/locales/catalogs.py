"""A language from its catalogs and from Babel, which is slow to load."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from ledger.values.languages import Language


def read_catalog(path: Path) -> Catalog:
    with path.open(encoding="utf-8-sig") as file:
        return read_po(file)


def _places(template: str) -> set[tuple[object, ...]]:
    return {(name, *rest) for _, name, *rest in Formatter().parse(template) if name is not None}


def is_sound(message: Message) -> bool:
    """Whether it is translated, with the places of its source. A singular may be like either."""
    sources, forms = ([it] if isinstance(it, str) else it for it in (message.id, message.string))
    try:
        first, *others = (_places(form) if form else None for form in forms or [""])
    except ValueError:
        return False
    wanted = list(map(_places, sources or ()))
    return first in wanted and all(each == wanted[-1] for each in others)


def _translations(path: Path) -> GNUTranslations:
    """What a slip has spoilt is left out, and so is said in English."""
    catalog, compiled = read_catalog(path), BytesIO()
    for message in [each for each in catalog if each.id and not is_sound(each)]:
        catalog.delete(message.id, message.context)
    write_mo(compiled, catalog)
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _listing(locale: Locale, items: Sequence[str], last: str) -> str:
    return format_list(items, "or" if last == "or" else "standard", locale)


def _timing(locale: Locale, stamp: str, with_weekday: bool) -> str:
    time = datetime.fromisoformat(stamp)
    day = format_date(time, "full" if with_weekday else "long", locale)
    hour = format_time(time, "medium" if time.second else "short", locale=locale)
    return f"{day}, {hour} {time.tzname()}"


@cache
def language_of(code: str, folders: tuple[Path, ...]) -> Language:
    """Where two catalogs have the same message, that of the earlier folder is used."""
    catalog, locale = NullTranslations(), Locale.parse(code)
    for path in filter(Path.is_file, (folder / f"{code}.po" for folder in folders)):
        catalog.add_fallback(_translations(path))
    marks = get_group_symbol(locale), get_decimal_symbol(locale)
    return Language(code, catalog, marks, partial(_listing, locale), partial(_timing, locale))


@cache
def own_name(code: str) -> str:
    """As its speakers write it."""
    return (Locale.parse(code).get_display_name() or code).capitalize()
