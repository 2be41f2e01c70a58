"""Things for `test_access.py` to ask about, and the people who ask."""

import re
import secrets
from typing import NamedTuple

from tests.scorepad.served import ServedPad
from tests.server.clubs import helpers
from tests.server.guards.servers import KNOWN

SHEET = "Round,Ada,Bea\n1,4,7\n"


class Scene(NamedTuple):
    values: dict  # for a route's path and body
    callers: dict  # the headers of those who belong here
    secrets: set


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def nothing(_server):
    return Scene({"lesson": "golf"}, {}, set())


def _at(table, **values):
    """`person` is the neighbour, so the player is someone from another seat. It is the player's turn."""
    values = {"table_id": table.id, "person": 2, "seat": 2, "seq": table.get(0)["seq"], **values}
    callers = {name: table.headers(seat) for seat, name in enumerate(("host", "player", "neighbour"))}
    return Scene(values, callers, {table.id, *table.tokens.values()})


def _golf(server, seats=3, start=False):
    return server.table("golf-6", seats, people=3, house={"opening_flips": 0}, start=start)


def lobby(server):
    return _at(_golf(server, 4))


def full_lobby(server):
    return _at(_golf(server))


def bot_seated(server):
    table = _golf(server, 4)
    table.post("seats", 0, bot="random").raise_for_status()
    return _at(table, person=3)


def _holding(server, move):
    table = _golf(server, start=True)
    seq = table.get()["seq"]
    for seat, each in ((0, "draw"), (0, "discard"), (1, move)):
        seq = table.post("moves", seat, seq=seq, move=each).json()["seq"]
    return table


def card_drawn(server):
    return _at(_holding(server, "draw"))


def ticket(server):
    table = _golf(server, start=True)
    issued = server.http.post(
        f"/api/recovery/{table.id}/tickets", json={"tokens": [table.tokens[0]], "device": ""}
    )
    return _at(table, ticket=issued.json()["tickets"][0])


def card_taken(server):
    return _at(_holding(server, "take"))


def stood_in(server):
    table = _golf(server, start=True)
    table.command("call-stand-in", 0, person=2).raise_for_status()
    return _at(table)


def adjusted(server):
    table = _golf(server, start=True)
    return _at(
        table, adjustment=table.post("adjustments", 0, round=1, side=0, label="x", points=1).json()["seq"]
    )


def game_over(server):
    table = _holding(server, "draw")
    table.post("end", 0).raise_for_status()
    record = server.http.get(f"/api/tables/{table.id}/record").text
    return _at(table, record=record, review_id=table.query("open-review").json()["id"], number=1)


def closed_lobby(server):
    table = _golf(server, 4)
    table.post("settings", 0, closed=True).raise_for_status()
    return _at(table)


def closed(server):
    table = _golf(server, start=True)
    table.post("settings", 0, closed=True).raise_for_status()
    table.post("end", 0).raise_for_status()
    return _at(table)


def saved_rules(server):
    saved = server.ask("POST", "/api/rules/upload?name=a.toml", KNOWN, content='based_on = "golf-6"')
    (name, secret), *_ = saved.cookies.items()
    return Scene({"key": saved.json()["id"]}, {"keeper": {"Cookie": f"{name}={secret}"}}, {secret})


def group(server):
    """Ada organises, Bea is a member, and Cy has no link yet. They are at one table with real cards."""
    made = server.ask("POST", "/api/groups", KNOWN, json={"name": "Ours", "organiser": "Ada"})
    group_id, keys = made.json()["go"].split("/")[2], [*made.cookies.values()]

    def cookie(value):
        return {"Cookie": f"cardnight-group-{group_id}={value}"}

    def do(route, **body):
        return server.ask(
            "POST", f"/api/groups/{group_id}/{route}", cookie(keys[0]), json=body
        ).raise_for_status()

    do("members", names="Bea\nCy")
    keys.append("1~" + do("members/1/new-link").json()["link"].partition("#key=")[2])
    do("tonight", rules="golf-6", size=3, online=False, same_cards=False, playing=[0, 1, 2])
    slot = re.search(r'name="table" value="(.+?)"', server.ask("GET", f"/g/{group_id}/board").text)[1]
    for first in ("9", "1"):
        do("tonight/totals", table=slot, totals=[first, "2", "3"])
    board = server.ask("GET", f"/g/{group_id}/board", cookie(keys[0])).text
    do("tonight/next", after=1, playing=[0, 1, 2])
    (game,) = server.ask("GET", f"/g/{group_id}/export.json").json()["games"]
    values = {"group_id": group_id, "member_id": 1, "ending": "csv", "game_id": game["id"], "slot": slot}
    values |= {
        "what": "seating",
        "open_slot": f"{slot[:-4]}.2.1",
        "version": re.search(r'name="version" value="(.+?)"', board)[1],
    }
    callers = {"organiser": cookie(keys[0]), "member": cookie(keys[1])}
    return Scene(values | {"night": slot.split(".")[0]}, callers, {group_id, *(key[2:] for key in keys)})


