"""What must hold after every step. It is read from the events, and not from what claims it."""

from collections import Counter

from ledger import event_types as events
from ledger.games.last_war.state import LastWar
from ledger.plugin import Payment
from tests.auditing.balance import require_balance
from tests.table.pages import in_every_language

# The ids that say whose outcome it is, and the figures that say how it went.
_OUTCOMES = {
    events.BattleRecorded: ("winner", "victors"),
    events.CasualtiesTaken: ("unit", "losses"),
    events.ArmyMoved: ("army region", ""),
    events.RegionConquered: ("region faction", ""),
    events.WarDeclared: ("faction other", ""),
}
_HEAD_MOVES = ("/do/undo", "/do/redo", "/do/rewind")


def _logged(campaign, at, *types):
    engine = campaign._engine
    return list(engine.reader.of_types(engine.point(at), types))


def _outcomes(campaign, at, readers=None):
    """Each with its sentence. Things go by their keys, which outlast a mended name or a merge."""
    world = campaign.world(at)
    keys = {id: thing.key for register in world.registers() for id, thing in register.items()}
    found = {}
    for _, _, event in _logged(campaign, at, *_OUTCOMES):
        if readers is not None and world.names.get(getattr(event, "faction", 0)) not in (*readers, None):  # fmt: skip
            continue
        ids, figures = next(fields for kind, fields in _OUTCOMES.items() if isinstance(event, kind))
        whose = (keys.get(getattr(event, each), "").partition("~")[0] for each in ids.split())
        gist = (event.day, event.kind, *whose, *(getattr(event, each) for each in figures.split()))
        found.setdefault(gist, []).append(event.tell(world.names))
    return found


def _is_in(answer, sentence):
    return any(" ".join(each.split()) in answer for each in in_every_language(sentence))


class Promises:
    def __init__(self, table):
        self.table, self.campaign = table, table.campaign
        self._published = set()
        self._remember()

    def _remember(self):
        campaign, players = self.campaign, self.campaign.players()
        self._heads = {name: campaign.head(name) for name in campaign.timeline_names()}
        self._shown, self._year = players.entry, campaign.world(players.timeline).year
        self._published |= _outcomes(campaign, players.entry, self.table.seated()).keys()

    def check(self):
        self._what_was_published_stands()
        self._sheets_stand_or_their_players_know()
        self._money_is_conserved()
        require_balance(self.campaign)
        verdict = self.campaign.verify()
        assert verdict.ok, verdict.problems
        self._remember()

    def _what_was_published_stands(self):
        step, campaign = self.table.step, self.campaign
        if campaign.players().entry != self._shown:
            assert step.action.startswith(("/do/players/publish", "/do/schedule/run", "tick"))
        moves_a_head = step.action.startswith(_HEAD_MOVES)
        for timeline, head in self._heads.items():
            if campaign.head(timeline) == head:
                continue
            now = _outcomes(campaign, timeline)
            for gist, sentences in _outcomes(campaign, head).items():
                if not (gone := len(sentences) - len(now.get(gist, ()))) > 0:
                    continue
                if is_published := gist in self._published:
                    chosen = moves_a_head or step.button in ("keep_outcomes", "refight")
                    assert chosen, f"This was published, and changed unasked: {sentences[0]}"
                named = sum(_is_in(step.answer, each) for each in sentences)
                is_told = named >= gone or (moves_a_head and not is_published)
                assert is_told, f"The answer does not say that this changed: {sentences[0]}"

    def _sheets_stand_or_their_players_know(self):
        table, campaign = self.table, self.campaign
        timeline = campaign.players().timeline
        world, last_words = campaign.world(timeline), {}
        for _, entry, event in _logged(campaign, timeline, events.OrdersSubmitted, events.OrdersWithdrawn):  # fmt: skip
            is_in = isinstance(event, events.OrdersSubmitted)
            author = campaign._engine.log.entry(entry).author
            last_words[world.names[event.faction], event.turn] = is_in and author
        for faction in LastWar.of(world).sheets:
            name = world.names[faction]
            assert last_words.get((name, world.year)), f"{name}'s sheet has outlived its turn"
        for faction, turn in list(table.sent):
            if last_words.get((faction, turn)) == f"player of {faction}":
                continue
            if turn == self._year == world.year and world.factions.named(faction):
                assert table.step.action != "/do/undo", f"Undo took {faction}'s sheet"
            desk = faction in table.seated() and table.player(faction).get("/api/orders").json()
            if desk and desk.get("turn") == turn:
                assert desk["state"] != "sent", f"{faction} is told that a lost sheet is in"
                assert desk["sent"] is None, f"{faction} is told that a lost sheet stands"
            del table.sent[faction, turn]

    def _money_is_conserved(self):
        sums, between = Counter(), Counter()
        for _, _, payment in _logged(self.campaign, None, Payment):
            for line in payment.lines():
                sums[line.faction] += line.amount
                between[frozenset((line.faction, line.other))] += line.amount if line.other else 0
        treasuries = {id: each.treasury for id, each in self.campaign.world().factions.items()}
        assert treasuries == {faction: sums[faction] for faction in treasuries}
        assert min(treasuries.values(), default=0) >= 0
        assert not any(between.values()), "Coins left one faction, and did not reach the other"
