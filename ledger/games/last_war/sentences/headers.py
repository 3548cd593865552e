"""Whose sheet it is and for when, in a sentence such as "Here are Valdor's orders for 1203"."""

from collections.abc import Callable

from ledger.games.last_war.sentences.cutting import TypedSentence, sentences_of
from ledger.games.last_war.sentences.languages import Lexicons
from ledger.games.last_war.vocabulary import plain_words, small_words
from ledger.plugin.world import Faction, World

Header = tuple[Faction | None, int | None]

_KINDS = {"FACTION", "SELF", "NUMBER", "SHEET", "TURN", "COMMA", "COLON"}
_KINDS |= {"FOR", "OF", "FROM", "IN", "TO", "AND"}
# Not every idle word will do: "Keep my orders" is no header.
_IDLE_MARKS = {"(", ")", '"', "“", "”"}


def header_in(sentence: TypedSentence, *, first: bool = False) -> Header | None:
    """On the `first` line, a faction's name or a year is enough."""
    fillers = {plain_words(each[0].text) for each in sentence.said if each[0].kind == "FILLER"}
    fillers -= _IDLE_MARKS | small_words("articles") | small_words("inside_a_header")
    tokens = [choice[0] for choice in sentence.meant]
    factions = [token.value for token in tokens if token.kind in ("FACTION", "SELF")]
    years = [token.value for token in tokens if token.kind == "NUMBER"]
    kinds = {token.kind for token in tokens}
    doubtful = any(len(choice) > 1 and choice[0].shortened for choice in sentence.meant)
    if doubtful or kinds - _KINDS or fillers or len(factions) > 1 or len(years) > 1:
        return None
    titled = "SHEET" in kinds or ("TURN" in kinds and years)
    dated = factions and years and "TO" not in kinds
    if titled or dated or (first and len(tokens) == 1 and (factions or years)):
        return next(iter(factions), None), next(iter(years), None)
    return None


def header_reader(world: World) -> Callable[[str, bool], tuple[Faction | None, int | None, bool]]:
    """It says what a line gives of a header, and whether that is all that it holds."""
    lexicons = Lexicons({"FACTION": world.factions.present()})

    def read(line: str, first: bool) -> tuple[Faction | None, int | None, bool]:
        if not (any(map(str.isdigit, line)) or lexicons.has_a_name(line)):
            return None, None, False
        sentences = sentences_of(lexicons.likeliest(line).choices(line))
        found = [header_in(each, first=first) for each in sentences]
        headers = list(filter(None, found))
        faction = next((faction for faction, _ in headers if faction), None)
        turn = next((turn for _, turn in headers if turn is not None), None)
        return faction, turn, bool(faction or turn is not None) and all(found)

    return read
