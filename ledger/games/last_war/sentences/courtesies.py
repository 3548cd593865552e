"""Greetings, thanks and signatures: all that a sheet may hold besides its orders.

They are a closed list, as a fault costs a moment and an order passed over costs a year.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_LONGEST = 14


class Courtesy(NamedTuple):
    # Whether a name may come next: that of its reader, or that of its writer.
    takes_a_name: bool
    # Whether a letter may end with it, so that the next line may be a signature.
    closes: bool


_READER = (
    r"(?:(?: ,)? (?:again|there|all|everyone|everybody|folks|guys|friends?|to (?:you )?all|a tutti"
    r"|ragazzi|a todos|(?:mr |dear )?(?:gm|dm|game ?master|master)))"
)
_HELLO = (
    r"hi|hiya|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|salve|buongiorno"
    r"|buonasera|car[oa]|ola|oi|bo[ma] (?:dia|tarde|noite)"
)
_GOODBYE = (
    r"(?:many )?(?:thanks|thank you|thx|ty)(?: a lot| so much| very much| again| in advance"
    r"| as always)?(?: for (?:running(?: this| the game)?|(?:the|a) (?:great )?game"
    r"|your (?:patience|work|time)"
    r"|waiting|everything|reading))?"
    r"|cheers|(?:(?:with )?(?:best|kind|warm) )?regards|(?:all the )?best(?: wishes)?"
    r"|(?:yours )?(?:sincerely|faithfully)|yours(?: truly)?|signed|(?:good ?)?bye|take care"
    r"|good (?:luck|night|game)(?: to)?|have fun"
    r"|have a (?:good|great|nice) (?:one|day|week|weekend)"
    r"|(?:see you|talk)(?: soon| later| next (?:week|time|turn))?"
    r"|that (?:s|is) (?:all|it)(?: from me| for (?:now|this turn))?"
    r"|long live|glory to|ciao|grazie(?: mille| ancora| di tutto| in anticipo)?"
    r"|(?:cordiali |distinti )?saluti|un saluto|a presto|alla prossima|firmato|e tutto"
    r"|buona? (?:gioco|fortuna|giornata|serata|notte|lavoro|weekend)|(?:lunga vita|gloria) a|viva"
    r"|(?:muito )?obrigad[oa]|abracos?|cumprimentos|ate (?:logo|breve)"
)
_SMALL_TALK = (
    r"(?:(?:i m |i am |so )?sorry|(?:my )?apologies)(?: (?:for|about) (?:the |my )?"
    r"(?:delay|wait|lateness|(?:late|slow) (?:reply|orders|sheet)|being late)"
    r"|(?: that| ,)? (?:this is|these are|they re|it s|it is|i m|i am|to be) (?:so |a bit )?late)?"
    r"|(?:i )?hope (?:that )?(?:(?:you re|you are|all is|all s|everyone is) (?:all |doing )?well"
    r"|you (?:all )?had a (?:good|great|nice) (?:week|weekend|holiday))|how are you"
    r"|(?:let me know |tell me )?if anything is unclear"
    r"(?:(?: ,)? (?:just |please )?(?:ask|let me know))?"
    r"|(?:mi )?scus(?:a|ate|o|ami|atemi)(?: (?:per )?(?:il|del) ritardo)?|come va"
    r"|desculp[ae](?: (?:pelo|o) atraso)?"
    r"|(?:sent from (?:my )?|get |inviato d(?:a|al mio) |enviado do meu )(?:iphone|ipad|phone"
    r"|mobile|android|galaxy|smartphone|telefono|outlook(?: (?:for|per) (?:ios|android))?)"
    r"|gm|master"
)
_KINDS = {
    re.compile(rf"(?:{pattern})(?= |$)"): courtesy
    for pattern, courtesy in {
        rf"(?:{_HELLO}){_READER}+": Courtesy(takes_a_name=False, closes=False),
        _HELLO: Courtesy(takes_a_name=True, closes=False),
        rf"(?:{_GOODBYE}){_READER}*": Courtesy(takes_a_name=True, closes=True),
        _SMALL_TALK: Courtesy(takes_a_name=False, closes=False),
    }.items()
}

TITLES = {
    "king", "queen", "emperor", "empress", "prince", "princess", "duke", "duchess", "count",
    "countess", "baron", "baroness", "lord", "lady", "sir", "khan", "sultan", "chancellor",
    "regent", "majesty", "regina", "imperatore", "imperatrice", "principe", "principessa", "duca",
    "duchessa", "conte", "contessa", "barone", "signore", "doge", "rei", "rainha", "re",
}  # fmt: skip


def courtesy_at(words: Sequence[str]) -> tuple[int, Courtesy] | None:
    """The longest that these words begin with, and how many of them it takes."""
    text = " ".join(words[:_LONGEST])
    found = [(match[0], kind) for pattern, kind in _KINDS.items() if (match := pattern.match(text))]
    if not found:
        return None
    longest, kind = max(found, key=lambda each: len(each[0]))
    return len(longest.split()), kind
