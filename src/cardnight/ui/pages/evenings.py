"""An evening's pages: the desk, the big screen, what is printed, and the games behind a ranking."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from cardnight.clubs import standings
from cardnight.clubs.evening import Evening, Progress, blank_game, names_for_a_pad
from cardnight.clubs.names import folded
from cardnight.clubs.night import METHODS, Night, people_in, table_key
from cardnight.clubs.ranking import Ranking
from cardnight.clubs.saved_rules import RulesEntry
from cardnight.clubs.table_sizes import mix
from cardnight.engine.catalogue import PRESETS
from cardnight.engine.errors import NotFound
from cardnight.engine.results import Played, Sides, Slot
from cardnight.engine.words import counted, listed
from cardnight.ui.pages.pads import ClubTable, blank_sheet
from cardnight.ui.pages.words import WORDS
from cardnight.ui.qr import qr_rows
from cardnight.ui.rendering import Page

Json = dict[str, Any]

BY_EDGE = (
    "Ranked by edge: how many points better than the same seats did with the same cards at the other tables, "
    "in the deals that they played too."
)


class Table(NamedTuple):
    """One table in one game."""

    slot: Slot
    game: str  # its sitting's id
    people: list[list[int]]  # by side
    sides: Sides  # those that have a total, or will
    result: Played | None
    progress: Progress | None

    @property
    def number(self) -> int:
        return self.slot.table

    @property
    def key(self) -> str:
        return table_key(self.slot)

    @property
    def size(self) -> int:
        return sum(map(len, self.people))

    @property
    def status(self) -> str:
        return "Finished" if self.result else self.progress.status if self.progress else ""

    @property
    def scored(self) -> Played | Progress | None:
        return self.result or self.progress


def ranking_of(games: Sequence[Played], people: Collection[str], rule: Ranking) -> Json:
    """What the macro `evening_table` draws."""
    edges, is_mixed = standings.had_same_cards(games), len(set(map(standings.size_of, games))) > 1
    sentence = BY_EDGE if edges else rule.sentence(any(game.low_wins for game in games), is_mixed)
    lines = standings.evening(games, people, rule)
    return {"lines": lines, "edges": edges, "games": games, "rule": rule, "sentence": sentence}


def club_table(night: Night, slot: Slot, evening_members: dict[int, str]) -> ClubTable:
    names = names_for_a_pad(night, slot, evening_members)
    return ClubTable(table_key(slot), night.rules, names, slot.table, night.sittings[slot.sitting - 1].id)


def _tables(evening: Evening, night: Night, number: int) -> list[Table]:
    sitting, tables = night.sittings[number - 1], []
    for table in range(1, len(sitting.tables) + 1):
        slot = Slot(night.id, number, table)
        result, sides = evening.result(slot), blank_game(night, slot, evening.members).sides
        sides = result.sides if result and len(result.sides) >= len(sides) else sides
        progress = evening.under_way.get(table_key(slot))
        tables.append(Table(slot, sitting.id, night.sides_at(sitting, table), sides, result, progress))
    return tables


def _page(template: str, evening: Evening, **more: object) -> Page:
    night, names = evening.night, evening.names
    games = [_tables(evening, night, n + 1) for n in range(len(night.sittings))] if night else []
    values = {
        "evening": evening,
        "night": night,
        "path": f"/g/{evening.group}",
        "words": WORDS,
        "people": names,
        "roll": sorted(names, key=lambda person: folded(names[person])),
        "games": games,
        "tables": games[-1] if games else [],
        "ranked": ranking_of(evening.games, evening.ranked, evening.ranking),
    }
    return Page(f"evenings/{template}.html", values | more)


def _forecast(night: Night) -> str:
    """Such as "4 tables of 4 and 1 table of 6"."""
    sizes = mix(len(night.present), night.size, night.sizes)
    parts = [f"{counted(sizes.count(size), 'table')} of {size}" for size in dict.fromkeys(sizes)]
    resting = len(night.present) - sum(sizes)
    return listed(parts) + (f", with {resting} sitting out" if resting else "") if sizes else ""


def desk_page(evening: Evening, own_rules: list[RulesEntry], unsent: int = 0) -> Page:
    offered = own_rules + [RulesEntry(key, rules) for key, rules in PRESETS.items()]
    night = evening.night
    return _page(
        "desk",
        evening,
        offered=offered,
        chosen=[each for each in offered if each.key == evening.usual.rules],
        methods=METHODS,
        forecast=_forecast(night) if night else "",
        unsent=unsent,
    )


def screen_page(evening: Evening) -> Page:
    return _page("screen", evening)


def printed_page(evening: Evening, what: str) -> Page:
    if (night := evening.night) is None:
        raise NotFound("no-such-evening", "There is nothing to print until an evening has begun.")
    seated = [seats for seats in night.sitting.tables if people_in(seats)]
    if what == "cards":
        count = len(night.sitting.tables) or len(mix(len(evening.members), night.size, night.sizes)) or 1
        return _page(what, evening, codes=[_code(evening, night, n + 1) for n in range(count)])
    if what == "sheets":
        slots = [slot for slot in night.paper_tables() if slot.sitting == len(night.sittings)]
        sizes = {slot.table: len(names_for_a_pad(night, slot, evening.members)) for slot in slots}
        sheets = {size: blank_sheet(night.rules, size) for size in {night.size, *sizes.values()}}
        return _page(
            what, evening, sheets={n: sheets[size] for n, size in (sizes or {0: night.size}).items()}
        )
    return _page(what, evening, seated=seated)


def _code(evening: Evening, night: Night, table: int) -> Json:
    """It names no game or evening, so the card lasts."""
    link = f"{evening.site}/pad?{urlencode({'group': evening.group, 'at': table, 'rules': night.rules_key})}"
    rows = qr_rows(link)
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark == "1")
    return {"link": link, "size": len(rows), "path": "".join(squares)}


def behind_page(
    path: str, title: str, lines: Sequence[standings.Line], name: str, rule: Ranking, sentence: str
) -> Page:
    """One person's games in a ranking."""
    line = next((line for line in lines if line.names == (name,)), None)
    if line is None:
        raise NotFound("no-such-player", "Nobody of that name has a game in this ranking.")
    entries = sorted([*line.entries, *line.dropped], key=lambda each: (each.game.day, each.game.slot or ()))
    values = {
        "path": path,
        "title": title,
        "line": line,
        "entries": entries,
        "rule": rule,
        "sentence": sentence,
    }
    return Page("evenings/behind.html", values | {"words": WORDS})


def behind_an_evening(path: str, ranked: Json, name: str) -> Page:
    return behind_page(path, "The evening", ranked["lines"], name, ranked["rule"], ranked["sentence"])
