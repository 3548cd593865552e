"""The words of an order other than its verb and its names, by their kind in the grammar."""

import re

ARTICLES = {
    "the", "an", "my", "our", "its", "their", "his", "her", "il", "lo", "la", "l", "i", "gli", "le",
    "un", "uno", "una", "mio", "mia", "miei", "mie", "nostro", "nostra", "nostri", "nostre", "suo",
    "sua",
}  # fmt: skip

_KINDS = {
    # These add nothing to an order.
    "FILLER": "these, ecco, questi, sono, "
    "we, us, it, them, there, here, s, ll, m, re, will, shall, must, should, is, are, "
    "am, be, want, wants, wish, would like, d like, going, please, now, also, too, again, just, "
    "immediately, at once, hereby, let, have, new, entire, whole, more, this turn, this year, "
    "order, ordered, make, makes, making, declare, declares, declared, lay, lays, laying, begin, "
    "begins, start, starts, launch, launches, keep, keeps, keep up, keeps up, continue, continues, "
    "maintain, maintains, propose, proposes, sign, signs, accept, accepts, form, "
    "forms, use, uses, adopt, adopts, put, place, set, conduct, passively, passive, io, noi, si, "
    "ci, mi, qui, li, ora, subito, anche, ancora, nuovo, nuova, nuovi, nuove, altri, tutta, "
    "intera, voglio, vogliamo, vorrei, deve, devono, dovra, ordino, per favore, questo turno, "
    "quest'anno, fare, faccio, fa, facciamo, dichiaro, dichiara, dichiariamo, dichiarare, "
    "effettuare, effettuo, effettua, stipulare, stipulo, stipula, stipuliamo, stringere, stringo, "
    "stringiamo, offro, offriamo, offrire, propongo, proponiamo, proporre, accetto, accettiamo, "
    "accettare, continuare, continuo, continua, continuiamo, mantenere, mantengo, mantiene, "
    "iniziare, inizio, inizia, usare, uso, usa, usiamo, adottare, adotto, adotta, porre, pongo, "
    "pone, mettere, metto, mette, passivamente, passivo, "
    'concedo, concediamo, concedere, marittima, commerciale, (, ), ", “, ”, «',
    # "Offer Ilmar peace" is as good as "peace to Ilmar".
    "TO": "to, towards, toward, onto, as far as, a, ad, al, allo, alla, all, ai, agli, alle, "
    "offer, offers, grant, grants, "
    "verso, fino a, fino ad, fino al, fino alla",
    "INTO": "into, dentro",
    "IN": "in, at, on, upon, inside, against, off, between, nel, nello, nella, nell, nei, nelle, "
    "su, sul, sulla, sull, sui, presso, contro, tra, fra",
    "VIA": "through, via, across, by way of, over, attraverso, passando per, passando da",
    "FOR": "for, per",
    "FROM": "from, out of, da, dal, dallo, dalla, dall, dai, dagli, dalle",
    "WITH": "with, using, by, under, con, col, coi, usando, tramite",
    "OF": "of, di, d, del, dello, della, dell, dei, degli, delle",
    "AND": "and, e, ed, &, +",
    "THEN": "then, next, afterwards, after that, finally, poi, quindi, infine, successivamente",
    "COLON": ":, =, -, \u2013, \u2014",
    "ARROW": ">, ->, -->, =>, →, »",
    "STOP": "., !, ;, …",
    "QUESTION": "?",
    "OR": "or, either, o, oppure, /",
    "NOT": "not, no, never, nor, neither, don't, dont, doesn't, doesnt, won't, wont, can't, "
    "cannot, shouldn't, mustn't, isn't, aren't, without, stop, cancel, avoid, refuse, instead of, "
    "rather than, except, nobody, non, mai, ne, niente, nessun, nessuna, nessuno, senza, "
    "annulla, annullare, annullo, evitare, evita, invece di, tranne",
    "IF": "if, unless, when, whenever, once, until, in case, provided, providing, as long as, "
    "as soon as, assuming, depending, otherwise, else, "
    "on condition, se, qualora, quando, finche, purche, appena, nel caso, in caso, a meno che, "
    "a patto, a condizione, altrimenti",
    "LATER": "later, next turn, next year, last turn, last year, prossimo turno, turno prossimo, "
    "prossimo anno, anno prossimo, scorso turno, turno scorso, anno scorso, piu tardi",
    "MAYBE": "maybe, perhaps, possibly, may, might, could, would, forse, magari, eventualmente",
    "NAMED": "as, named, called, come, chiamato, chiamata, chiamati, chiamate, di nome, "
    "col nome di, con il nome di, con nome",
    "FORCE": "army, troops, forces, fleet, navy, unit, regiment, esercito, armata, truppe, flotta, "
    "unita, reggimento",
    "ALL": "everyone, everybody, all armies, all forces, all troops, all units, all fleets, "
    "all regiments, all of armies, all of forces, all of troops, every army, every fleet, "
    "every regiment, each army, both armies, both fleets, tutti, tutte, tutti eserciti, "
    "tutte armate, tutte truppe, tutte flotte, tutti reggimenti, ogni esercito, ogni armata",
    "REST": "everyone else, everybody else, everything else, rest, others, all others, all rest, "
    "rest of armies, rest of forces, rest of troops, other armies, other forces, other fleets, "
    "other regiments, remaining armies, remaining forces, all other armies, all other forces, "
    "all other troops, all other units, all other fleets, all other regiments, "
    "all remaining armies, all remaining forces, every other army, gli altri, le altre, "
    "tutti altri, tutte altre, resto, tutto resto, altri eserciti, altre armate, altre truppe, "
    "altre flotte, altri reggimenti, tutti altri eserciti, tutte altre armate, tutte altre truppe",
    "CITY": "city, town, walls, citta, mura",
    "COUNTRY": "countryside, region, land, province, population, campagne, campagna, regione, "
    "territorio, popolazione",
    "FIELD": "field, open field, campo, campo aperto",
    "PORT": "port, harbour, harbor, porto",
    "GRANARY": "granary, granaio",
    "BARRACKS": "barracks, caserma, caserme",
    "TRADE": "route, sea route, trade route, rotta",
    "FORCED": "by forced march, by forced marches, with a forced march, a marce forzate, "
    "a marcia forzata, con marcia forzata, a tappe forzate",
    "PUBLIC": "public, publicly, openly, pubblica, pubblicamente, pubblico",
    "SURPRISE": "surprise, sorpresa",
    "MAGE": "mage, wizard, mago, maga",
    "LEADER": "commander, general, captain, leader, comandante, generale, capitano",
    "MEN": "men, soldiers, recruits, uomini, soldati, reclute",
    "COINS": "coins, gold, gold coins, monete, oro, monete d'oro, di monete, di monete d'oro",
    "FOOD": "food, cibo",
    "TURNS": "turns, years, turni, anni",
    "TURN": "turn, year, turno, anno",
    "EACH": "a turn, a year, per turn, per year, each turn, each year, a turno, all'anno, "
    "per turno, ogni turno, ogni anno",
    "TRIBUTE": "tribute, tributo",
    "CEDE": "cede, cedes, ceding, cedere, cedo, cediamo, cedendo, cessione",
    "PAYING": "paying, pagando",
    "RECEIVING": "receiving, receive, demanding, ricevendo, ricevo, riceviamo",
    "PAID": "paid by, pagato da",
    "SHEET": "orders, actions, moves for, sheet, ordini, azioni, scheda, faction, kingdom, realm, "
    "state, fazione, regno, stato",
    # A direction is never short for a name: "north" is not Northwatch.
    "WORD": "north, south, east, west, nord, sud, est, ovest, home, back, one, two",
}
KINDS = {
    **dict.fromkeys(ARTICLES, "FILLER"),
    **{word: kind for kind, words in _KINDS.items() for word in words.split(", ")},
    ",": "COMMA",
}

_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ITALIAN_ORDINALS = (
    "prim second terz quart quint sest settim ottav non decim undicesim dodicesim tredicesim "
    "quattordicesim quindicesim sedicesim diciassettesim diciottesim diciannovesim ventesim"
)
_SENSES = {
    **{word: f"{nth}°" for nth, word in enumerate(_ORDINALS.split(), 1)},
    **{
        stem + ending: f"{nth}°"
        for nth, stem in enumerate(_ITALIAN_ORDINALS.split(), 1)
        for ending in "oa"
    },
    **dict.fromkeys(("fleets", "navy", "flotta", "flotte"), "fleet"),
    **dict.fromkeys(("regiments", "reggimento", "reggimenti"), "regiment"),
    **dict.fromkeys(("armata", "esercito"), "army"),
}


def sense_of(word: str) -> str:
    """What "third", "3rd" and "terzo" have in common in a name, or "fleet" and "flotta"."""
    ordinal = re.fullmatch(r"([0-9]{1,4})(?:st|nd|rd|th|[oa^])", word)
    return f"{ordinal[1]}°" if ordinal else _SENSES.get(word, word)
