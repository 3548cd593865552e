"""Telling a line's orders from its chat, and putting them into standard spelling."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, groupby, pairwise, product
from math import prod
from unicodedata import normalize

from ledger.games.last_war import plans
from ledger.games.last_war.actions import ACTIONS, MARCHES
from ledger.games.last_war.sentences.frames import Frame, either
from ledger.games.last_war.sentences.frames import Unclear as Unclear
from ledger.games.last_war.sentences.grammar import Clause, Ungrammatical, clauses_of
from ledger.games.last_war.sentences.meanings import MEANINGS
from ledger.games.last_war.sentences.tokens import Choice, Lexicon, Token, misspelt_verb
from ledger.games.last_war.sheet_so_far import SheetSoFar
from ledger.games.last_war.state import LastWar
from ledger.values.errors import Refused
from projections.register import Thing
from projections.world import Faction, World

# The ways in which one sentence's shortened names may be tried.
MOST_READINGS = 200
_LONGEST_FIRST_NAME = 5

# What an action costs, and a "first" that only counts the orders.
_ASIDE = re.compile(
    r"[(\[][0-9](?:[.,][0-9])?(?: ?(?:actions?|azion[ei]))?[)\]]"
    r"|^(?:first(?:ly| of all)?|second(?:ly)?|third(?:ly)?|prima),",
    re.IGNORECASE,
)
_NAMES = ("ARMY", "UNIT", "REGION", "FACTION", "CHARACTER", "ROUTE")
_OF_THE_GAME = {*_NAMES, "NUMBER", "TROOPS", "FORCE", "CITY", "COUNTRY", "COINS", "MEN"}
_OF_WAR = {"TROOPS", "TACTIC", "GRANARY", "BARRACKS", "TRIBUTE", "CEDE", "FORCED", "FORCE"}
_IN_A_HEADER = {"FACTION", "SELF", "NUMBER", "SHEET", "TURN", "GREETING", "COMMA", "COLON"}
_IN_A_HEADER |= {"FOR", "OF", "FROM", "IN", "TO", "AND"}
_IN_A_HEADING = {"FORCE", "COLON", "OF", "FOR", "SHEET", "STOP"}
_NO_ORDER = "If it is no order, begin the line with #."
_NO_SUCH_ORDER = f"This is none of the orders of the game. {_NO_ORDER}"
_DOUBTS = {
    "IF": 'This depends on something ("{}"), and an order cannot. Give it outright, use "react", '
    "or leave it to the GM.",
    "MAYBE": 'This is in doubt ("{}"), and an order cannot be. Give it outright, or take it out.',
    "NOT": 'This says what not to do ("{}"). Write only what is to be done.',
    "OR": 'This leaves a choice ("{}"). Write the one order that you mean.',
    "QUESTION": f"This is a question. Give it as an order. {_NO_ORDER}",
}

Sentence = Sequence[Choice]


def _kinds(sentence: Sentence) -> set[str]:
    return {token.kind for choice in sentence for token in choice if not token.shortened}


def _sentences(choices: Sentence) -> list[Sentence]:
    """The full stop of a shortened name ends nothing, unless a capital follows."""
    kept = list(choices[:1])
    for at in range(1, len(choices)):
        after = choices[at + 1][0].text[0] if at + 1 < len(choices) else "A"
        if not (
            choices[at][0].text == "." and choices[at - 1][0].shortened and not after.isupper()
        ):
            kept.append(choices[at])
    runs = groupby(kept, lambda choice: choice[0].kind == "STOP")
    return [list(run) for is_stop, run in runs if not is_stop]


Header = tuple[Faction | None, int | None]


def _header(sentence: Sentence, first: bool = False) -> Header | None:
    """Whose sheet it is and for when, in a sentence such as "Orders for Valdor, 1203"."""
    tokens = [choice[0] for choice in sentence]
    factions = [token.value for token in tokens if token.kind in ("FACTION", "SELF")]
    years = [token.value for token in tokens if token.kind == "NUMBER"]
    kinds = {token.kind for token in tokens}
    doubtful = any(len(choice) > 1 and choice[0].shortened for choice in sentence)
    if doubtful or kinds - _IN_A_HEADER or len(factions) > 1 or len(years) > 1:
        return None
    titled = "SHEET" in kinds or ("TURN" in kinds and years)
    dated = factions and years and "TO" not in kinds
    if (factions or years) and (titled or dated or (first and len(tokens) == 1)):
        return next(iter(factions), None), next(iter(years), None)
    return None


def header_reader(world: World) -> Callable[[str, bool], tuple[Faction | None, int | None, bool]]:
    """It says what a line gives of a header, and whether that is all that it holds."""
    lexicon = Lexicon({"FACTION": world.factions.present()}, {})

    def read(line: str, first: bool) -> tuple[Faction | None, int | None, bool]:
        found = [_header(sentence, first) for sentence in _sentences(lexicon.choices(line))]
        headers = list(filter(None, found))
        faction = next((faction for faction, _ in headers if faction), None)
        turn = next((turn for _, turn in headers if turn is not None), None)
        return faction, turn, bool(found) and all(found)

    return read


@dataclass
class Meaning:
    spellings: list[str] = field(default_factory=list)
    # The army whose name stands alone on the line, over its plan or its orders.
    heading: Thing | None = None
    headers: list[Header] = field(default_factory=list)
    # The sentences that order nothing.
    chat: list[str] = field(default_factory=list)


class Interpreter:
    """It knows the map and the faction's own names, and no others."""

    def __init__(self, sheet: SheetSoFar) -> None:
        self.sheet = sheet
        self._lexicons: dict[tuple[int, int], Lexicon] = {}
        self._last: tuple[str, Lexicon | None, list[Choice]] = ("", None, [])

    @property
    def lexicon(self) -> Lexicon:
        """Earlier lines may have named new armies and units."""
        sheet, world = self.sheet, self.sheet.world
        if (known := (len(sheet.armies), len(sheet.all_units))) not in self._lexicons:
            things: dict[str, Iterable[Thing]] = {
                "ARMY": sheet.armies,
                "UNIT": sheet.all_units,
                "CHARACTER": sheet.characters,
                "REGION": world.regions.present(),
                "ROUTE": LastWar.of(world).routes.present(),
                "FACTION": (each for each in world.factions.present() if each is not sheet.faction),
                "SELF": [sheet.faction],
            }
            self._lexicons = {known: Lexicon(things, plans.terms(world.house_rules))}
        return self._lexicons[known]

    def _choices(self, line: str) -> list[Choice]:
        """Several questions are asked of each line."""
        lexicon = self.lexicon
        if self._last[:2] != (line, lexicon):
            bare = _ASIDE.sub(lambda aside: " " * len(aside[0]), normalize("NFC", line))
            self._last = (line, lexicon, lexicon.choices(bare))
        return self._last[2]

    def marchers(self, line: str) -> list[int]:
        """The armies that a line which could not be read may have meant to move."""
        tokens = [token for choice in self._choices(line) for token in choice]
        actions = {action for t in tokens if t.kind == "VERB" for action in t.value.actions}
        if actions and actions.isdisjoint((*MARCHES, "attack")):
            return []
        named = [token.value.id for token in tokens if token.kind == "ARMY"]
        return named or [army.id for army in self.sheet.armies if actions]

    def may_order(self, line: str) -> bool:
        return any(map(self._may_order, _sentences(self._choices(line))))

    def is_bare_condition(self, line: str) -> bool:
        """Whether it is like "(only if Karsk agrees)", with no order of its own to depend on it."""
        choices = self._choices(line)
        tokens = list(dropwhile(lambda t: t.kind == "WORD", (choice[0] for choice in choices)))
        kinds = [token.kind for token in tokens]
        if kinds[:1] != ["IF"] or len(choices) - len(tokens) > 2 or "GREETING" in kinds:
            return False
        hedged = line.startswith("(") or len(tokens) < len(choices) or line[0].islower()
        whole = {"COMMA", "THEN"} & {*kinds[:-1]} or kinds.count("VERB") > 1
        return not whole and (hedged or self._may_order(choices))

    def leads_on(self, line: str) -> bool:
        """Whether it is like "If Karsk attacks:" or "Do not do these:"."""
        kinds = [choice[0].kind for choice in self._choices(line)]
        doubtful = {"IF", "MAYBE", "NOT"} & {*kinds} and "GREETING" not in kinds
        return bool(doubtful) and kinds[-1] in ("COLON", "COMMA", "THEN")

    def meaning(self, line: str, army: Thing | None = None, *, listed: bool = False) -> Meaning:
        """`army` is the one under whose heading it stands. A `listed` line is meant as an order."""
        choices, line = self._choices(line), normalize("NFC", line)
        if heading := self._heading(choices):
            return Meaning(heading=heading)
        headers = [(sentence, _header(sentence)) for sentence in _sentences(choices)]
        meaning = Meaning(headers=[header for _, header in headers if header])
        sentences = [sentence for sentence, header in headers if not header]
        ordering = [sentence for sentence in sentences if self._may_order(sentence)]
        if listed and not ordering and "GREETING" not in _kinds(choices):
            ordering = sentences
        for kind, doubt in _DOUBTS.items() if ordering else ():
            for token, *others in choices:
                if token.kind == kind and not others:
                    raise Unclear(doubt.format(token.text))
        places = dict(self.sheet.places)
        for sentence in sentences:
            if sentence in ordering:
                spellings, places, army = self._only_reading(sentence, places, army)
                meaning.spellings += spellings
            elif ordering or meaning.headers:
                meaning.chat.append(line[sentence[0][0].start : sentence[-1][0].end])
        if not (ordering or meaning.headers):
            meaning.chat.append(line)
        return meaning

    @staticmethod
    def _heading(choices: Sentence) -> Thing | None:
        def is_idle(token: Token) -> bool:
            deploys = token.kind == "VERB" and token.value.actions == ("deploy",)
            return deploys or token.kind in _IN_A_HEADING

        named = [choice for choice in choices if not all(map(is_idle, choice))]
        armies = [t.value for t in named[0] if t.kind == "ARMY"] if len(named) == 1 else []
        if len(armies) > 1:
            raise either(army.name for army in armies)
        return armies[0] if armies else None

    def _may_order(self, sentence: Sentence) -> bool:
        """In doubt it may: a fault costs a moment, and an order passed over costs a year."""
        kinds, firsts = _kinds(sentence), [choice[0] for choice in sentence]
        verbs = [token.value for choice in sentence for token in choice if token.kind == "VERB"]
        strange = [token.text for token in firsts if token.kind == "WORD"]
        shortened = sum(token.shortened for token in firsts)
        if kinds & {"ARMY", "UNIT", "ROUTE", "TROOPS"} or any(not verb.everyday for verb in verbs):
            return True
        with_someone = any(a.kind == "VERB" and b.kind == "WITH" for a, b in pairwise(firsts))
        if verbs and (kinds & _OF_THE_GAME or shortened or with_someone or not strange):
            return "SHEET" not in kinds
        if "GREETING" in kinds:
            return False
        # A signature may hold a title, such as "Lord of Vale".
        befores = ["", *(token.kind for token in firsts)]
        aimed = (t.kind for t, before in zip(firsts, befores, strict=False) if before != "OF")
        if kinds & _OF_WAR or kinds & {"REGION", "FACTION"} & {*aimed}:
            return True
        # Too many short first names are a letter away from a verb.
        slips = (word for word in strange[:1] if shortened or len(word) > _LONGEST_FIRST_NAME)
        return any(map(misspelt_verb, slips)) or (shortened > 1 and "TO" in kinds)

    def _only_reading(
        self, sentence: Sentence, places: dict[int, int], army: Thing | None
    ) -> tuple[list[str], dict[int, int], Thing | None]:
        while sentence[0][0].kind == "GREETING" and len(sentence) > 1:
            sentence = sentence[1:]
        if prod(map(len, sentence)) > MOST_READINGS:
            raise Unclear("Too many of its names could mean several things. Write them in full.")
        readings, refusals = {}, []
        for tokens in product(*sentence):
            try:
                reading = self._reading(tokens, places, army)
                readings["; ".join(reading[0])] = reading
            except Refused as refusal:
                refusals.append(refusal)
        if len(readings) > 1:
            raise either(readings)
        unclear = [refusal for refusal in refusals if isinstance(refusal, Unclear)]
        if unclear or not readings:
            raise (unclear or refusals)[0]
        return readings.popitem()[1]

    def _reading(
        self, tokens: Sequence[Token], places: dict[int, int], army: Thing | None
    ) -> tuple[list[str], dict[int, int], Thing | None]:
        if any(token.kind == "VERB" and not token.value.actions for token in tokens):
            raise Refused(_NO_SUCH_ORDER)
        try:
            clauses = clauses_of(tokens)
        except Ungrammatical as error:
            raise self._not_understood(error.token, tokens) from error
        spellings: list[str] = []
        for clause in clauses:
            found = dict(self._frames(clause, places, army))
            if len(found) > 1:
                raise either("; ".join(each) for each in found)
            ((spelt, frame),) = found.items()
            spellings += spelt
            places, army = frame.places, frame.army
        return spellings, places, army

    def _frames(
        self, clause: Clause, places: dict[int, int], army: Thing | None
    ) -> Iterator[tuple[tuple[str, ...], Frame]]:
        if clause.verb is None:
            raise Refused(f'This has no verb, such as "move" or "defend". {_NO_ORDER}')
        if clause.verb.actions == ("attack",):
            raise Unclear(
                'There is no order "attack". An army fights where it meets an enemy: '
                '"move" it there, or "assault" a city.'
            )
        refusals = []
        for action in clause.verb.actions:
            frame = Frame(self.sheet, action, clause, places, army)
            try:
                yield tuple(MEANINGS[action](frame)), frame
            except Unclear:
                raise
            except Refused as refusal:
                refusals.append((len(frame.left), refusal))
        if len(refusals) == len(clause.verb.actions):
            raise min(refusals, key=lambda each: each[0])[1]

    def _not_understood(self, token: Token, among: Sequence[Token]) -> Refused:
        word = token.text[:60]
        near = token.kind == "WORD" and (self.lexicon.misspelt_name(word) or misspelt_verb(word))
        verbs = (name for each in among if each.kind == "VERB" for name in each.value.actions)
        action = next(filter(None, map(ACTIONS.get, verbs)), None)
        advice = f'Write it as "{action.name}{action.form}". {_NO_ORDER}' if action else _NO_ORDER
        return Refused(
            f'"{word}" was not understood. ' + (f'Did you mean "{near}"?' if near else advice)
        )
