"""Words that say what the lines around them are: this turn's orders, another's, or none."""

import re

from ledger.games.last_war.vocabulary import pattern, plain_words

_ANOTHER_TURN = r"\b(?:@other_before (?:@a_turn|@orders)|(?:@a_turn|@orders) @other_after)\b"
_NOT_NOW = rf"{_ANOTHER_TURN}|\b(?:@not_now|@cancelled)\b"
# What else may stand in a heading.
_PLAIN = r"\b(?:@a_turn|@orders|@inside_a_heading)\b"
_NEAR_YEARS = 10
_RETRACTION = r"(?:@hesitation )*(?:@cancelled|@denial|@cancel\b.*)"
_AFTERTHOUGHT = re.compile(r"(?:[(\[]| [-\u2013\u2014] )([\w' ]{1,60})[)\].!]*$")


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain_words(text).replace("'s ", " ")))


def is_idle(text: str) -> bool:
    """A heading such as "Diplomacy:", or a word that there is nothing to order."""
    return bool(pattern("@idle_heading").fullmatch(_words(text)))


def heads_another_time(text: str, turn: int) -> bool:
    """As "Plans for next turn:" does, or the heading of another year."""
    words = _words(text.partition(":")[0])
    years = {str(year) for year in range(turn - _NEAR_YEARS, turn + _NEAR_YEARS) if year != turn}
    rest = pattern(_NOT_NOW).sub("", words)
    if text.endswith(":") and rest != words:
        return True
    others = set(pattern(_PLAIN).sub("", rest).split())
    return others <= years and bool(others or rest != words)


def heads_this_turn(text: str, turn: int) -> bool:
    words = _words(text)
    named = pattern(r"\b@this_turn\b").search(words) or str(turn) in words.split()
    return bool(named) and pattern(_PLAIN).sub("", words).strip() in ("", str(turn))


def is_cancelled(text: str) -> bool:
    return not text.endswith(":") and bool(pattern("@cancelled").fullmatch(_words(text)))


def retracts(text: str) -> bool:
    """Whether it takes back what stands above it, as "(cancelled)" and "Scratch that" do."""
    if text.startswith(("(", "[")) and own_retraction(text):
        return True
    return not text.endswith(":") and bool(pattern(_RETRACTION).fullmatch(_words(text)))


def retracts_all(text: str) -> bool:
    return bool(pattern(r"\b@everything\b").search(_words(text)))


def own_retraction(text: str) -> str | None:
    """A "(cancelled)" at the line's end, which a new name or a public post would swallow."""
    found = _AFTERTHOUGHT.search(text)
    if found and (
        pattern(_RETRACTION).fullmatch(_words(found[1]))
        or pattern(_ANOTHER_TURN).search(_words(found[1]))
    ):
        return found[1]
    return None
