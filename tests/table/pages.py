"""The forms and links of a page, as a browser finds them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from ledger import locales
from ledger.campaign.games import installed_games
from ledger.values.messages import say


def in_every_language(message):
    return {installed_games().language(code).word(message) for code in locales.codes()}


@dataclass
class Box:
    name: str
    # An input's type, or "select" or "textarea".
    kind: str
    value: str = ""
    required: bool = False
    ticked: bool = False
    options: list = field(default_factory=list)

    @property
    def is_sent(self):
        return self.kind != "file" and (self.ticked or self.kind not in ("checkbox", "radio"))


@dataclass
class Button:
    name: str
    value: str
    action: str | None
    label: str = ""


@dataclass
class Form:
    id: str
    action: str
    # Where its preview is sent while it is being filled in, if it has one.
    previews_at: str | None
    boxes: list = field(default_factory=list)
    buttons: list = field(default_factory=list)

    def box(self, name):
        return next((each for each in self.boxes if each.name == name), None)

    def type(self, **values):
        for name, value in values.items():
            box = self.box(name)
            box.value, box.ticked = str(value), True
        return self

    def button(self, label):
        labels = in_every_language(say(label))
        return next(each for each in self.buttons if any(it in each.label for it in labels))

    def data(self, button=None):
        sent = {}
        for box in self.boxes:
            if box.is_sent:
                sent.setdefault(box.name, []).append(box.value)
        return sent | ({button.name: [button.value]} if button and button.name else {})


class Page(HTMLParser):
    """`inside` is the form that a part of a page is put into."""

    def __init__(self, html, inside=None):
        super().__init__()
        self.forms, self.links = [], []
        self._form, self._open = inside, None
        self.feed(html)

    def form(self, id):
        return next((each for each in self.forms if each.id == id), None)

    def handle_starttag(self, tag, attributes):
        its, form = dict(attributes), self._form
        if tag == "a" and its.get("href", "").startswith("/") and "download" not in its:
            self.links.append(its["href"].partition("#")[0])
        elif tag == "form" and its.get("method") == "post":
            checks = its.get("data-checks", its["action"]) if "data-previews" in its else None
            self._form = Form(its.get("id", ""), its["action"], checks)
            self.forms.append(self._form)
        elif form and tag in ("input", "select", "textarea") and its.get("name"):
            kind = its.get("type", "text") if tag == "input" else tag
            kind = "number" if its.keys() & {"data-figure", "inputmode"} else kind
            box = Box(its["name"], kind, its.get("value", ""), "required" in its, "checked" in its)
            form.boxes.append(box)
            self._open = None if tag == "input" else box
        elif form and form.boxes and tag == "datalist":
            self._open = Box("", "hints", options=form.boxes[-1].options)
        elif isinstance(self._open, Box) and tag == "option" and "disabled" not in its:
            self._open.options.append(its.get("value"))
            if "selected" in its or len(self._open.options) == 1:
                self._open.value = its.get("value")
        elif form and tag == "button" and its.get("type") != "button":
            self._open = Button(its.get("name"), its.get("value"), its.get("formaction"))
            form.buttons.append(self._open)

    def handle_data(self, data):
        if isinstance(self._open, Button):
            self._open.label += data
        elif self._open and self._open.kind == "textarea":
            self._open.value += data.removeprefix("\n")
        elif self._open and self._open.options[-1:] == [None]:
            self._open.options[-1] = data
            self._open.value = self._open.value or data

    def handle_endtag(self, tag):
        if tag in ("select", "datalist", "textarea", "button"):
            self._open = None
        if tag == "form":
            self._form = None
