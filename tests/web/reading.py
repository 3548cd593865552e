"""Reading and filling in a page without a browser."""

import re
from collections import Counter, deque
from html import unescape
from urllib.parse import parse_qsl, urlsplit


def text(html):
    words = re.sub(r"<style.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL)
    return " ".join(unescape(words).split())


def part(html, id):
    """An element, which must hold no other of its own kind."""
    return re.search(rf'<(\w+) id="{id}".*?</\1>', html, re.DOTALL)[0]


def rows(html, id):
    """A table's cells, without its headings."""
    lines = re.findall(r"<tr>.*?</tr>", part(html, id), re.DOTALL)
    cells = (re.findall(r"<td.*?</td>", line, re.DOTALL) for line in lines)
    return [list(map(text, row)) for row in cells if row]


def link(html, label):
    return unescape(re.search(rf'href="([^"]*)"[^>]*>{label}</a>', html)[1])


def send(client, html, form, **typed):
    """Post a page's form with its hidden fields, as a browser would."""
    form = part(html, form)
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    fields = {name: unescape(value) for name, value in hidden} | typed
    return client.post(unescape(re.search(r'action="([^"]*)"', form)[1]), data=fields)


def crawl(client, *starts, each_kind=2):
    """Every page that links lead to, by address, but only a few of each kind."""
    waiting, kinds, pages = deque(starts), Counter(), {}
    while waiting:
        parts = urlsplit(address := waiting.popleft())
        query = dict(parse_qsl(parts.query))
        kind = (re.sub(r"\d+", "N", parts.path), query.get("why"), *sorted(query.keys() - {"back"}))
        if address in pages or kinds[kind] >= each_kind or ("at" in query and len(query) > 1):
            continue
        kinds[kind] += 1
        pages[address] = answer = client.get(address)
        if answer.headers["content-type"].startswith("text/html"):
            found = re.findall(r'href="(/(?!static|do/)[^"#]*)', answer.text)
            waiting += map(unescape, found)
    return pages


def found_in(shown, secrets):
    """Each that is there, with the text around it."""
    places = ((secret, shown.find(secret)) for secret in secrets)
    return [shown[max(0, at - 80) : at + len(secret) + 80] for secret, at in places if at >= 0]
