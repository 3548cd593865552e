"""Names stay text and ping nobody, and a Discord message fits."""

import re
from html.parser import HTMLParser

import bbcode
import pytest
from markdown_it import MarkdownIt

from ledger import commands
from ledger.stories.markups import rendered
from ledger.stories.parts import Section, Story, Table

NAMES = [
    *(
        "@everyone <@1> <#2>",
        "**bold** _it_ ~~no~~ ||spoiler||",
        "[url=x]y[/url][/td]",
        "[a](b) ![c](d)",
    ),
    *(
        "<script>alert(1)</script>",
        "</svg><img src=x>",
        "```\\",
        "a | b &amp; {{ 7*7 }}",
        "# 1. $x$ :smile:",
        "- www.example.org",
    ),
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.texts.append(data.replace("\u200b", ""))


@pytest.fixture
def report(gm):
    """Each name is that of a faction, a region, a unit and a battle."""
    with gm.open() as campaign:
        for name in NAMES:
            campaign.execute(commands.AddFaction(name=name, treasury=10**6))
            campaign.execute(commands.AddRegion(name=name, owner=name))
            campaign.execute(commands.RaiseUnit(name=name, faction=name, men=100, skill=10))
            campaign.execute(commands.RecordBattle(name=name, loss=[(name, 1)], winner=name))
    return lambda form: gm(f"report --format {form}")


def markdown(text):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text))


def test_markdown(report):
    text = report("markdown")["text"]
    page = markdown(text)
    assert page.tags == {"h1", "h2", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(NAMES) <= set(page.texts)
    assert not re.search(r"@\w|www\.|(?<!\\)\$", text)


def on_a_forum(text, *tags):
    """The page that a forum would show, if it knew these tags beyond the usual ones."""
    forum = bbcode.Parser(replace_links=False, replace_cosmetic=False)
    for tag in tags:
        forum.add_simple_formatter(tag, f"<{tag}>%(value)s</{tag}>")
    return Page(forum.format(text))


def test_bbcode(report):
    text = report("bbcode")["text"]
    page = on_a_forum(text, "table", "tr", "td")
    assert page.tags == {"strong", "u", "br", "table", "tr", "td"}
    assert set(NAMES) <= set(page.texts)
    assert not re.search(r"@\w", text)


def test_plain_bbcode_needs_no_table_tag(report):
    text = report("bbcode-plain")["text"]
    page = on_a_forum(text)
    shown = "".join(page.texts)
    assert page.tags == {"strong", "u", "br", "code"}
    assert not re.search(r"\[/?(b|u|code|table|tr)\]|\[td\]", shown)
    assert all(re.search(rf"{re.escape(name)} +100 +1 +1 +no", shown) for name in NAMES)
    assert not re.search(r"@\w", text)


# What Discord has beyond CommonMark: spoilers, underlining, mentions, emoji, links and small print.
_OF_DISCORD = re.compile(r"\|\||__|<[@#:]|@\w|:\w+:|https?://|^-# ", re.MULTILINE)


def on_discord(messages):
    """The kinds of thing that are in them, and the texts that they show."""
    parser = MarkdownIt().enable("strikethrough")
    blocks = [token for message in messages for token in parser.parse(message)]
    for source in (each.content for each in blocks if each.type == "inline"):
        assert not _OF_DISCORD.search(re.sub(r"\\.", " ", source)), source
    found = [token for block in blocks for token in block.children or [block]]
    texts = [each.content.replace("\u200b", "") for each in found if each.type in ("text", "fence")]
    return {each.type.partition("_")[0] for each in found} - {"softbreak"}, texts


def test_discord(report):
    kinds, texts = on_discord(report("discord")["messages"])
    assert kinds == {"heading", "paragraph", "text", "fence"}
    assert set(NAMES) <= set(texts)


@pytest.mark.parametrize("name", ["```\\", "[/code][url=x]y[/url]", "@everyone </pre><img>"])
def test_a_name_cannot_break_out_of_the_blank_sheet(gm, name):
    with gm.open() as campaign:
        campaign.execute(commands.AddFaction(name=name))
        campaign.execute(commands.AddRegion(name="Vale", owner=name))
        campaign.execute(commands.SetState(faction=name, tech=12))

    def given(form):
        return gm(f"report --format {form} --faction", name)

    kinds, texts = on_discord(given("discord")["messages"])
    pages = markdown(given("markdown")["text"]), on_a_forum(given("bbcode-plain")["text"])
    assert kinds == {"heading", "paragraph", "text", "fence"}
    for page in (*pages, Page(given("html")["text"])):
        assert not page.tags & {"a", "img"}
        texts.append("".join(page.texts))
    assert sum(f"faction: {name}" in text for text in texts) == 4


def test_html_is_one_file_with_charts(report):
    text = report("html")["text"]
    page = Page(text)
    assert set(NAMES) <= set(page.texts)
    assert text.count("<svg") == text.count("</svg>") >= 2
    assert not page.tags & {"script", "img", "link", "a"}
    assert not page.attributes & {"src", "xlink:href"}
    assert set(re.findall(' href="(.)', text)) == {"#"}


@pytest.mark.parametrize("name", ["Pikes", "🐉" * 200, "@`*" * 66, "x" * 200])
def test_discord_messages_fit_and_lose_no_figure(name):
    rows = [(name, name, name, 7_000 + nth) for nth in range(150)]
    table = Table(("Unit", "Faction", "Army", "Men"), rows)
    short = [Section(f"Battle {nth}", [f"{name} won. " * (nth % 9 + 1)]) for nth in range(90)]
    story = Story(name, "Lead.", [Section("Units", [f"{name} " * 30], table), *short])
    messages = rendered(story, "discord").messages
    for message in messages:
        assert 0 < len(message.encode("utf-16-le")) // 2 <= 2000
        assert message.count("```") % 2 == 0
        assert not message.splitlines()[-1].startswith("## ")
    assert re.findall(r"7,\d{3}", "".join(messages)) == [f"{row[-1]:,}" for row in rows]


@pytest.mark.parametrize(("form", "tag"), [("bbcode", "table"), ("bbcode-plain", "code")])
def test_forum_posts_fit_close_their_tags_and_lose_nothing(form, tag):
    rows = [("[@" * 15, "Valdor" * 6, 100_000 + nth) for nth in range(1_500)]
    prose = " ".join(f"{nth:,}" for nth in range(200_000, 210_000))
    sections = [
        Section("Units", table=Table(("Unit", "Side", "Men"), rows)),
        Section("War", [prose]),
    ]
    posts = rendered(Story("Title", "Lead.", sections), form).messages
    for post in posts:
        assert 0 < len(post) <= 60_000
        assert post.count(f"[{tag}]") == post.count(f"[/{tag}]") == post.count("Side")
        assert not post.endswith("[/b]")
    figures = [*range(100_000, 101_500), *range(200_000, 210_000)]
    assert re.findall(r"\d{3},\d{3}", "\n".join(posts)) == [f"{each:,}" for each in figures]
