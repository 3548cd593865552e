"""Finding any action or thing."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ledger.values.messages import joined
from ledger.values.names import searchable
from ledger.web.context import Visiting, for_the_gm
from ledger.web.declared_words import command_name
from ledger.web.places import LONE_COMMANDS, every_place
from ledger.web.rendering import page
from ledger.web.things import FOLDERS

router = APIRouter(include_in_schema=False)

_MAKING = ("new", "create", "add", "raise", "form", "begin")
_SYNONYMS = {"new": _MAKING, "create": _MAKING}


@router.get("/search")
def search(visit: Visiting, q: str = "", noun: str = "") -> HTMLResponse:
    with visit.opened() as context:
        campaign = for_the_gm(context)
        wanted = [_SYNONYMS.get(word, (word,)) for word in searchable(q).split()]
        found = campaign.find(q, noun or None, context.at) if q or noun else []
        places = {
            words: place
            for words, place in every_place().items()
            for own in [joined([command_name(words), place.title])]
            for said in [searchable(f"{words} {context.language.word(own)}")]
            if not noun and all(any(word in said for word in alike) for alike in wanted)
        }
        groups: dict[str, list[str]] = {}
        for words in places:
            groups.setdefault(words.split()[0] if " " in words else LONE_COMMANDS, []).append(words)
        things = [thing for thing in found if thing.noun in FOLDERS]
        values: dict[str, Any] = {
            "q": q,
            "noun": noun,
            "folders": FOLDERS,
            "places": places,
            "groups": groups,
        }
        return page(context, "search", found=things, **values)
