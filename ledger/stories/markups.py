"""A story as Markdown, BBCode, Discord messages or one HTML file."""

from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from ledger import stories
from ledger.stories.parts import Chart, Format, Story
from ledger.stories.posts import for_a_forum, for_discord, marked_in_markdown
from ledger.values.languages import ENGLISH, Language
from ledger.values.markup import in_code_block, in_markdown
from ledger.values.wording import figure

CUT = "\n\n----- next message -----\n\n"


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str
    format: Format
    text: str
    # For Discord or a forum. The text has them all, with a line between them.
    messages: list[str]
    # "the GM", "the public" or a faction's name.
    reader: str = ""


@pass_context
def _svg(context: Context, chart: Chart) -> Markup:
    language = context["language"]
    return stories.charts.chart_svg(language, chart.labels, chart.series, bars=chart.bars)


def _in_markdown(value: object) -> object:
    if isinstance(value, Markup):
        return value
    return in_markdown(value) if isinstance(value, str) else figure(value)


@cache
def _template(form: Format) -> Template:
    """Whatever a template prints goes through its markup's escape."""
    environment = Environment(
        loader=PackageLoader("ledger.stories"),
        autoescape=form == "html",
        finalize=None if form == "html" else _in_markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"svg": _svg, "figure": figure}
    environment.filters["marked"] = lambda change: Markup(" ".join(marked_in_markdown(change)))
    environment.filters["verbatim"] = lambda text: Markup(in_code_block(text))
    return environment.get_template(f"report.{form}.jinja")


def rendered(story: Story, form: Format, language: Language = ENGLISH) -> Report:
    reader, story, messages = story.reader, story.worded(language), []
    if form == "discord":
        messages = for_discord(story)
    elif form in ("bbcode", "bbcode-plain"):
        messages = for_a_forum(story, has_tables=form == "bbcode")
    text = CUT.join(messages) or _template(form).render(story=story, language=language).rstrip()
    if form == "html":
        # So that it survives a console, and a redirection, that is not UTF-8.
        text = text.encode("ascii", "xmlcharrefreplace").decode()
    return Report(title=story.title, format=form, text=text, messages=messages, reader=reader)
