"""Finding every message, and keeping each language's catalogs in step with them.

A message that one game alone uses is in that game's catalog. All others are in the core's.
docs/gm/languages.md says how to correct a translation, and how to add a language.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from ledger import locales
from ledger.campaign.games import installed_games
from ledger.locales.catalogs import is_sound, read_catalog
from ledger.values.messages import Capitalised, Message, Term
from ledger.web.messages import flag_label
from scripts.declared_messages import declared_messages

ROOT = Path(__file__).parents[1]
# What Babel looks for, and which arguments are the templates.
KEYWORDS = {
    "say": None,
    "template": None,
    "plural": (2, 3),
    "counted": (2, 3),
    "plural_forms": (1, 2),
    "in_context": ((1, "c"), 2),
    "glossary_of": ((1, "c"), 2),
}
_IN_TEMPLATES = {"_": None, "ngettext": (1, 2), "in_context": ((1, "c"), 2)}
_JINJA = "jinja2.ext:babel_extract"
_HEADER = "# Warledger in {}. These translations are model-written: see docs/gm/languages.md."

# What gettext puts between a term's context and its word.
IN_CONTEXT = "\x04"

# A template, a term with its context, or a singular and its plural.
MessageId = str | tuple[str, ...]


def _in_files() -> Iterator[tuple[MessageId, Path]]:
    for path in sorted(
        each for top in ("ledger", "projections") for each in (ROOT / top).rglob("*")
    ):
        if path.suffix == ".py":
            found = extract_from_file("python", path, KEYWORDS)
        elif path.suffix in (".html", ".jinja"):
            found = extract_from_file(_JINJA, path, _IN_TEMPLATES, options={"silent": "false"})
        else:
            continue
        for _, message, _, context in found:
            if context:
                yield from ((context + IN_CONTEXT + it, path) for it in str(message).split(", "))
            else:
                yield message, path


def _ids_in(phrase: str) -> list[str]:
    match phrase:
        case Capitalised(parts=(text,)):
            return _ids_in(text)
        case Term(parts=(context, word)):
            return [context + IN_CONTEXT + word]
        case Message(parts=(template,)) if template:
            return [template]
    return []


def _everywhere() -> Iterator[tuple[MessageId, Path]]:
    """A flag that a message names is shown as its box's label. An outside game keeps its own."""
    declared = (each for each in declared_messages() if each[1].is_relative_to(ROOT / "ledger"))
    for message, path in (
        *_in_files(),
        *((id, path) for it, path in declared for id in _ids_in(it)),
    ):
        yield message, path
        for flag in re.findall(r"\{--([a-z-]+)", str(message)):
            yield from ((each, path) for each in _ids_in(flag_label(flag)))


def _folder_for(sources: set[Path]) -> Path:
    for folder in filter(None, (game.locales for game in installed_games())):
        if all(source.is_relative_to(folder.parent) for source in sources):
            return folder
    return locales.CORE


@cache
def extracted() -> dict[Path, dict[MessageId, set[Path]]]:
    """By the folder of their catalogs: each message, with the files that use it."""
    sources = defaultdict[MessageId, set[Path]](set)
    for message, path in _everywhere():
        sources[message].add(path)
    # A catalog knows a plural by its singular, and gives that for the singular alone too.
    for forms in [each for each in sources if isinstance(each, tuple)]:
        sources[forms] |= sources.pop(forms[0], set())
    folders = defaultdict[Path, dict[MessageId, set[Path]]](dict)
    for message, paths in sources.items():
        folders[_folder_for(paths)][message] = paths
    return folders


def parted(message: MessageId) -> tuple[str | None, MessageId]:
    context, _, text = message.rpartition(IN_CONTEXT) if isinstance(message, str) else ("", "", "")
    return (context, text) if context else (None, message)


def update(code: str) -> None:
    """Keep each translation that is still wanted, wherever its message has moved."""
    paths = {folder: folder / f"{code}.po" for folder in extracted()}
    old = [read_catalog(path) for path in paths.values() if path.exists()]
    known = {
        (message.context, message.id): message.string for catalog in old for message in catalog
    }
    for folder, messages in extracted().items():
        catalog = Catalog(code, header_comment=_HEADER.format(Locale.parse(code).english_name))
        if old:
            catalog.mime_headers = [("Plural-Forms", old[0].plural_forms)]
        for message, sources in messages.items():
            places = [(path.relative_to(ROOT).as_posix(), 0) for path in sorted(sources)[:3]]
            context, text = parted(message)
            catalog.add(text, known.get((context, text)), places, context=context).flags.clear()
        folder.mkdir(exist_ok=True)
        with paths[folder].open("wb") as file:
            file.write(_head_of(catalog).encode())
            write_po(file, catalog, width=0, omit_header=True, include_lineno=False)
        if wanted := sum(bool(each.id) and not is_sound(each) for each in catalog):
            print(f"{paths[folder].relative_to(ROOT)}: {wanted} to translate")


def _head_of(catalog: Catalog) -> str:
    """Babel's own has dates and a translator's name."""
    kept = ("Language", "Plural-Forms", "Content-Type")
    lines = (f'"{name}: {value}\\n"\n' for name, value in catalog.mime_headers if name in kept)
    return f'{catalog.header_comment}\nmsgid ""\nmsgstr ""\n{"".join(lines)}\n'


if __name__ == "__main__":
    for each in sys.argv[1:] or locales.codes()[1:]:
        update(each)
