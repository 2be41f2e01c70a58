"""Groups on a real server, and games to put in their histories."""

import re
import secrets
from contextlib import contextmanager
from datetime import date
from html.parser import HTMLParser
from itertools import count

import httpx

from cardnight.clubs.evening import Evening
from cardnight.engine.results import Played
from cardnight.server.clubs.group_service import GroupService
from cardnight.store.database import open_database
from cardnight.store.groups import GroupStore
from tests.scorepad.served import ServedPad
from tests.serving import ServedTable

SHORT = 'name = "Short"\nbased_on = "golf-4"\nrounds = 2\nknock = true'

_ids = count()


def played(sides, *rounds, day="2025-03-01", low_wins=False, rules="Hand and Foot", **more):
    """`sides` are like "Ada+Bea Cy+Dot", or tuples of names."""
    sides = tuple(tuple(side.split("+")) for side in sides.split()) if isinstance(sides, str) else sides
    based_on = "golf-6" if low_wins else "hand-and-foot"
    about = "cards", rules, based_on, low_wins
    return Played(f"g{next(_ids)}", date.fromisoformat(day), *about, sides, rounds, **more)


def play_out(table, until=lambda shown: shown["over"]):
    """The people knock as soon as they may."""
    while not until(shown := table.get(min(table.tokens))):
        for seat in set(shown["to_act"]) & set(table.tokens):
            own = table.get(seat)
            table.post(
                "moves", seat, seq=own["seq"], move="knock" if "knock" in own["legal"] else own["legal"][0]
            )
    return shown


@contextmanager
def directory_at(data):
    engine = open_database(data)
    try:
        yield GroupService(GroupStore(engine))
    finally:
        engine.dispose()


class Rows(HTMLParser):
    """The texts in the body of one table of a page."""

    def __init__(self, page, table_id):
        super().__init__()
        self.rows, self.wanted, self.inside = [], table_id, False
        self.feed(page)
        self.rows = [[" ".join(cell.split()) for cell in row] for row in self.rows[1:]]

    def handle_starttag(self, tag, attributes):
        self.inside |= ("id", self.wanted) in attributes
        if self.inside and tag == "tr":
            self.rows.append([])
        if self.inside and tag in ("th", "td"):
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        self.inside &= tag != "table"

    def handle_data(self, data):
        if self.inside and self.rows and self.rows[-1]:
            self.rows[-1][-1] += data


class Device:
    """One browser's cookies, without the browser."""

    def __init__(self, club):
        self.club = club
        self.http = httpx.Client(base_url=club.server.url, trust_env=False, timeout=30, verify=False)

    def post(self, route, **body):
        return self.http.post(f"/api/groups/{self.club.id}/{route}", json=body)

    def do(self, route, **body):
        answer = self.post(route, **body)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def get(self, route=""):
        return self.http.get(f"/g/{self.club.id}/{route}".rstrip("/")).raise_for_status()

    def rows(self, route, table_id):
        return Rows(self.get(route).text, table_id).rows

    def pad(self, table="", names=("Ada", "Bea"), rules="golf-6", **more):
        return ServedPad(self.club.server, rules, names, self.http, group=self.club.id, table=table, **more)

    def paper_tables(self, route=""):
        """The keys of those whose totals a page offers to take."""
        return sorted(re.findall(r'name="table" value="(.+?)"', self.get(route).text))

    def totals(self, table, *totals):
        return self.post("tonight/totals", table=table, totals=list(map(str, totals)))

    def earlier(self, route=""):
        """The forms with which a page offers to bring a result back, by its totals."""
        form = r'name="game" value="(.+?)".+?name="version" value="(.+?)".+?Bring it back: (.+?)"'
        found = re.findall(form, self.get(route).text, re.DOTALL)
        return {totals: {"game": game, "version": version} for game, version, totals in found}

    def history(self):
        return self.get("export.json").json()["games"]

    def scores(self):
        return [game["rounds"] for game in self.history()]


class Club(Device):
    """A group, and the browser of the first of its members, who organises it."""

    def __init__(self, server, *names, title="Thursdays", games=(), headers=None):
        self.server, self.names, self._keys = server, list(names), {}
        super().__init__(self)
        made = self.http.post("/api/groups", json={"name": title, "organiser": names[0]}, headers=headers)
        self.id = made.raise_for_status().json()["go"].split("/")[2]
        if names[1:]:
            self.do("members", names="\n".join(names[1:]))
        if games:
            with directory_at(server.data) as directory:
                directory.rewrite(self.id, lambda _: games)

    def key(self, name):
        if name not in self._keys:
            number = self.names.index(name)
            answer = self.do(f"members/{number}/{'new-link' if number else 'link'}")
            self._keys[name] = answer["link"].partition("#key=")[2]
        return self._keys[name]

    def link(self, name):
        return f"{self.server.url}/g/{self.id}/me#key={self.key(name)}"

    def device_of(self, name):
        device = Device(self)
        device.do("arrive", key=self.key(name))
        return device

    def begin(self, rules, size, playing=None, online=True, same_cards=False):
        playing = [self.names.index(name) for name in playing or self.names]
        return self.do(
            "tonight", rules=rules, size=size, online=online, same_cards=same_cards, playing=playing
        )

    def evening(self):
        return Evening.restore(self.do("evening/sync", commands=[]))

    def command(self, name, /, **arguments):
        """As the desk gives it, about the latest evening."""
        night = self.evening().night
        asked = {"id": secrets.token_hex(6), "night": night.id if night else ""}
        return self.post("evening/commands", name=name, arguments=arguments, **asked)

    def save_rules(self, text):
        return (
            self.http.post("/api/rules/upload?name=ours.toml", content=text).raise_for_status().json()["id"]
        )

    def tables(self, names=None):
        """Everyone comes by their own link. The tables that they find, with their tokens by seat."""
        tables, device = {}, Device(self)
        for name in names or self.names:
            way = device.do("arrive", key=self.key(name))
            table = tables.setdefault(way["table"], ServedTable(self.server, way["table"], {}))
            shown = table._replace(tokens={0: way["token"]}).get(0)
            assert shown["seats"][shown["seat"]]["name"] == name
            table.tokens[shown["seat"]] = way["token"]
        return list(tables.values())
