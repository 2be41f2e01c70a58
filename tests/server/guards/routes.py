"""Who may use each route. `test_access.py` fails for a route of the application that is not here."""

from collections.abc import Callable
from typing import NamedTuple

from tests.server.clubs.helpers import standing_game
from tests.server.guards import scenes as at
from tests.server.guards.scenes import SHEET

PASSPHRASE = {"knows the passphrase"}
# A member of any group is spared the passphrase.
MAY_MAKE = {*PASSPHRASE, "organiser", "member", "another group's organiser"}
HOST, PLAYER, SELF_OR_HOST = {"host"}, {"player"}, {"host", "neighbour"}
SEATED = {"host", "player", "neighbour"}
SCORER, ORGANISER, MEMBERS = {"scorer"}, {"organiser"}, {"organiser", "member"}
# Whoever has the link, unless they bring a token that is wrong.
LINK = {"nobody", "scorer", *PASSPHRASE, *SEATED}
ANYONE = {
    "another table's host",
    "another pad's scorer",
    "another group's organiser",
    "keeper",
    *LINK,
    *MEMBERS,
}


class Use(NamedTuple):
    route: str
    allowed: set
    scene: Callable = at.nothing
    body: object = None  # its texts are filled in from the scene, as the path is
    refusal: str = ""  # what those who are allowed get, where success would take too long


def _uses(start, scene, *rows):
    """A row is a method with the rest of its path, who is allowed, and what else differs."""
    return [Use(route.replace(" ", f" {start}", 1), allowed, scene, *more) for route, allowed, *more in rows]


def _alerts(allowed):
    """No subscription is accepted, so that this server has nowhere to send anything."""
    nowhere = {"endpoint": ""}
    return [
        ("POST /alerts/status", allowed, nowhere),
        ("POST /alerts/on", allowed, nowhere | {"keys": {"p256dh": "", "auth": ""}}, "unknown-push-service"),
        ("POST /alerts/off", allowed, nowhere),
    ]


TABLE, GROUP, PAD = "/api/tables/{table_id}", "/api/groups/{group_id}", "/api/pads/{pad_id}"
NAME, PERSON = {"name": "Dot"}, {"person": "{person}"}
FORM = {"based_on": "golf-6", "players": 2, "fields": "{form}"}
ROUND = {"round": 2, "table": {"method": "typed"}, "sides": [{"score": 1}, {"score": 2}]}
PLAN = {"rules": "golf-6", "size": 3, "online": True, "same_cards": False, "playing": [0, 1, 2]}
RANKING = {"of": "season", "by": ["total"], "best": 0, "least": 0, "places": "2, 1", "even": False}
TABLE_COPY = {"tokens": [], "snapshot": {}, "after": 0, "rows": []}
ANSWERS = '{"names": {"Ada": 0, "Bea": 1}, "rules": "golf-6", "day": "2020-01-01"}\n'