def _as_organiser(server, scene, route, **body):
    path = f"/api/groups/{scene.values['group_id']}/{route}"
    return server.ask("POST", path, scene.callers["organiser"], json=body).raise_for_status()


def club_lobby(server):
    scene = group(server)
    _as_organiser(
        server, scene, "tonight", rules="golf-6", size=3, online=True, same_cards=False, playing=[0, 1, 2]
    )
    table_id = _as_organiser(server, scene, "arrive", key=None).json()["table"]
    seats = server.http.get(f"/api/tables/{table_id}").json()["seats"]
    guest = next(seat["person"] for seat in seats[1:] if not seat["host"])
    return scene._replace(values=scene.values | {"table_id": table_id, "person": guest, "adjustment": 1})


def club_table(server):
    scene = club_lobby(server)
    _as_organiser(server, scene, f"tables/{scene.values['table_id']}/start-with-bots")
    return scene


def standing_game(server):
    scene, choices = group(server), helpers.standing_game(days_from_now=3)
    path = f"/api/groups/{scene.values['group_id']}/standing-game"
    server.ask("POST", path, scene.callers["organiser"], json=choices).raise_for_status()
    return Scene(scene.values | {"day": choices["since"]}, scene.callers, scene.secrets)


def groups_rules(server):
    scene, rules = group(server), saved_rules(server)
    cookies = {"Cookie": f"{scene.callers['organiser']['Cookie']}; {rules.callers['keeper']['Cookie']}"}
    path = f"/api/groups/{scene.values['group_id']}/rules"
    server.ask("POST", path, cookies, json={"rules": rules.values["key"]}).raise_for_status()
    return Scene(scene.values | rules.values, scene.callers | rules.callers, scene.secrets | rules.secrets)


def pad(server):
    """A group's. Whoever only follows it must not learn the group's link."""
    group_id = (
        server.http.post("/api/groups", json={"name": "Ours", "organiser": "Ada"}).json()["go"].split("/")[2]
    )
    organiser = {"Cookie": f"cardnight-group-{group_id}={server.http.cookies[f'cardnight-group-{group_id}']}"}
    server.http.cookies.clear()
    served = ServedPad(server, group=group_id)
    server.http.cookies.clear()
    served.write(1, 4, 7).raise_for_status()
    values = {"pad_id": served.id, "change": secrets.token_hex(8)}
    # A made-up header, since the scorer may be told it.
    scorer = {**served.headers, "Knows": group_id}
    return Scene(values, {"scorer": scorer, "organiser": organiser}, {served.id, served.token, group_id})


def outsiders(server):
    """Each has real credentials, but for something else."""
    scenes = table, theirs, club, rules = [make(server) for make in (full_lobby, pad, group, saved_rules)]
    cookie = club.callers["organiser"]["Cookie"]
    callers = {
        "nobody": {},
        "another table's host": table.callers["host"],
        "another pad's scorer": theirs.callers["scorer"],
        # They try their key as a token, and under the name of the group that they visit.
        "another group's organiser": {
            "Cookie": f"{cookie}; cardnight-group-{{group_id}}={cookie.partition('=')[2]}",
            **bearer(cookie.partition("~")[2]),
        },
        "knows the passphrase": KNOWN | rules.callers["keeper"],
    }
    return Scene({}, callers, set().union(*(each.secrets for each in scenes)))
