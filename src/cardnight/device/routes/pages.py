"""The device's pages. Whatever it does not have is the server's, and gets a page that says so."""

from base64 import b64encode
from contextlib import suppress

from cardnight.clubs.night import read_table
from cardnight.device import library
from cardnight.device.app import Request, route
from cardnight.device.routes.replays import review_of
from cardnight.engine.errors import NotFound
from cardnight.engine.house_rules.rules_file import write_rules_file
from cardnight.ui.pages import pads, rules, tables
from cardnight.ui.pages.evenings import club_table
from cardnight.ui.pages.home import home_page
from cardnight.ui.rendering import Page

_ELSEWHERE = Page("device/elsewhere.html", {})


@route("PAGE /")
async def home(request: Request) -> Page:
    stored = await library.read(request.app.documents)
    chosen = stored.rules.find(request.query.get("rules", ""), stored.owner)
    return home_page(stored.rules.owned_by(stored.owner), chosen)


@route("PAGE /t/*(/rules/edit|/rules|/replay|)")
async def table(request: Request, table_id: str, part: str) -> Page:
    try:
        found = (await request.app.tables.open(table_id)).table
    except NotFound:
        return _ELSEWHERE
    if part == "/rules/edit":
        return tables.table_editor_page(found)
    if part == "/replay":
        return tables.replay_page(found.rules, table_id)
    return tables.table_rules_page(found) if part else tables.table_page(found)


@route("PAGE /replay")
async def choose_a_file(_request: Request) -> Page:
    return tables.open_record_page()


@route("PAGE /replay/*")
async def replay_of_a_file(request: Request, review_id: str) -> Page:
    try:
        return tables.replay_page((await review_of(request.app, review_id)).first_deal.rules, "", review_id)
    except NotFound as gone:
        return tables.open_record_page(str(gone))


@route("PAGE /pad(/paper|)")
async def start_a_pad(request: Request, paper: str) -> Page:
    stored, query = await library.read(request.app.documents), request.query
    key, group = query.get("rules", ""), stored.group(query.get("group", ""))
    if query.get("group") and not group:
        return _ELSEWHERE
    if paper:
        return pads.paper_page(stored.rules, key, query.get("players", ""))
    slot, typed = read_table(query.get("table", "")), query.get("at", "")
    at = slot.table if slot else int(typed) if typed.isdecimal() and len(typed) < 4 else 0
    if group and at:
        with suppress(NotFound):  # only an organiser's device has the seating
            _, evening = await request.app.evenings.open(group.id)
            if (night := evening.night) and (game := slot or night.slot(at)) in night.paper_tables():
                seated = club_table(night, game, evening.members)
                return pads.start_page(stored.rules, stored.owner, "", group, seated)
        key = key if stored.rules.find(key, stored.owner) else ""
    return pads.start_page(stored.rules, stored.owner, key, group, at=at)


@route("PAGE /pad/*(/rules|)")
async def pad(request: Request, pad_id: str, part: str) -> Page:
    try:
        _, found = await request.app.pads.open(pad_id)
    except NotFound:
        return _ELSEWHERE
    return pads.pad_rules_page(pad_id, found) if part else pads.pad_page(pad_id, found)


@route("PAGE /rules")
async def all_rules(request: Request) -> Page:
    stored = await library.read(request.app.documents)
    return rules.library_page(stored.rules, stored.owner)


@route("PAGE /rules/*(/edit|/compare|)")
async def some_rules(request: Request, key: str, part: str) -> Page:
    stored, query = await library.read(request.app.documents), request.query
    players, found = query.get("players", ""), stored.rules.find(key, stored.owner)
    if part == "/edit":
        return rules.editor_page(stored.rules, stored.owner, key, players)
    if found is None:
        return _ELSEWHERE
    if part:
        others = query.get("theirs", ""), query.get("link", "")
        return rules.comparison_page(stored.rules, stored.owner, key, *others, players)
    file = "data:application/toml;base64," + b64encode(write_rules_file(found.rules).encode()).decode()
    return rules.sheet_page(
        found, players, None, library.key_for_a_link(found.rules) if found.saved else key, file
    )


@route("PAGE /.+")
async def any_other(_request: Request) -> Page:
    return _ELSEWHERE