USES = [
    *_uses(
        "",
        at.nothing,
        *(
            (f"GET {path}", ANYONE)
            for path in ("/", "/healthz", "/openapi.json", "/groups", "/replay", "/rules")
        ),
        ("HEAD /openapi.json", ANYONE),
        ("GET /static/latest/ui/js/api.js", ANYONE),
        ("GET /pad", ANYONE),
        ("GET /pad/paper?rules=golf-6", ANYONE),
        ("POST /api/qr", ANYONE, {"link": "x"}),
        ("POST /api/recovery", ANYONE, {}),
        ("POST /api/pad-recovery", ANYONE, {}),
        ("POST /api/rules/check", ANYONE, FORM),
        ("GET /owner/sign-in", ANYONE),
        ("POST /api/owner/sign-in", set(), {"secret": "{own_token}"}),
        # None of these callers is the owner, whom tests/server/owner plays.
        *(
            (f"GET /owner{page}", set())
            for page in ("", "/tables", "/pads", "/groups", "/backups", "/backups/{name}", "/restored")
        ),
        *((f"GET /api/owner/{path}", set()) for path in ("sharing", "restoring", "backups/{name}")),
        *(
            (f"POST /api/owner/{path}", set(), {})
            for path in (
                *("sharing", "sharing/permit", "passphrase", "quit", "uploads"),
                *("backups", "backups/{name}/restore", "backups/{name}/delete"),
                *("tables/{table_id}/new-link", "tables/{table_id}/delete"),
                *("pads/{pad_id}/new-link", "pads/{pad_id}/delete"),
                *("groups/{group_id}/members/{member_id}/new-link", "groups/{group_id}/delete"),
            )
        ),
        ("POST /api/passphrase", PASSPHRASE),
        ("POST /api/device/library", ANYONE, {"changes": []}),
        ("POST /api/tables", MAY_MAKE, {"rules": "golf-6"}),
        ("POST /api/lessons/{lesson}", MAY_MAKE, NAME),
        ("POST /api/groups", MAY_MAKE, {"name": "Ours", "organiser": "Ada"}),
        ("POST /api/pads", MAY_MAKE, {"rules": "golf-6", "names": ["Ada", "Bea"]}),
        ("POST /api/rules", MAY_MAKE, FORM),
        ("POST /api/rules/learn", MAY_MAKE, {"rules": {"based_on": "golf-6"}, "changed": [], "players": 2}),
        ("POST /api/rules/upload?name=a.toml", MAY_MAKE, 'based_on = "golf-6"'),
    ),
    *_uses(
        TABLE,
        at.lobby,
        ("POST /queries/bots", ANYONE),
        ("POST /queries/warm-up", None),  # it reads no credentials, and would compile the solver
        ("POST /seats", ANYONE, NAME),
        ("POST /seats", HOST, {"bot": "random"}),
        ("POST /watchers", ANYONE, NAME),
        ("POST /seats/{seat}/token", HOST),
        ("POST /commands/sit", ANYONE, NAME | {"seat": None}),
        ("POST /commands/seat-bot", HOST, {"bot": "random", "seat": None}),
        ("POST /commands/watch", ANYONE, NAME),
        ("POST /commands/replace-token", HOST, {"seat": "{seat}"}),
        ("POST /commands/change-seat", SELF_OR_HOST, PERSON | {"seat": 3}),
        ("POST /commands/rename", SELF_OR_HOST, PERSON | NAME),
        ("POST /commands/hand-over", HOST, PERSON),
        ("POST /commands/remove", SELF_OR_HOST, PERSON),
        ("POST /commands/settings", HOST, {"changes": {"closed": True}}),
        ("POST /commands/delete", HOST, {}),
        ("POST /settings", HOST, {"closed": True}),
        ("POST /commands/resize", HOST, {"players": 5}),
        ("POST /commands/chat", SEATED, {"text": "Hello"}),
        ("POST /commands/picture", SEATED, {"picture": "owl"}),
        ("POST /commands/pace", SEATED, {"pace": "quick"}),
        ("POST /commands/resume", SEATED, {}),
        ("DELETE ", HOST),
    ),
    *_uses(
        TABLE,
        at.closed,
        *((f"GET {path}", SEATED) for path in ("", "/record")),
        *((f"POST /queries/{name}", SEATED, {}) for name in ("table", "history", "rules-sheet", "record")),
        ("SOCKET /socket", SEATED),
        ("POST /queries/open-review", SEATED, {}),
        ("POST /watchers", set(), NAME),
    ),
    Use(f"POST {TABLE}/seats", HOST, at.closed_lobby, NAME),
    Use(f"POST {TABLE}/start", HOST, at.full_lobby),
    Use(f"POST {TABLE}/commands/change-bot", HOST, at.bot_seated, PERSON | {"bot": "steady"}),
    Use(f"POST {TABLE}/commands/start", HOST, at.full_lobby, {}),
    Use(f"POST {TABLE}/commands/sit", HOST, at.closed_lobby, NAME | {"seat": None}),
    Use(f"POST {TABLE}/commands/remove-adjustment", HOST, at.adjusted, {"adjustment": "{adjustment}"}),
    Use(f"POST {TABLE}/undo", PLAYER, at.card_taken, {"seq": "{seq}"}),
    Use(f"POST {TABLE}/commands/dismiss-stand-in", SELF_OR_HOST, at.stood_in, PERSON),
    Use(f"DELETE {TABLE}/adjustments/{{adjustment}}", HOST, at.adjusted),
    *_uses(
        "/t/{table_id}",
        at.card_drawn,
        *((f"GET {page}", ANYONE) for page in ("", "/", "/rules", "/rules/edit", "/replay")),
    ),
    Use("POST /api/recovery/{table_id}", ANYONE, at.card_drawn, {"tokens": []}),
    Use("POST /api/recovery/{table_id}", SEATED, at.card_drawn, {"tokens": ["{own_token}"]}),
    *_uses(
        "/api/recovery/{table_id}/tickets",
        at.ticket,
        ("POST ", SEATED, {"tokens": ["{own_token}"], "device": ""}),
        ("POST /check", ANYONE, {"tickets": ["{ticket}"], "device": ""}),
        ("POST /redeem", set(), {"tickets": ["{ticket}"], "device": "another"}),
    ),
    Use("GET /g/{group_id}/tables/{table_id}", ORGANISER, at.club_table),
    Use(f"POST {GROUP}/tables/{{table_id}}/start-with-bots", ORGANISER, at.club_lobby, {}),
    *_uses(
        GROUP + "/tables/{table_id}",
        at.club_table,
        ("POST /settings", ORGANISER, {"closed": True, "hints": True, "clock": 0, "call": ""}),
        ("POST /call-stand-in", ORGANISER, {"person": "{person}"}),
        ("POST /dismiss-stand-in", ORGANISER, {"person": "{person}"}, "no-stand-in"),
        ("POST /change-seat", ORGANISER, {"person": "{person}", "seat": 0}, "already-started"),
        ("POST /remove", ORGANISER, {"person": "{person}"}),
        ("POST /adjust", ORGANISER, {"round": 1, "side": 0, "label": "Late", "points": "5"}),
        ("POST /remove-adjustment", ORGANISER, {"adjustment": "{adjustment}"}, "no-such-adjustment"),
        ("POST /end", ORGANISER, {}),
        ("POST /delete", ORGANISER),
    ),
    *_uses(
        TABLE,
        at.card_drawn,
        ("GET ", LINK),
        *((f"POST /queries/{name}", LINK) for name in ("table", "history", "rules-sheet")),
        ("POST /queries/record", set(), {}),
        ("POST /queries/check", PLAYER, {"move": "discard"}),
        ("POST /commands/adjust", HOST, {"round": 1, "side": 0, "label": "Late", "points": 5}),
        ("POST /queries/ways-to-play", PLAYER, {"move": "draw"}),
        ("POST /queries/preview-change", SEATED, {"house": {"knock": True}}),
        ("POST /commands/propose-rules", SEATED, {"house": {"knock": True}, "when": "now"}),
        ("POST /commands/propose-move", SEATED, {"seq": -1, "move": "draw"}, "stale"),
        ("POST /commands/answer", SEATED, {"proposal": 0, "agree": True}, "no-such-proposal"),
        ("POST /commands/end", HOST, {}),
        ("SOCKET /socket", LINK),
        ("POST /queries/best-line", LINK, None, "no-finished-hole"),
        ("POST /commands/seen", SEATED, {"deal_id": ""}, "stale"),
        ("GET /record", set()),
        ("POST /queries/open-review", set(), {}),
        ("POST /check", PLAYER, {"move": "discard"}),
        ("POST /queries/hint", PLAYER),
        ("POST /queries/preview", SEATED, {"chosen": []}, "nothing-to-preview"),
        ("POST /moves", PLAYER, {"seq": "{seq}", "move": "discard"}),
        ("SOCKET /socket", PLAYER, {"seq": "{seq}", "move": "discard"}),
        ("POST /commands/call-stand-in", SELF_OR_HOST, PERSON),
        ("POST /adjustments", HOST, {"round": 1, "side": 0, "label": "Late", "points": 5}),
        ("POST /end", HOST),
        ("POST /commands/take-over", SEATED, {}, "host-not-away"),
        ("POST /commands/nudge", SEATED, PERSON, "not-their-turn"),
        ("POST /commands/read-scores", SEATED, {}),
        ("POST /queries/since-last-turn", SEATED),
        *_alerts(SEATED),
    ),
    *_uses(
        "",
        at.game_over,
        (f"GET {TABLE}/record", LINK),
        (f"POST {TABLE}/queries/open-review", LINK, {}),
        (f"POST {TABLE}/queries/record", LINK, {}),
        (f"POST {TABLE}/commands/again", HOST, {"deal": True}),
        ("POST /api/reviews", MAY_MAKE, "{record}"),
        ("GET /replay/{review_id}", ANYONE),
        ("GET /api/reviews/{review_id}", ANYONE),
        ("GET /api/reviews/{review_id}/rounds/{number}", ANYONE),
        ("GET /api/reviews/{review_id}/rounds/{number}/marks", ANYONE),
        (f"POST {TABLE}/again", HOST),
    ),
    *_uses(
        "/rules/{key}",
        at.saved_rules,
        *((f"GET {page}", ANYONE) for page in ("", "/edit", "/file", "/compare")),
    ),
    *(
        use
        for scene, owner in ((at.saved_rules, {"keeper"}), (at.groups_rules, ORGANISER))
        for use in (
            # Anyone else's saving makes a copy.
            Use("POST /api/rules", owner | MAY_MAKE, scene, FORM | {"in_place_of": "{key}"}),
            Use("DELETE /api/rules/{key}", owner, scene),
        )
    ),
    *_uses("/pad/{pad_id}", at.pad, ("GET ", ANYONE), ("GET /rules", ANYONE)),
    *_uses(
        PAD,
        at.pad,
        ("GET ", LINK | ORGANISER),
        ("POST /check", ANYONE, ROUND),
        ("POST /write", SCORER | ORGANISER, {"id": "{change}", "version": 0, "overruled": [], **ROUND}),
        ("POST /undo", SCORER | ORGANISER, {"id": "{change}", "round": 1, "version": 1}),
        ("POST /stop", SCORER | ORGANISER, {"id": "{change}", "stopped": True}),
        ("POST /count", SCORER | ORGANISER),
        ("POST /new-link", SCORER | ORGANISER),
        ("POST /commands/delete", SCORER | ORGANISER),
    ),
    Use("POST /api/pad-recovery/{pad_id}", SCORER, at.pad),
    # A copy of one that the server has changes nothing, whoever sends it. See tests/device/test_sync.py.
    Use(
        "POST /api/device/pads/{pad_id}",
        ANYONE,
        at.pad,
        {"token": "x" * 20, "heading": {}, "group": "", "changes": []},
    ),
    Use("POST /api/device/tables/{table_id}", ANYONE, at.lobby, TABLE_COPY),
    *_uses(
        "/g/{group_id}",
        at.group,
        *(
            (f"GET {page}", ANYONE)
            for page in ("", "/", "/board", "/plan", "/next", "/me", "/members", "/rules")
        ),
        *((f"GET {page}", ANYONE) for page in ("/settings", "/standings", "/games", "/upload")),
        *((f"GET {page}", ANYONE) for page in ("/screen", "/evenings", "/behind?name=Ada", "/print/{what}")),
        ("GET /desk", ORGANISER),
        *((f"GET {page}", ANYONE) for page in ("/games/{game_id}", "/evenings/{night}", "/export.{ending}")),
    ),
    Use(
        "POST /api/pads",
        ANYONE,
        at.group,
        {"rules": "golf-6", "names": ["Ada", "Bea"], "group": "{group_id}"},
    ),
    *_uses(
        GROUP,
        at.group,
        ("POST /forget", ANYONE),
        *_alerts(MEMBERS),
        ("POST /arrive", MEMBERS, {"key": None}),
        ("POST /arrive", set(), {"key": "{own_token}"}),
        ("POST /members/{member_id}/link", {"member"}),
        ("POST /preview?name=a.csv", ORGANISER, SHEET),
        ("POST /join", set(), {"name": "Bea"}),
        ("POST /join", ANYONE, {"name": "{unique}"}),
        ("POST /tonight/totals", ORGANISER, {"table": "{slot}", "totals": ["3", "2", "1"]}),
        ("POST /tonight/totals", ANYONE, {"table": "{open_slot}", "totals": ["3", "2", "1"]}),
        ("POST /results/bring-back", ORGANISER, {"game": "{slot}", "version": "{version}"}),
        ("POST /members", ORGANISER, {"names": "Dot"}),
        ("POST /members/{member_id}/new-link", ORGANISER),
        ("POST /members/{member_id}/ask", ANYONE),
        ("GET /asking", ANYONE),
        ("POST /members/{member_id}/let-in", ORGANISER, {"asking": "0"}, "stale"),
        ("POST /members/{member_id}/turn-away", ORGANISER, {"asking": "0"}, "stale"),
        ("POST /members/{member_id}/name", ORGANISER, NAME),
        ("POST /members/{member_id}/role", ORGANISER, {"organiser": True}),
        ("POST /members/{member_id}/remove", ORGANISER),
        ("POST /rules", ORGANISER, {"rules": "golf-6"}),
        ("POST /settings", ORGANISER, {"name": "Theirs", "season_starts": 9}),
        ("POST /tonight", ORGANISER, PLAN),
        ("POST /tonight/next", ORGANISER, {"after": 2, "playing": [0, 1, 2]}),
        ("POST /tonight/end", ORGANISER),
        ("POST /tonight/here", {"member"}, {"member": 1, "here": True}),
        (
            "POST /evening/commands",
            ORGANISER,
            {"name": "end", "arguments": {}, "id": "x" * 8, "night": "{night}"},
        ),
        ("POST /evening/sync", ORGANISER, {"commands": []}),
        ("POST /ranking", ORGANISER, RANKING),
        ("POST /seasons", ORGANISER, {"name": "Spring", "first": "2020-03-01", "last": "2020-05-31"}),
        ("POST /seasons/remove", ORGANISER, {"name": "Spring"}),
        ("POST /games/{game_id}/day", ORGANISER, {"day": "2020-01-01"}),
        ("POST /games/{game_id}/delete", ORGANISER),
        ("POST /upload?name=a.csv", ORGANISER, ANSWERS + SHEET),
        ("POST /delete", ORGANISER),
    ),
    *_uses("/g/{group_id}/standing-game", at.standing_game, ("GET ", ANYONE), ("GET .ics", ANYONE)),
    *_uses(
        GROUP + "/standing-game",
        at.standing_game,
        ("POST ", ORGANISER, standing_game()),
        ("POST /reply", {"member"}, {"member": 1, "day": "{day}", "coming": True}),
        ("POST /open", {"member"}, {"member": 1}),
        ("POST /remove", ORGANISER),
    ),
]
