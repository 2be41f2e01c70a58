"""A file of games on its way into a history: an old score sheet, or an export."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from difflib import get_close_matches
from functools import cached_property

from cardnight.core.rules import Rules
from cardnight.core.words import quoted
from cardnight.groups import importing
from cardnight.groups.errors import GroupRefusal
from cardnight.groups.group import MOST_MEMBERS, Group
from cardnight.groups.names import LONGEST_NAME, bare, folded, tidy
from cardnight.match.catalogue import GAMES
from cardnight.sheets.cells import MOST_POINTS
from cardnight.sheets.reading import read_pages, read_rows
from cardnight.sheets.report import Report, SheetGame
from cardnight.store.history import Played, game_id

MOST_GAMES, MOST_NAMES = 20_000, 500
MOST_ROUNDS = 400  # in one game: an export has a column for each

# Whom a name in the file means: a member's id, or one of these.
NEW, GUEST = "new", "guest"
Choice = int | str

_PARTNERS = re.compile(r"(?<=\S) (?:\+|and|/) (?=\S)|(?<=[^\W\d]) ?[&/+] ?(?=[^\W\d])|(?<=\S) & (?=\S)", re.I)
_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s\0]*\{[\s\0]*\"")


@dataclass
class Upload:
    games: list[Played]  # a sheet's have no rules yet, and `date.min` where it gives no day
    notes: list[str]
    members: set[str] | None  # an export says who were members; a sheet does not

    @property
    def is_export(self) -> bool:
        return self.members is not None

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for game in self.games for side in game.sides for name in side))

    def guesses(self, group: Group) -> dict[str, Choice]:
        """An export's names are exact. A sheet's "Jose" or "Ada L." may well be a member."""
        known = {folded(name): each.id for each in group.members for name in each.former_names}
        known |= {folded(each.name): each.id for each in group.members}
        guesses: dict[str, Choice] = {
            name: known[folded(name)] for name in self.names if folded(name) in known
        }
        room = MOST_MEMBERS - len(group.members)
        for name in (name for name in self.names if name not in guesses):
            near = None if self.is_export else _nearest(name, group)
            if near is not None and near not in guesses.values():
                guesses[name] = near
            elif room > 0 and len(name) <= LONGEST_NAME and (self.members is None or name in self.members):
                guesses[name], room = NEW, room - 1
        return {name: guesses.get(name, GUEST) for name in self.names}

    def settled(self, rules: Rules, day: date) -> "Upload":
        """A sheet, with what it does not say."""
        low_wins = GAMES[rules.family].low_wins
        dated = (replace(game, day=day) if game.day == date.min else game for game in self.games)
        games = [
            replace(game, rules=rules.name, based_on=rules.based_on, low_wins=low_wins) for game in dated
        ]
        return replace(self, games=games)

    def bring_into(self, group: Group, choices: Mapping[str, Choice]) -> list[Played]:
        """Add the new members, and answer with the games under members' names."""
        meant = {name: _meant(group, name, choices.get(name, GUEST)) for name in self.names}
        games = []
        for number, game in enumerate(self.games, 1):
            written = Counter(meant[name] for name in {name for side in game.sides for name in side})
            if twice := [name for name, count in written.items() if count > 1]:
                raise GroupRefusal("same-member", f"Two players in game {number} cannot both be {twice[0]}.")
            games.append(game.renamed(meant.__getitem__))
        return games


def read_upload(data: bytes, file_name: str, group: Group) -> Upload:
    """Its bytes say what it is. `ValueError` names the file, the place and the cause."""
    report = Report(file_name)
    if _JSON.match(data):
        export = importing.from_json(data, report)
    elif rows := next(filter(importing.is_export, (pages := read_rows(data, report)).values()), None):
        export = importing.from_rows(rows, report)
    else:
        export = None
    if export:
        upload = Upload(export.games, list(map(str, report.notes())), export.members)
    else:
        reading = read_pages(pages, report)
        upload = Upload(_from_sheet(reading.games, group), list(map(str, reading.notes)), None)
    _check_size(upload, report)
    if again := [each for each, count in Counter(game.id for game in upload.games).items() if count > 1]:
        raise report.refusal(f"two games have the id {quoted(again[0])}.")
    return upload


def _check_size(upload: Upload, report: Report) -> None:
    """What is stored must be fit to show, and to export and import again."""
    for what, count, most in (
        ("games", len(upload.games), MOST_GAMES),
        ("names", len(upload.names), MOST_NAMES),
        ("rounds in one game", max((len(game.rounds) for game in upload.games), default=0), MOST_ROUNDS),
    ):
        if not 1 <= count <= most:
            raise report.refusal(f"it has {count:,} {what}, and may have 1 to {most:,}.")
    for number, game in enumerate(upload.games, 1):
        if any(abs(points) > MOST_POINTS for scores in game.rounds for points in scores):
            raise report.refusal(f"a round of game {number} adds up to more than {MOST_POINTS:,} points.")
    for name in upload.names:
        if not 1 <= len(name) <= importing.LONGEST_TEXT:
            raise report.refusal(f"{quoted(name)} cannot be a player's name.")


def _from_sheet(games: list[SheetGame], group: Group) -> list[Played]:
    """A game's id comes from its names and scores, so a sheet that has grown adds only its new games."""
    members = {folded(member.name) for member in group.members}
    seen: Counter[bytes] = Counter()
    played = []
    for game in games:
        mark = hashlib.sha256(repr((game.names, game.rounds, game.date)).encode()).digest()
        seen[mark] += 1
        sides = tuple(
            (name,) if folded(name) in members else tuple(_PARTNERS.split(name))
            for name in map(tidy, game.names)
        )
        source = f"sheet/{mark.hex()}/{seen[mark]}"
        played.append(
            Played(game_id(source), game.date or date.min, "sheet", "", "", False, sides, game.rounds)
        )
    return played


def _nearest(name: str, group: Group) -> int | None:
    """The one member who differs only in accents, in a surname or initial, or by a slip."""
    wanted, names = bare(name), {member.id: bare(member.name) for member in group.members}
    slips = get_close_matches(wanted[:LONGEST_NAME], names.values(), cutoff=0.85)
    alike = (
        [each for each, own in names.items() if own == wanted]
        or [
            each
            for each, own in names.items()
            if own.startswith(f"{wanted} ") or wanted.startswith(f"{own} ")
        ]
        or [each for each, own in names.items() if own in slips]
    )
    return alike[0] if wanted and len(alike) == 1 else None


def _meant(group: Group, name: str, choice: Choice) -> str:
    if isinstance(choice, int):
        return group.member(choice).name
    if choice == NEW:
        return (group.called(name) or group.add(name)).name
    # A history knows its players by name, so a member's namesake needs another.
    return f"{name} (guest)" if group.called(name) else name
