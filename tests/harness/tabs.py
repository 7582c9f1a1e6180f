"""A browser tab without the browser: a page's forms as they were when it was opened."""

from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.urls import reverse
from django.utils.html import strip_tags

MOVED = "This changed while your page was open"
UNCHANGED_YET = "Nothing has been changed yet"


@dataclass
class Control:
    name: str
    type: str
    values: list
    """What it sends."""
    options: list = field(default_factory=list)


@dataclass
class Button:
    text: str
    action: str
    sends: dict


@dataclass
class Form:
    action: str = ""
    controls: list = field(default_factory=list)
    buttons: list = field(default_factory=list)

    def data(self):
        data = {}
        for control in self.controls:
            data.setdefault(control.name, []).extend(control.values)
        return data


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.posting, self.form, self.open = {}, [], None, None

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "form":
            self.form = self.forms.setdefault(found.get("id") or len(self.forms), Form())
            self.form.action = found.get("action", "")
            self.posting += [self.form] * (found.get("method") == "post")
        form = self.forms.setdefault(found["form"], Form()) if "form" in found else self.form
        if form is None or "disabled" in found:
            return
        name, kind, value = found.get("name"), found.get("type", "text"), found.get("value")
        if tag == "button" and kind == "submit":
            self.open = Button("", found.get("formaction", ""), {name: value or ""} if name else {})
            form.buttons.append(self.open)
        elif tag == "input" and kind in ("checkbox", "radio"):
            sends = [found.get("value", "on")]
            form.controls.append(Control(name, kind, sends * ("checked" in found), sends))
        elif tag == "input" and name and kind != "file":
            form.controls.append(Control(name, kind, [value or ""]))
        elif tag in ("select", "textarea"):
            self.open = Control(name, tag, [""] * (tag == "textarea"))
            form.controls.append(self.open)
        elif tag == "option" and self.open:
            self.open.options.append(value)
            self.open.values = [value] if "selected" in found or not self.open.values else self.open.values

    def handle_data(self, text):
        if isinstance(self.open, Button):
            self.open.text = " ".join(f"{self.open.text} {text}".split())
        elif self.open and self.open.type == "textarea":
            self.open.values = [text.strip()]

    def handle_endtag(self, tag):
        if tag in ("button", "select", "textarea"):
            self.open = None
        elif tag == "form":
            self.form = None


class Tab:
    def __init__(self, client, response):
        self.client, self.response = client, response
        query = response.request["QUERY_STRING"]
        self.url = response.request["PATH_INFO"] + (f"?{query}" if query else "")
        parser = _Forms()
        parser.feed(response.text)
        self.forms = parser.posting
        self.text = " ".join(unescape(strip_tags(response.text)).split())

    def address(self, form, button):
        return urljoin(self.url, button.action or form.action)

    def send(self, form, button, typed=(), follow=True):
        data = {**form.data(), **button.sends, **dict(typed)}
        return self.client.post(
            self.address(form, button), data, follow=follow, headers={"Referer": self.url}
        )

    def press(self, text, typed=(), **more):
        """The page that follows. A typed value of `[]` clears a box. This tab stays as it was."""
        found = [(form, b) for form in self.forms for b in form.buttons if b.text.startswith(text)]
        assert found, f"No button {text!r} in: {self.text}"
        return Tab(self.client, self.send(*found[0], {**dict(typed), **more}))


def open_tab(client, route, night=None, *args, query=""):
    ids = [getattr(each, "pk", each) for each in args]
    return Tab(client, client.get(reverse(route, args=[night.slug, *ids] if night else ids) + query))
