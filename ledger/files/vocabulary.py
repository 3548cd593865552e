"""Headings and cell words in English, Portuguese, Italian and French."""

import re
import unicodedata
from functools import lru_cache

from ledger.rules.upkeep.settings import EXTRA_TYPES, MISSILE_TYPES
from ledger.values.names import folded
from ledger.values.settings import HouseRules
from projections.book_types import BOOK_TYPES

_LONGEST = 300
_BRACKETED_NOTE = re.compile(r"(?<=\S)\s*[(\[]([^()]*)[)\]]\s*$")
# "Men (thousands)" is not a column of men.
_SCALE = re.compile(r"000|\b(?:k|thousands?|mil|milhares|migliaia|milliers)\b", re.I)


@lru_cache(maxsize=4_096)
def word_key(text: str) -> str:
    """Reduce "Kit price ($)", "kit_price" and "--kit-price" to one key, without accents."""
    text = _BRACKETED_NOTE.sub(
        lambda note: note[0] if _SCALE.search(note[1]) else "", text[:_LONGEST]
    )
    letters = unicodedata.normalize("NFKD", text)
    return "".join(filter(str.isalnum, letters.casefold()))


def _spellings(words: dict[str, str]) -> dict[str, str]:
    """Map the key of each spelling to the word that it means."""
    return {
        word_key(spelling): word
        for word, others in words.items()
        for spelling in (word, *others.split(", "))
        if spelling
    }


_NAME = "nome, nom"
_UNIT = "unit, unit name, unidade, unita, unite"
_FACTION = "faccao, facao, fazione"

UNIT_HEADINGS = _spellings(
    {
        "name": f"{_NAME}, {_UNIT}",
        "faction": _FACTION,
        "men": "soldiers, homens, soldados, efetivo, uomini, soldati, "
        "hommes, soldats, effectif, effectifs",
        "wounded": "feridos, feriti, blesses",
        "skill": "habilidade, pericia, abilita, competence, habilete",
        "strength": "forca, forza, force",
        "weapon": "weapon modifier, arma, mod arma, mod ataque, arme",
        "defence": "defense, defence modifier, defense modifier, defesa, mod defesa, difesa, "
        "mod difesa, mod defense",
        "armour": "armor, resistance, armadura, resistencia, armatura, armure",
        "mount": "montaria, cavalcatura, monture",
        "kit_price": "equipment price, preco do equipamento, preco equipamento, preco, "
        "prezzo equipaggiamento, prezzo dell'equipaggiamento, prezzo, "
        "prix de l'equipement, prix equipement, prix",
        "type": "troop type, tipo",
        "morale": "moral",
        "condition": "condicao, condizione",
        "drill": "",
        "withheld": "",
        "payroll": "",
    }
)
_CHARACTER = "character, personagem, personaggio, personnage"
CHARACTER_HEADINGS = _spellings(
    {
        "name": f"{_NAME}, {_CHARACTER}",
        "faction": _FACTION,
        "skills": "pericias, habilidades, abilita, competences",
        "leadership": "lideranca, comando, commandement",
        "strategy": "estrategia, strategia, strategie",
        "weapon": "arma, arme",
        "running": "corrida, corsa, course",
        "riding": "cavalgada, cavalgar, equitacao, cavalcare, equitazione, equitation",
    }
)
CHARACTER_WORDS = set(_spellings({"character": _CHARACTER}))
BATTLE_HEADINGS = _spellings(
    {
        "battle": "batalha, battaglia, bataille",
        "date": "data",
        "unit": _UNIT,
        "losses": "loss, lost, casualties, baixas, perdas, perdite, pertes",
        "routed": "debandou, debandada, in rotta, rotta, en deroute, deroute",
        "winner": "vencedor, vincitore, vainqueur",
    }
)
_TROOP_TYPES = _spellings(
    {
        "militia": "milicia, milizia, milice",
        "light infantry": "infantaria leve, infantaria ligeira, "
        "fanteria leggera, infanterie legere, infantry light, light foot",
        "heavy infantry": "infantaria pesada, fanteria pesante, infanterie lourde, "
        "infantry heavy, heavy foot",
        "archers": "archer, bowmen, arqueiros, arqueiro, arcieri, arciere",
        "horse archers": "horse archer, mounted archers, archers mounted, arqueiros a cavalo, "
        "arcieri a cavallo, archers a cheval, archers montes",
        "cavalry": "horse, horsemen, cavalaria, cavalleria, cavalerie",
        "firearms": "armas de fogo, armi da fuoco, armes a feu",
        "ships": "ship, navios, navio, navi, nave, navires, navire",
    }
)
# Infantry of no stated weight is of the default type.
_PLAIN_INFANTRY = _spellings({"light infantry": "infantry, foot, infantaria, fanteria, infanterie"})
YES_OR_NO = _spellings(
    {
        "yes": "true, 1, x, y, sim, verdadeiro, si, vero, oui, vrai",
        "no": "false, 0, n, nao, falso, non, faux",
    }
)
TOTALS = set(_spellings({"total": "totals, sum, grand total, totais, soma, totale, totaux"}))
WEEKDAYS = set(
    _spellings(
        {
            "monday": "mon, segunda, segunda-feira, lunedi, lundi",
            "tuesday": "tue, terca, terca-feira, martedi, mardi",
            "wednesday": "wed, quarta, quarta-feira, mercoledi, mercredi",
            "thursday": "thu, quinta, quinta-feira, giovedi, jeudi",
            "friday": "fri, sexta, sexta-feira, venerdi, vendredi",
            "saturday": "sat, sabado, sabato, samedi",
            "sunday": "sun, domingo, domenica, dimanche",
        }
    )
)
MONTHS = _spellings(
    {
        "january": "janeiro, gennaio, janvier",
        "february": "fevereiro, febbraio, fevrier",
        "march": "marco, marzo, mars",
        "april": "abril, aprile, avril",
        "may": "maio, maggio, mai",
        "june": "junho, giugno, juin",
        "july": "julho, luglio, juillet",
        "august": "agosto, aout",
        "september": "setembro, settembre, septembre",
        "october": "outubro, ottobre, octobre",
        "november": "novembro, novembre",
        "december": "dezembro, dicembre, decembre",
    }
)


def troop_type_for(word: str, rules: HouseRules) -> str:
    """The troop type that a plain word means. Any other word is returned as it is."""
    if folded(word) in map(
        folded, (*EXTRA_TYPES(rules), *MISSILE_TYPES(rules), *BOOK_TYPES(rules))
    ):
        return word
    # The note in "Infantry (heavy)" counts, and an unknown one must not make it light.
    with_note = word_key(re.sub(r"[(\[]", " ", word))
    return (
        _PLAIN_INFANTRY.get(with_note)
        or _TROOP_TYPES.get(with_note)
        or _TROOP_TYPES.get(word_key(word), word)
    )
