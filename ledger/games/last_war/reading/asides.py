"""Words that say what the lines around them are: this turn's orders, another's, or none."""

import re

from ledger.games.last_war.reading.pasted_text import plain_words

_TURN = r"(?:turn|year|round|week|time|turn[oi]|ann[oi]|volta|settimana)s?"
_ORDERS = r"(?:orders|actions|moves|plans?|ordini|azioni|mosse|pian[oi])"
_CANCELLED = (
    r"cancell?ed|withdrawn|revoked|scrapped|deleted|void|obsolete|superseded"
    r"|(?:annullat|cancellat|revocat|ritirat)[oaie]|cancelad[oa]s?"
)
_ANOTHER_TURN = re.compile(
    rf"\b(?:(?:next|last|previous|following|coming|past|prior|old|earlier) (?:{_TURN}|{_ORDERS})"
    rf"|(?:prossim|scors|ultim|vecch)[oaie] (?:{_TURN}|{_ORDERS})"
    rf"|(?:{_TURN}|{_ORDERS}) (?:prossim|scors|precedent|successiv|seguent|passat|futur)[oaie])\b"
)
_NOT_NOW = re.compile(
    rf"{_ANOTHER_TURN.pattern}"
    rf"|\b(?:later|future|futuro|long term|drafts?|bozza|ideas|idee|{_CANCELLED})\b"
)
# What else may stand in a heading.
_PLAIN = re.compile(
    rf"\b(?:{_TURN}|{_ORDERS}|the|my|our|for|from|of|in|were|are|these|here|this|reference"
    r"|il|i|l|la|le|gli|miei|nostri|per|di|del|dell|dello|della|nel|questo|quest)\b"
)
_THIS_TURN = re.compile(r"\b(?:this|questo|quest) (?:turn|year|round|turno|anno)\b")
_NEAR_YEARS = 10
_RETRACTION = re.compile(
    r"(?:(?:sorry|actually|wait|oops|edit|update|ps|please|no|scusa|anzi) )*"
    rf"(?:{_CANCELLED}|no|not|not (?:yet|now|this turn)|never ?mind|just kidding|come non detto"
    r"|(?:cancel|scratch|ignore|forget|disregard|strike|annulla|annullo|ignora|cancella)\b.*)"
)
_OF_ALL = re.compile(r"\b(?:all|everything|above|these|those|tutt[oie]|sopra)\b")
_AFTERTHOUGHT = re.compile(r"(?:[(\[]| [-\u2013\u2014] )([\w' ]{1,60})[)\].!]*$")
_IDLE = re.compile(
    r"orders|actions|ordini|azioni|pass|passo|(?:no orders|nessun ordine)(?: this turn)?"
    r"|(?:military|diplomatic|economic|domestic|other)(?: orders| actions)?|diplomacy|economy"
    r"|armies|fleets|movements?|construction|recruitment|diplomazia|economia|militare|eserciti"
)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain_words(text).replace("'s ", " ")))


def is_idle(text: str) -> bool:
    """A heading such as "Diplomacy:", or a word that there is nothing to order."""
    return bool(_IDLE.fullmatch(_words(text)))


def heads_another_time(text: str, turn: int) -> bool:
    """As "Plans for next turn:" does, or the heading of another year."""
    words = _words(text.partition(":")[0])
    years = {str(year) for year in range(turn - _NEAR_YEARS, turn + _NEAR_YEARS) if year != turn}
    rest = _NOT_NOW.sub("", words)
    if text.endswith(":") and rest != words:
        return True
    others = set(_PLAIN.sub("", rest).split())
    return others <= years and bool(others or rest != words)


def heads_this_turn(text: str, turn: int) -> bool:
    words = _words(text)
    named = _THIS_TURN.search(words) or str(turn) in words.split()
    return bool(named) and _PLAIN.sub("", words).strip() in ("", str(turn))


def is_cancelled(text: str) -> bool:
    return not text.endswith(":") and bool(re.fullmatch(_CANCELLED, _words(text)))


def retracts(text: str) -> bool:
    """Whether it takes back what stands above it, as "(cancelled)" and "Scratch that" do."""
    if text.startswith(("(", "[")) and own_retraction(text):
        return True
    return not text.endswith(":") and bool(_RETRACTION.fullmatch(_words(text)))


def retracts_all(text: str) -> bool:
    return bool(_OF_ALL.search(_words(text)))


def own_retraction(text: str) -> str | None:
    """A "(cancelled)" at the line's end, which a new name or a public post would swallow."""
    found = _AFTERTHOUGHT.search(text)
    if found and (
        _RETRACTION.fullmatch(_words(found[1])) or _ANOTHER_TURN.search(_words(found[1]))
    ):
        return found[1]
    return None
