"""Templates, and the frame that every page shares."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Generic, TypeVar

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader
from markupsafe import Markup

from ledger import locales
from ledger.campaign.games import installed_games
from ledger.questions.field_values import FieldColumns, label
from ledger.questions.past.history import paydays_as_one
from ledger.scheduler.timing import shown_time, with_weekday
from ledger.stories.charts import chart_svg
from ledger.values.fixed import divide_up, within
from ledger.values.hexes import hex_at
from ledger.values.languages import Language
from ledger.values.messages import capitalised, say
from ledger.values.model import validated
from ledger.values.recent import Recent
from ledger.values.terms import coded, field_term
from ledger.values.wording import percent
from ledger.web import layouts
from ledger.web.access import is_for_any_reader
from ledger.web.context import RequestContext
from ledger.web.declared_words import command_name, field_label, group_name, verb_of
from ledger.web.errata import are_unread
from ledger.web.fields import Choice, FormField, Rows, fields_of
from ledger.web.game_templates import game_parts, game_tabs, source_of
from ledger.web.languages import COOKIE, language_of
from ledger.web.messages import Html, as_written, command_html, help_html, sentence_html
from ledger.web.news import admitted
from ledger.web.numbers import as_number
from ledger.web.places import form_address
from ledger.web.things import FOLDERS, actions_on, address_of, regions_of

T = TypeVar("T")
PAGE_SIZE = 50
_CHARTS = Recent(128)


def _game(system: str) -> str:
    return installed_games().title_of(system)


def _rules_of(system: str | None) -> str:
    return say("by the {game} rules", _game(system)) if system else say("entered as a result")


def _heading(field: str) -> str:
    """A game's abbreviation stays as its rule book has it."""
    return field if field.isupper() else field_label(field)


def _chart(language: Language, *figures: Any, **look: Any) -> Markup:
    """Every reader's report has some charts in common."""
    key = language.code, repr((figures, look))
    return _CHARTS.get(key, lambda: chart_svg(language, *figures, **look))


def _languages() -> list[tuple[str, str]]:
    return [(code, locales.catalogs.own_name(code)) for code in locales.codes()]


@cache
def templates_in(language: Language) -> Environment:
    loader = ChoiceLoader([PackageLoader("ledger.web"), FunctionLoader(source_of)])
    templates = locales.templates.environment_in(language, loader, Html)
    templates.filters |= {"percent": percent, "rules_of": _rules_of}
    templates.filters |= {"capitalised": capitalised, "game": _game, "as_number": as_number}
    # A built-in field's name is translated. One that a person gave has its `own_label`.
    templates.filters |= {"label": _heading, "term": field_term, "own_label": label}
    templates.filters["coded"] = lambda value, field: coded(field, value)
    templates.filters |= {each.__name__: each for each in (command_name, verb_of, group_name)}
    templates.filters["keys_coded"] = lambda it, field: {coded(field, key): it[key] for key in it}
    templates.filters["code"] = Markup("<code>{}</code>").format
    templates.filters["as_written"] = as_written
    templates.filters |= {"time": shown_time, "with_weekday": with_weekday}
    for each in (sentence_html, command_html, help_html):
        templates.filters[each.__name__] = partial(each, language=language)
    templates.globals["admissions"] = partial(admitted, language=language)
    templates.globals["paydays_as_one"] = paydays_as_one
    templates.globals |= {"field_columns": FieldColumns, "languages": _languages}
    templates.globals |= {"chart": partial(_chart, language), "layouts": layouts, "hex_at": hex_at}
    templates.globals |= {"actions_on": actions_on, "form_address": form_address}
    templates.globals |= {"game_parts": game_parts, "game_tabs": game_tabs}
    templates.globals["ring"] = lambda: installed_games().ring
    templates.globals["sheets_page"] = lambda: installed_games().order_sheets.page
    templates.globals["new_key"] = lambda: secrets.token_urlsafe(12)
    return templates


