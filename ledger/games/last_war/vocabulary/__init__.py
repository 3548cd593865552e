"""The words in which orders are written. Each language has one file here, read when needed."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

STANDARD = "en"


@lru_cache(maxsize=1024)
def plain_words(text: str) -> str:
    """For matching a word: no case and no accents, however they were typed."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    return re.sub(r"[\u0300-\u036f]|'(?=\s|$)", "", letters)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One language's file."""

    code: str
    data: Mapping[str, Any]

    @property
    def with_borrowed(self) -> tuple["Vocabulary", ...]:
        lender = self.data.get("borrows")
        return (vocabularies()[lender], self) if lender else (self,)

    def table(self, name: str) -> Mapping[str, list[str]]:
        """By what they stand for, some words, of which the first is the one that is written."""
        return _table(self, name)

    def small(self, name: str) -> list[str]:
        """Of one list in the table "small", with any that are borrowed, all in plain letters."""
        lists = (each.table("small").get(name, ()) for each in self.with_borrowed)
        return [plain_words(word) for words in lists for word in words]

    def forms_of(self, phrase: str) -> Iterator[str]:
        """Only its first word is conjugated, by the first rule that fits it."""
        head, *rest = phrase.split()
        for pattern, endings in self.data["conjugations"]:
            if stem := re.fullmatch(pattern, head):
                yield from (" ".join([stem[1] + it.strip("-"), *rest]) for it in endings.split())
                return


@cache
def _table(vocabulary: Vocabulary, name: str) -> dict[str, list[str]]:
    rows = vocabulary.data.get(name, {})
    return {key: " ".join(words.split()).split(", ") for key, words in rows.items()}


@cache
def vocabularies() -> dict[str, Vocabulary]:
    """By code, English first."""
    files = sorted(Path(__file__).parent.glob("*.toml"), key=lambda it: (it.stem != STANDARD, it))
    return {it.stem: Vocabulary(it.stem, tomllib.loads(it.read_text("utf-8"))) for it in files}


@cache
def meanings(table: str) -> dict[str, str]:
    """What each word of a table stands for, in whatever language. They must not disagree."""
    found: dict[str, str] = {}
    for vocabulary in vocabularies().values():
        for meaning, words in vocabulary.table(table).items():
            for word in map(plain_words, words):
                if found.setdefault(word, meaning) != meaning:
                    raise ValueError(f'{vocabulary.code}.toml: "{word}" means "{found[word]}"')
    return found


@cache
def small_words(name: str) -> frozenset[str]:
    """One list of the table "small" in every language, in plain letters."""
    return frozenset(word for each in vocabularies().values() for word in each.small(name))


def _spellings(words: list[str]) -> Iterator[str]:
    """Each letter with its accent or without, and the longest word first."""
    for word in sorted(words, key=len, reverse=True):
        yield "".join(re.escape(it) if it.isascii() else f"[{it}{plain_words(it)}]" for it in word)


def _alternatives(name: str) -> str:
    found: list[str] = []
    words: list[str] = []
    for each in vocabularies().values():
        given = each.data["patterns"].get(name, [])
        found += [given] if isinstance(given, str) else given
        words += each.table("small").get(name, [])
        words += [each.data[name]] if name.endswith("_mark") else []
        if name == "multiples":
            words += (word for row in each.table(name).values() for word in row)
    return "|".join(dict.fromkeys([*found, *_spellings(words)]))


@cache
def pattern(source: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    """In the source, @name stands for that pattern or list of small words, in every language."""
    return re.compile(re.sub(r"@(\w+)", lambda it: f"(?:{_alternatives(it[1])})", source), flags)
