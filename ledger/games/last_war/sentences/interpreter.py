"""Putting a line's sentences into standard spelling. What is not understood is refused."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import dropwhile, product
from math import prod
from typing import NamedTuple
from unicodedata import normalize

from ledger.games.last_war.battle import plans
from ledger.games.last_war.orders.actions import MARCHES
from ledger.games.last_war.reading.pasted_text import UnknownName
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.sentences.cutting import TypedSentence, sentences_of, without_fillers
from ledger.games.last_war.sentences.frames import ClauseReading, either
from ledger.games.last_war.sentences.frames import Unclear as Unclear
from ledger.games.last_war.sentences.grammar import OrderClause, Ungrammatical, clauses_of
from ledger.games.last_war.sentences.headers import Header, header_in
from ledger.games.last_war.sentences.languages import LexedLine, Lexicons
from ledger.games.last_war.sentences.meanings import MEANINGS, of_the_book
from ledger.games.last_war.sentences.slips import NO_ORDER, not_understood
from ledger.games.last_war.sentences.tokens import Choice, Lexicon, Token
from ledger.games.last_war.sentences.verbs import book_verb_forms
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.vocabulary import pattern
from ledger.plugin.values import Refused
from ledger.plugin.words import filled, joined, say, template
from ledger.plugin.world import Thing

# The ways in which one sentence's shortened names may be tried.
MOST_READINGS = 200

# What an action costs, and a "first" that only counts the orders.
_ASIDE = r"[(\[][0-9](?:[.,][0-9])?(?: ?@actions)?[)\]]|^@firstly,"
# After these, a word that is "or" in one language can only be another's article.
_NO_ALTERNATIVE = {"STOP", "COLON", "AND", "THEN", "VERB", "TO", "IN", "WITH", "GREETING"}
_IN_A_HEADING = {"FORCE", "COLON", "OF", "FOR", "SHEET", "STOP"}
_NO_SUCH_ORDER = joined([say("This is none of the orders of the game."), NO_ORDER])
_DOUBTS = {
    "IF": template(
        'This depends on something ("{word}"), and an order cannot. '
        'Give it outright, use "react", or leave it to the GM.'
    ),
    "MAYBE": template(
        'This is in doubt ("{word}"), and an order cannot be. Give it outright, or take it out.'
    ),
    "NOT": template('This says what not to do ("{word}"). Write only what is to be done.'),
    "LATER": template(
        'This speaks of another time ("{word}"). Write out only what is to be done in this turn.'
    ),
    "OR": template('This leaves a choice ("{word}"). Write the one order that you mean.'),
    "QUESTION": template("This is a question. Give it as an order. {otherwise}"),
}


class Spelling(NamedTuple):
    text: str
    # Whether it is given to "everyone else", and so yields to any other order for its army.
    for_the_rest: bool


class _Reading(NamedTuple):
    spellings: list[Spelling]
    # Where each army then stands, and the one last spoken of.
    places: dict[int, int]
    army: Thing | None


@dataclass
class Meaning:
    spellings: list[Spelling] = field(default_factory=list)
    # The army whose name stands alone on the line, over its plan or its orders.
    heading: Thing | None = None
    headers: list[Header] = field(default_factory=list)
    # Its greetings and signatures.
    courtesies: list[str] = field(default_factory=list)
    # Whether a signature may come next.
    closes: bool = False


def _has_anothers_article(lexed: LexedLine, languages: Sequence[LexedLine]) -> bool:
    """In "O Host conquista Moor" Italian finds an "or", but nothing before it to choose from."""
    others = [each.lexicon for each in languages if each is not lexed]
    tokens = [choice[0] for choice in without_fillers(lexed.choices)]
    kinds = ["STOP", *(token.kind for token in tokens), "STOP"]
    ors = [at for at, token in enumerate(tokens) if token.kind == "OR"]
    return bool(ors) and all(
        kinds[at] in _NO_ALTERNATIVE
        and kinds[at + 2] != "VERB"
        and any(each.is_an_article(tokens[at].text) for each in others)
        for at in ors
    )


class Interpreter:
    """It knows the map and the faction's own names, and no others."""

    def __init__(self, sheet: SheetSoFar) -> None:
        self.sheet = sheet
        self._lexicons: dict[tuple[int, int], Lexicons] = {}
        self._last: tuple[str, Lexicons | None, list[LexedLine]] = ("", None, [])

    @property
    def lexicons(self) -> Lexicons:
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
            terms, verbs = partial(plans.terms, sheet.rules), book_verb_forms(sheet.book_actions)
            self._lexicons = {known: Lexicons(things, terms, verbs)}
        return self._lexicons[known]

    def _choices(self, line: str) -> list[Choice]:
        return without_fillers(self._words(line))

    def _words(self, line: str) -> list[Choice]:
        """In the language that makes most of it."""
        return self._lexed(line)[0].choices

    def _lexed(self, line: str) -> list[LexedLine]:
        """Several questions are asked of each line."""
        lexicons = self.lexicons
        if self._last[:2] != (line, lexicons):
            bare = pattern(_ASIDE).sub(lambda aside: " " * len(aside[0]), normalize("NFC", line))
            self._last = (line, lexicons, lexicons.lexed(bare))
        return self._last[2]

    def marchers(self, line: str) -> list[int]:
        """The armies that a line which could not be read may have meant to move."""
        tokens = [token for choice in self._choices(line) for token in choice]
        actions = {action for t in tokens if t.kind == "VERB" for action in t.value.actions}
        if actions and actions.isdisjoint((*MARCHES, "attack")):
            return []
        named = [token.value.id for token in tokens if token.kind == "ARMY"]
        return named or [army.id for army in self.sheet.armies if actions]

    def is_courtesy(self, line: str, *, signing: bool = False) -> bool:
        return not any(each.said for each in sentences_of(self._words(line), signing=signing))

    def knows(self, unknown: UnknownName) -> bool:
        """Whether a name that the standard spelling does not know is short for one that it does."""
        named = [each for each in self._choices(unknown.given) if each[0].kind != "FORCE"]
        return bool(named) and any(t.value is thing for t in named[0] for thing in unknown.among)

    def is_bare_condition(self, line: str) -> bool:
        """Whether it is like "(only if Karsk agrees)", with no order of its own to depend on it."""
        choices = self._choices(line)
        tokens = list(dropwhile(lambda t: t.kind == "WORD", (choice[0] for choice in choices)))
        kinds = [token.kind for token in tokens]
        if kinds[:1] != ["IF"] or len(choices) - len(tokens) > 2:
            return False
        return not ({"COMMA", "THEN"} & {*kinds[:-1]} or kinds.count("VERB") > 1)

    def leads_on(self, line: str) -> bool:
        """Whether it is like "If Karsk attacks:" or "Do not do these:"."""
        kinds = [choice[0].kind for choice in self._choices(line)]
        doubtful = {"IF", "MAYBE", "NOT"} & {*kinds}
        return bool(doubtful) and kinds[-1] in ("COLON", "COMMA", "THEN")

    def meaning(self, line: str, army: Thing | None = None, *, signing: bool = False) -> Meaning:
        """`army` is the one under whose heading it stands. If `signing`, it may be a name."""
        found: dict[tuple[object, ...], Meaning] = {}
        refusals, languages = list[Refused](), self._lexed(line)
        for lexed in languages:
            # A language that lacks a word of the line can neither read it nor put it in doubt.
            if lexed.strange_words > languages[0].strange_words:
                break
            try:
                meaning = self._meaning(line, lexed, army, signing)
                found.setdefault((id(meaning.heading), *meaning.spellings), meaning)
            except Unclear as refusal:
                if not _has_anothers_article(lexed, languages):
                    raise
                refusals.append(refusal)
            except Refused as refusal:
                refusals.append(refusal)
        if len(found) > 1:
            texts = ("; ".join(it.text for it in each.spellings) or line for each in found.values())
            raise either(texts, self.sheet.world)
        if not found:
            raise min(refusals, key=lambda each: isinstance(each, Unclear))
        return found.popitem()[1]

    def _meaning(self, line: str, lexed: LexedLine, army: Thing | None, signing: bool) -> Meaning:
        if heading := self._heading(without_fillers(lexed.choices)):
            return Meaning(heading=heading)
        line, meaning, ordering = normalize("NFC", line), Meaning(), []
        sentences = list(sentences_of(lexed.choices, signing=signing))
        for sentence in sentences:
            meaning.closes = sentence.closes
            if not sentence.said:
                meaning.courtesies.append(line[sentence.span])
            elif header := header_in(sentence):
                meaning.headers.append(header)
            else:
                ordering.append(sentence)
        for kind, doubt in _DOUBTS.items():
            for token, *others in (choice for each in ordering for choice in each.meant):
                if token.kind == kind and not others:
                    raise Unclear(filled(doubt, word=token.text, otherwise=NO_ORDER))
        places = dict(self.sheet.places)
        for sentence in ordering:
            spellings, places, army = self._only_reading(lexed.lexicon, sentence, places, army)
            meaning.spellings += spellings
        if not (ordering or meaning.headers):
            meaning.courtesies = [line]
        return meaning

    def _heading(self, choices: Sequence[Choice]) -> Thing | None:
        def is_idle(token: Token) -> bool:
            deploys = token.kind == "VERB" and token.value.actions == ("deploy",)
            return deploys or token.kind in _IN_A_HEADING

        named = [choice for choice in choices if not all(map(is_idle, choice))]
        armies = [t.value for t in named[0] if t.kind == "ARMY"] if len(named) == 1 else []
        if len(armies) > 1:
            raise either((army.name for army in armies), self.sheet.world)
        return armies[0] if armies else None

    def _only_reading(
        self, lexicon: Lexicon, sentence: TypedSentence, places: dict[int, int], army: Thing | None
    ) -> _Reading:
        if prod(map(len, sentence.meant)) > MOST_READINGS:
            raise Unclear(
                say("Too many of its names could mean several things."), say("Write them in full.")
            )
        readings, refusals = {}, []
        for tokens in product(*sentence.meant):
            try:
                reading = self._reading(lexicon, tokens, places, army)
                readings["; ".join(each.text for each in reading.spellings)] = reading
            except Refused as refusal:
                refusals.append(refusal)
        if len(readings) > 1:
            raise either(readings, self.sheet.world)
        unclear = [refusal for refusal in refusals if isinstance(refusal, Unclear)]
        if unclear or not readings:
            raise (unclear or refusals)[0]
        return readings.popitem()[1]

    def _reading(
        self, lexicon: Lexicon, tokens: Sequence[Token], places: dict[int, int], army: Thing | None
    ) -> _Reading:
        if not tokens or any(token.kind == "VERB" and not token.value.actions for token in tokens):
            raise Refused(_NO_SUCH_ORDER)
        try:
            clauses = clauses_of(tokens, headed=army is not None)
        except Ungrammatical as error:
            raise not_understood(lexicon, error.token, tokens) from error
        spellings: list[Spelling] = []
        for clause in clauses:
            found = dict(self._frames(clause, places, army))
            if len(found) > 1:
                raise either(map("; ".join, found), self.sheet.world)
            ((spelt, frame),) = found.items()
            spellings += (Spelling(text, frame.is_for_the_rest) for text in spelt)
            places, army = frame.places, frame.army
        return _Reading(spellings, places, army)

    def _frames(
        self, clause: OrderClause, places: dict[int, int], army: Thing | None
    ) -> Iterator[tuple[tuple[str, ...], ClauseReading]]:
        if clause.verb is None:
            raise Refused(say('This has no verb, such as "move" or "defend".'), NO_ORDER)
        if clause.verb.actions == ("attack",):
            raise Unclear(
                say('There is no order "attack".'),
                say(
                    'An army fights where it meets an enemy: "move" it there, or "assault" a city.'
                ),
            )
        refusals = []
        for action in clause.verb.actions:
            frame = ClauseReading(self.sheet, action, clause, places, army)
            try:
                yield tuple(MEANINGS.get(action, of_the_book)(frame)), frame
            except Unclear:
                raise
            except Refused as refusal:
                refusals.append((len(frame.left), refusal))
        if len(refusals) == len(clause.verb.actions):
            raise min(refusals, key=lambda each: each[0])[1]
