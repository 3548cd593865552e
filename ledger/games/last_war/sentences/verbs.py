"""The verbs of orders in English and Italian, in each of their common forms."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ledger.games.last_war.orders.actions import VERBS, OrderKind


class Verb(NamedTuple):
    # What it can order. With none, it orders something that the rules do not have.
    actions: tuple[str, ...]


# For some actions: English verbs; Italian verbs; and nouns and irregular forms. Only the first word
# of a phrase is conjugated, and articles are left out.
_TABLE = {
    "move": "move, march, advance, go, head, proceed, sail, enter, travel, walk, ride, "
    "relocate, cross; muovere, spostare, marciare, avanzare, entrare, navigare, salpare, "
    "dirigere, raggiungere, trasferire, attraversare; movimento, spostamento, va, vanno, "
    "vado, andare, andiamo, andra, andranno",
    "move, send": "send; inviare, mandare; sent",
    "forced march": "force march; forzare marcia; forced march",
    "defend": "defend, hold, hold position, hold positions, hold ground, hold fast, "
    "stay where they are, stay where it is, stay in place, "
    "hold firm, stand fast, stand firm, stand ground, guard, protect, stay, stay put, "
    "remain, garrison, dig in; difendere, presidiare, proteggere, restare, mantenere posizione, "
    "restare fermo, restare ferma, restare fermi, restare ferme, restare in posizione; "
    "rimane fermo, rimane ferma, rimangono fermi, rimangono ferme, rimanere fermo, sta fermo, "
    "fermi, ferme, "
    "sta ferma, stanno fermi, stanno ferme, tengono posizione, mantengono posizione, "
    "rimane, rimanere, rimangono, tiene, tiene posizione, mantiene posizione, tenere posizione",
    "conquer": "conquer, occupy, annex; conquistare, occupare; conquest",
    "besiege": "besiege, siege, starve, starve out; assediare; under siege, sotto assedio",
    "assault": "assault, storm, attack city, attack walls; assaltare, espugnare, attaccare citta, "
    "attaccare mura; assalire, assale, assalgono",
    "assault, besiege": "conquer city; conquistare citta;",
    "assault, besiege, conquer": "take, capture, seize; prendere, catturare;",
    "attack": "attack, invade; attaccare, invadere;",
    "plunder": "plunder, pillage, loot; saccheggiare, depredare, razziare;",
    "plunder, slave raid": "raid;; razzia",
    "slave raid": "enslave, slave raid, raid for slaves, take slaves, capture slaves; "
    "schiavizzare, catturare schiavi; razzia di schiavi",
    "massacre": "massacre, slaughter; massacrare, sterminare;",
    "sack": "sack, plunder city, pillage city, loot city; saccheggiare citta; "
    "saccheggio della citta",
    "burn": "burn, burn down, raze, torch; bruciare, incendiare, radere al suolo;",
    "blockade": "blockade, block; bloccare; blocco navale",
    "piracy": "pirate, prey; pirateggiare;",
    "assign, mage": "assign, appoint, lead, command, take command; assegnare, nominare, "
    "affidare, guidare, comandare, prendere comando, assumere comando; in command, in charge, "
    "al comando, a capo, give command",
    "reorganise": "reorganise, reorganize, merge, join, combine; organizzare, riorganizzare, "
    "accorpare, unire, fondere;",
    "reorganise, detach": "split, split off, detach, divide; dividere, distaccare, staccare, "
    "separare;",
    "reorganise, move, send": "transfer;;",
    "lend": "lend, loan; prestare; lent",
    "return": "give back, hand back; restituire;",
    "return, move": "return;;",
    "react": "react, intercept; reagire, intercettare;",
    "deploy": "deploy, draw up; schierare; dispongo, dispone, disponiamo",
    "declare war": "declare war, go to war; dichiarare guerra, muovere guerra, entrare in guerra; "
    "war, guerra, declaration of war",
    "make peace": "make peace, offer peace, sue for peace; stipulare pace, firmare pace; "
    "peace, pace, peace treaty, trattato di pace",
    "ally": "ally; alleare;",
    "accept peace": "accept peace, accept offer of peace, accept peace offer; "
    "accettare pace, accettare offerta di pace;",
    "accept alliance": "accept alliance, accept offer of alliance; "
    "accettare alleanza, accettare offerta di alleanza;",
    "decline peace": "decline peace, refuse peace, reject peace, decline offer of peace; "
    "rifiutare pace, rifiutare offerta di pace;",
    "decline alliance": "decline alliance, refuse alliance, reject alliance, "
    "decline offer of alliance; rifiutare alleanza, rifiutare offerta di alleanza;",
    "break alliance": "break alliance, end alliance, leave alliance, dissolve alliance; "
    "rompere alleanza; sciogliere alleanza, sciolgo alleanza, sciogliamo alleanza",
    "grant passage": "grant passage, give passage, allow passage; concedere passaggio;",
    "revoke passage": "revoke passage, deny passage, withdraw passage; revocare passaggio, "
    "negare passaggio;",
    "feed prisoners": "feed prisoners; nutrire prigionieri, sfamare prigionieri; "
    "nutro prigionieri, nutre prigionieri",
    "raise, recruit": "raise, recruit, levy, muster, enlist, hire; arruolare, reclutare, "
    "assoldare, radunare; reclutamento, arruolamento",
    "recruit": "reinforce, add; rinforzare, aggiungere;",
    "repair": "repair, refit, re equip; riparare, riequipaggiare;",
    "disband": "disband, dismiss; congedare; sciolgo, scioglie, sciogliamo",
    "train": "train, drill; addestrare, allenare;",
    "build": "build, construct, erect, upgrade, enlarge; costruire, erigere, edificare, fondare, "
    "ampliare, potenziare; built, found city",
    "open route": "open route, open sea route, open trade route, establish route, "
    "establish sea route, establish trade route; creare rotta; "
    "apro rotta, apre rotta, apri rotta, apriamo rotta",
    "send": "pay, give, donate; pagare, donare, versare;",
    "": "fortify, spy, scout, retreat, withdraw, research, explore, ambush, assassinate, patrol, "
    "surrender, destroy, kill, bribe, fight; fortificare, spiare, esplorare, ritirare, ripiegare, "
    "assassinare, pattugliare, distruggere, uccidere, combattere;",
}
_ENDINGS = {
    "are": "o i a iamo ate ano ino ero era eremo eranno ando",
    "ere": "o i e iamo ete ono a ano ero era eremo eranno endo",
    "ire": "isco isci isce iamo ite iscono isca iscano iro ira iremo iranno endo",
}
_DOUBLING = ("dig", "split", "refit", "transfer", "patrol", "travel")


def _english(verb: str) -> Iterator[str]:
    stem = verb + verb[-1] if verb in _DOUBLING else verb.removesuffix("e")
    yield from (verb, f"{stem}ing")
    if verb.endswith("y") and verb[-2] not in "aeo":
        yield from (f"{verb[:-1]}ies", f"{verb[:-1]}ied")
    else:
        yield from (f"{verb}es" if verb.endswith(("ch", "sh", "s", "x", "o")) else f"{verb}s",)
        yield f"{stem}ed"


def _italian(verb: str) -> Iterator[str]:
    stem, conjugation = verb[:-3], verb[-3:]
    yield from (verb, *(verb[:-1] + pronoun for pronoun in ("si", "ci", "la", "lo")))
    for ending in _ENDINGS[conjugation].split():
        if conjugation != "are" or ending[0] not in "ei":
            yield stem + ending
        elif stem.endswith(("c", "g")):
            yield f"{stem}h{ending}"
        elif stem.endswith(("ci", "gi")) or ending[0] == "i":
            yield stem.removesuffix("i") + ending
        else:
            yield stem + ending


def _as_it_is(word: str) -> Iterator[str]:
    yield word


def verb_forms() -> dict[str, Verb]:
    """Those of the standard spelling too."""
    forms = {verb: Verb((action.name,)) for verb, action in VERBS.items()}
    for names, row in _TABLE.items():
        actions = tuple(filter(None, names.split(", ")))
        ways = (_english, _italian, _as_it_is)
        for conjugate, verbs in zip(ways, row.split(";"), strict=True):
            for phrase in filter(None, map(str.strip, verbs.split(","))):
                head, *rest = phrase.split()
                for form in conjugate(head):
                    forms[" ".join([form, *rest])] = Verb(actions)
    return forms


def book_verb_forms(actions: Mapping[str, OrderKind]) -> dict[str, Verb]:
    """Those of the house book's orders. It does not say which language a word is in."""
    forms: dict[str, Verb] = {}
    given: dict[str, Verb] = {}
    for key, action in actions.items():
        for phrase in action.verbs.lower().split(", "):
            head, *rest = phrase.split()
            italian = _italian(head) if head[-3:] in _ENDINGS and head[:-3] else ()
            for form in (*_english(head), *italian) if head[1:] else ():
                forms[" ".join([form, *rest])] = Verb((key,))
            given[phrase] = Verb((key,))
    return forms | given