def bare(request: Request, template: str, **values: Any) -> str:
    """What needs no campaign."""
    return templates_in(language_of(request)).get_template(f"{template}.html").render(values)


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: Sequence[T]
    number: int
    total: int
    # The parameter that turns it.
    name: str = "page_number"

    @classmethod
    def of(cls, rows: Sequence[T], number: int, name: str = "page_number") -> "Page[T]":
        number = within(1, number, cls(rows, 1, len(rows)).last)
        return cls(rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, len(rows), name)

    @property
    def last(self) -> int:
        return max(1, divide_up(self.total, PAGE_SIZE))


def _shared(context: RequestContext) -> dict[str, Any]:
    """What every template may use."""
    campaign, asked = context.campaign, context.visit.request.query_params
    day, factions = campaign.day_of(context.at), campaign.faction_names(context.at)

    def paged(rows: Sequence[T], name: str) -> Page[T]:
        """For a view with several lists, each of which turns its own pages."""
        number = asked.get(name, "")[:9]
        return Page.of(rows, int(number) if number.isdecimal() else 1, name)

    def fields(
        words: str, *only: str, units: Sequence[str] = (), **filled: object
    ) -> list[FormField]:
        """Some fields of a command, or all, for a form on another page than its own.

        With `units`, no other unit is offered.
        """
        rows: dict[str, Rows] = {name: [(str(value),)] for name, value in filled.items()}
        choices = [Choice(each, each) for each in units]
        return [
            replace(each, choices=choices) if units and each.parameter.refers_to == "unit" else each
            for each in fields_of(context, campaign.commands()[words], rows, only=only or None)
        ]

    def ask(words: str, **given: object) -> object:
        """A question's answer, at this point and for this reader. An empty field is not given."""
        fields = {name: value for name, value in given.items() if value not in (None, "")}
        question = validated(campaign.questions()[words], fields)
        return campaign.ask(question, context.at, context.viewer)

    def book_field_names() -> set[str]:
        world = campaign.world()
        return {name for noun in FOLDERS for name in world.fields_of(noun)}

    return {
        "ask": ask,
        "book_field_names": book_field_names,
        "paged": paged,
        "unpublished": campaign.unpublished,
        "address_of": partial(address_of, context),
        "regions_of": partial(regions_of, context),
        "fields_of": fields,
        "context": context,
        "link": context.link,
        "here": context.here,
        "path": context.visit.request.url.path,
        "is_gm": context.viewer.is_gm,
        "timeline": campaign.timeline,
        "factions": factions,
        "colours": campaign.colours(context.at),
        "day": day,
        "date": campaign.date_of(day),
        "head": context.head,
    }


def fragment(context: RequestContext, template: str, **values: Any) -> str:
    return (
        templates_in(context.language)
        .get_template(f"{template}.html")
        .render(_shared(context) | values)
    )


def page(context: RequestContext, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    campaign, visit, is_gm = context.campaign, context.visit, context.viewer.is_gm
    steps = campaign.next_steps() if is_gm and not context.at else (None, None)
    errata = visit.served.errata(campaign, visit.seat) if visit.seat else []
    frame = {
        "campaign_name": campaign.name,
        "timelines": campaign.timeline_names() if is_gm else [],
        "steps": [step and campaign.entry_sheet(step) for step in steps],
        "pulse": context.pulse,
        "has_switched": COOKIE in visit.request.cookies,
        "for_any_reader": is_for_any_reader(visit.request.url.path),
        "month": campaign.month_name(context.at),
        "errata": errata,
        "errata_unread": are_unread(visit, errata),
        "unread_letters": sum(letter.unread for letter in context.letters or ()),
        "milestones": visit.served.milestones(campaign, context.viewer),
        "news": visit.served.news.get(visit.request.query_params.get("done", ""))
        if is_gm
        else None,
    }
    return HTMLResponse(fragment(context, template, **frame | values), status)
