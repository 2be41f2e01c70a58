"""The score pad's pages: starting one, the pad itself, and a blank score sheet."""

from typing import Any, NamedTuple

from cardnight.clubs.group import Group
from cardnight.clubs.saved_rules import NOBODY, Owner, RulesEntry, RulesLibrary
from cardnight.engine.catalogue import GAMES
from cardnight.engine.house_rules.base import WINNING, Rules
from cardnight.engine.house_rules.differences import write_differences
from cardnight.engine.house_rules.rules_sheet import small_print, write_rules_sheet
from cardnight.scorepad.pad import Pad
from cardnight.scorepad.paper import lay_out
from cardnight.scorepad.views import show_heading
from cardnight.tables.people import LONGEST_NAME
from cardnight.ui.pages.rules import find, players_among
from cardnight.ui.rendering import Page

Json = dict[str, Any]


class ClubTable(NamedTuple):
    """One of tonight's tables with real cards."""

    key: str
    rules: Rules
    names: list[str]
    number: int
    game: str  # its sitting's id


def _offer(entry: RulesEntry, under: str) -> Json:
    rules = entry.rules
    return {
        "key": entry.key,
        "name": rules.name,
        "under": under,
        "sides": {count: rules.for_players(count).sides(count) for count in rules.playable_counts()},
        "likely": rules.likely_players(),
    }


def _club(group: Group | None, table: ClubTable | None, at: int) -> Json | None:
    """What a device needs to keep a table's pad by itself."""
    if group and table:
        return {
            "title": group.name,
            "at": table.number,
            "game": table.game,
            "house": write_differences(table.rules),
        }
    return {"title": group.name, "at": at, "game": "", "house": None} if group and at > 0 else None


def blank_sheet(rules: Rules, players: int) -> Json:
    """What pad/blank.html draws."""
    sheet = write_rules_sheet(rules, players)
    winning = next(text for topic, text in sheet.paragraphs.items() if topic.key == WINNING.key)
    blank = lay_out(rules.for_players(players), players)
    return {"blank": blank, "sheet": sheet, "winning": winning, "small_print": small_print(rules, players)}


def start_page(
    library: RulesLibrary,
    owner: Owner,
    rules: str,
    group: Group | None,
    table: ClubTable | None = None,
    at: int = 0,
) -> Page:
    """`at` is the number of a table whose seating is not known here."""
    chosen = find(library, rules, NOBODY) if rules else None
    offers = [_offer(each, group.name) for each in library.of_group(group)] if group else []
    saved = [chosen] if chosen and chosen.saved else []
    offers += [_offer(each, "Saved rules") for each in (*library.owned_by(owner), *saved)]
    offers += [
        _offer(RulesEntry(each.based_on, each), game.wording.title)
        for game in GAMES.values()
        for each in game.presets
    ]
    once: dict[str, Json] = {}
    for each in [_offer(RulesEntry("", table.rules), "Tonight")] if table else offers:
        once.setdefault(each["key"], each)
    start = {
        "offers": list(once.values()),
        "chosen": chosen and chosen.key,
        "group": group and {"id": group.id, "members": [member.name for member in group.roll]},
        "table": table.key if table else "",
        "names": table and table.names,
        "club": _club(group, table, at),
        "longest": LONGEST_NAME,
    }
    return Page("pad/start.html", {"start": start, "group": group})


def paper_page(library: RulesLibrary, rules: str, players: str) -> Page:
    found = find(library, rules, NOBODY)
    counts = found.rules.playable_counts()
    count = players_among(players, counts, found.rules)
    return Page("pad/paper.html", {"key": found.key, "counts": counts} | blank_sheet(found.rules, count))


def pad_page(pad_id: str, pad: Pad, address: str | None = None) -> Page:
    return Page("pad/pad.html", {"heading": show_heading(pad) | {"id": pad_id, "site": address or ""}})


def pad_rules_page(pad_id: str, pad: Pad) -> Page:
    sheet = write_rules_sheet(pad.rules, len(pad.names), other_counts=False)
    return Page("pad/rules.html", {"pad_id": pad_id, "sheet": sheet})
