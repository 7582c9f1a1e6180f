"""Posting a page's form as a browser would: everything that it shows, with some of it changed."""

from html.parser import HTMLParser

from django.urls import reverse


class _Values(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.holder = {}, None

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        unchecked = found.get("type") in ("checkbox", "radio") and "checked" not in found
        if tag == "input" and not unchecked and found["type"] != "file":
            default = "on" if "checked" in found else ""
            self.values.setdefault(found["name"], []).append(found.get("value", default))
        elif tag in ("select", "textarea"):
            self.holder = (tag, found["name"])
        elif tag == "option" and "selected" in found:
            self.values[self.holder[1]] = [found["value"]]

    def handle_data(self, text):
        if self.holder and self.holder[0] == "textarea":
            self.values[self.holder[1]] = [text.strip()]

    def handle_endtag(self, tag):
        if tag == "textarea":
            self.holder = None


def shown(response):
    parser = _Values()
    parser.feed(response.text)
    return parser.values


def submit(client, route, night=None, query="", changes=None, **more):
    """A value of `[]` unchecks a box."""
    url = reverse(route, args=[night.slug] if night else []) + query
    return client.post(url, {**shown(client.get(url)), **(changes or {}), **more}, follow=True)
