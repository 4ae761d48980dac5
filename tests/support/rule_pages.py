"""Using the rulebook's pages as a browser would."""

import re
from html import unescape
from html.parser import HTMLParser

from gamenight.engine.registry import GAMES
from gamenight.house_rules.option_words import as_typed
from gamenight.house_rules.rule_sets import rule_sets_for


def form(game, name="Ours", **typed):
    rules = GAMES[game].rules()
    return {"preset": rules.preset, "name": name, "opened": "{}"} | as_typed(rules) | typed


def save(client, game, name="Ours", **typed):
    if "replacing" in typed:
        typed["opened"] = OpenForm(client, f"/rules/{game}/edit?rules={typed['replacing']}").fields["opened"]
    response = client.post(f"/rules/{game}/edit", data=form(game, name, **typed))
    assert response.status_code == 200, response.text
    return response.url.params["rules"]


def saved(database, game):
    with database.reading() as connection:
        return {
            one.name: one.rules.changes() for one in rule_sets_for(connection, GAMES[game]) if one.is_saved
        }


def reason(response):
    return unescape(re.search(r'role="alert"\s*>([^<]+)', response.text)[1])


def words(response):
    """A page's text, without its markup."""
    return " ".join(unescape(re.sub("<[^>]*>", "", response.text)).split())


class OpenForm(HTMLParser):
    """A page's form, as it stood when the page was loaded. `containing` picks one by a field's value."""

    def __init__(self, client, page, containing=None):
        super().__init__()
        self.client, self._forms, self._box = client, [], None
        self.feed((client.get(page) if isinstance(page, str) else page).text)
        self.action, self.fields = next(one for one in self._forms if containing in (None, *one[1].values()))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if attrs.get("role") == "search" or attrs.get("type") == "search":
            return
        if tag == "form":
            self._forms.append((attrs["action"], {}))
        elif tag == "textarea":
            self._box = attrs["name"]
            self._forms[-1][1][self._box] = ""
        elif tag == "input" and (attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs):
            self._forms[-1][1][attrs["name"]] = attrs.get("value", "on")

    def handle_data(self, data):
        if self._box:
            self._forms[-1][1][self._box] += data

    def handle_endtag(self, tag):
        self._box = None

    def send(self, **typed):
        return self.client.post(self.action, data=self.fields | typed)
