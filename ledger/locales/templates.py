"""Templates that speak one language.

`_("{unit} rests.", unit=name)` and `ngettext(one, many, count)` take the same templates as `say`
and `plural`. A catalog holds no markup: a link is given as a value. Any message that a template
prints is worded.
"""

from collections.abc import Callable
from functools import lru_cache

from jinja2 import BaseLoader, Environment, StrictUndefined, pass_eval_context
from markupsafe import Markup, escape

from ledger.values.languages import Language
from ledger.values.messages import Numeral, Phrase, filled, in_context, places, plural
from ledger.values.wording import figure


class InMarkup(Language):
    def literal(self, text: str) -> str:
        return str(escape(text))


def _gettext(markup: InMarkup) -> Callable[..., Markup]:
    @lru_cache(maxsize=2048)
    def bare(template: str) -> Markup:
        return Markup(markup.word(filled(template)))

    def gettext(template: str, /, **values: object) -> Markup:
        return Markup(markup.word(filled(template, **values))) if values else bare(template)

    return gettext


def environment_in(
    language: Language, loader: BaseLoader, markup: type[InMarkup] = InMarkup
) -> Environment:
    wording = markup.of(language)

    def worded(value: object) -> object:
        text = value if isinstance(value, str) else str(value)
        return language.word(text) if isinstance(text, Phrase | Numeral) else value

    def ngettext(one: str, many: str, count: int, /, **values: object) -> Markup:
        known = {"count": count} | values
        return Markup(wording.word(plural(count, one, many, *map(known.__getitem__, places(many)))))

    environment = Environment(
        loader=loader,
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        # Asking for this keeps Jinja from printing a constant in English as it compiles.
        finalize=pass_eval_context(lambda _, value: worded(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"gettext": _gettext(wording), "ngettext": ngettext}
    environment.globals |= {"language": language, "in_context": in_context}
    # `worded` goes before any filter that would keep only a message's English, such as `join`.
    environment.filters |= {"figure": figure, "worded": worded}
    return environment
