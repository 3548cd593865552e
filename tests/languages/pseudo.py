"""A language that has every message which Babel finds, and no Latin letter."""

import re
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from gettext import NullTranslations
from html.parser import HTMLParser
from string import ascii_letters
from unittest.mock import patch

from ledger.locales import catalogs
from scripts.messages import IN_CONTEXT, extracted

CODE = "it"
_CYRILLIC = str.maketrans(ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))


def disguised(template):
    return re.sub(r"\{\{|\{[^}]*}|[^{]+", lambda it: _disguised(it[0]), template)


def _disguised(piece):
    return piece if piece.startswith("{") else piece.translate(_CYRILLIC)


@cache
def _known():
    ids = (each for messages in extracted().values() for each in messages)
    return {each if isinstance(each, str) else each[0] for each in ids}


class _Catalog(NullTranslations):
    def gettext(self, message):
        return disguised(message) if message in _known() else message

    def pgettext(self, context, word):
        return disguised(word) if context + IN_CONTEXT + word in _known() else word

    def ngettext(self, one, many, count):
        form = one if count == 1 else many
        return disguised(form) if one in _known() else form


@cache
def _language():
    real = catalogs.language_of.__wrapped__(CODE, ())
    return replace(
        real,
        catalog=_Catalog(),
        listing=lambda items, last: ", ".join(items),
        timing=lambda *when: disguised(real.timing(*when)),
    )


@contextmanager
def pseudo_language():
    """For a while, it stands in for Italian."""
    language = _language()
    with patch.object(catalogs, "language_of", lambda code, folders: language):
        yield language


class _Reader(HTMLParser):
    """All that a person sees or hears of a page, apart from what is meant to be typed."""

    _UNREAD = ("script", "style", "code", "textarea")
    _READ_OUT = ("title", "aria-label", "placeholder", "alt", "label")

    def __init__(self):
        super().__init__()
        self.texts, self._passing = [], []

    def handle_starttag(self, tag, attrs):
        own = dict(attrs)
        is_foreign = own.get("translate") == "no" or own.get("lang", CODE) != CODE
        if tag != "input" and (tag in (*self._UNREAD, *self._passing) or is_foreign):
            self._passing.append(tag)
        if not (self._passing or is_foreign):
            self.texts += filter(None, map(own.get, self._READ_OUT))

    def handle_endtag(self, tag):
        if self._passing[-1:] == [tag]:
            self._passing.pop()

    def handle_data(self, data):
        if not self._passing:
            self.texts.append(data)


def words_in(text):
    return set(re.findall(r"[a-z]{2,}", text.lower()))


def english_in(texts, typed):
    """Each text that has a Latin word which nobody typed."""
    return {" ".join(text.split()) for text in texts if words_in(text) - typed}


def english_on(html, typed):
    assert f'lang="{CODE}"' in html or "<html" not in html
    (reader := _Reader()).feed(html)
    return english_in(reader.texts, typed)
