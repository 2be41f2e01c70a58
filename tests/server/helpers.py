"""Data and steps that several test modules share."""

from html.parser import HTMLParser

from cardnight.ui.editor.form import fill_in
from cardnight.ui.editor.structured import structured, write_field


class Fields(HTMLParser):
    """What a browser would send of a page's form."""

    def __init__(self, page):
        super().__init__()
        self.found, self._text = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "textarea":
            self._text, self.found[has["name"]] = has["name"], ""
        elif tag == "input" and "name" in has and (has.get("type") != "radio" or "checked" in has):
            self.found[has["name"]] = has["value"]

    def handle_data(self, data):
        if self._text:
            self.found[self._text] += data

    def handle_endtag(self, tag):
        self._text = None


def typed_for(rules):
    asked = {key: text for each in fill_in(rules).values() for key, text in each.fields().items()}
    return asked | {name: write_field(rules, name) for name in structured(rules)}
