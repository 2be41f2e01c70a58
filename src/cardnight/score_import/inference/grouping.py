"""With names down a column: inferring what makes partners, and what tells one game from the next."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from itertools import groupby, islice, pairwise

from cardnight.score_import.cells import side_key
from cardnight.score_import.keys import Record, join_partners, key_of, read_records
from cardnight.score_import.report import BadSpreadsheet
from cardnight.score_import.roles import ADDED, GAME_KEYS, Role, every
from cardnight.score_import.rows import Row
from cardnight.score_import.tables import SAMPLE, Table


def infer_grouping(table: Table) -> None:
    if not (names := table.having(Role.NAME, Role.OPPONENT)):
        return
    records = list(islice(read_records(table), SAMPLE))
    if table.having(Role.ROUND) and _sides_change(records, names):  # as in a tournament
        at = table.having(Role.ROUND)[0]
        if len(names) > 1 or table.having(Role.TABLE):
            table.assign({at: Role.GAME})
        else:
            ways = {"Each is a game": Role.GAME, "They are rounds of one game": Role.ROUND}
            table.ask_role(f"The players change with {table.named(at)}. Is each a game?", ways, [at])
    for at in table.having(Role.IGNORED) if len(names) == 1 else ():
        role, words, _ = table.label(at)
        if role is Role.TEAM:  # teammates who never have scores of their own are partners
            table.assign({at: Role.TEAM})
            try:
                join_partners(table, read_records(table))
            except BadSpreadsheet:
                table.assign({at: Role.IGNORED})
        elif (not role or words in ("id", "venue", "location", "time")) and _groups_rows(table, records, at):
            ways = {"Games": Role.GAME, "Rounds": Role.ROUND, "Neither": Role.IGNORED}
            table.ask_role(f"Does {table.named(at)} tell games or rounds apart?", ways, [at])
    for at in table.having(*GAME_KEYS) if len(names) == 1 else ():
        if _leaves_alone(table, at, names[0]):
            ways = {"Yes": table.columns[at], "No, leave it out": Role.IGNORED}
            table.ask_role(f"Does {table.named(at)} tell games apart? Someone would play alone.", ways, [at])
    if len(names) == 1 and not table.having(Role.ROUND, Role.GAME, Role.TABLE):
        _ask_about_gaps(table, names[0])


def _leaves_alone(table: Table, at: int, name: int) -> bool:
    """In a list that has each person once, such a column may only describe them, as Room or Year does."""
    rows = table.down(*ADDED)[:SAMPLE]
    sizes = Counter(key_of(row.text(at)) for row in rows)
    is_a_list = len({row.text(name) for row in rows}) == len(rows) > 2 and "" not in sizes
    return is_a_list and len(sizes) > 1 and 1 in sizes.values()


def _sides_change(records: list[Record], names: list[int]) -> bool:
    """Whether some sides go and others come between two rounds of a game."""
    games: dict[Hashable, dict[int, set[Hashable]]] = defaultdict(lambda: defaultdict(set))
    for _, when, named in records:
        if isinstance(when.round, int):
            people = (side_key(row.text(at)) for row in named for at in names)
            games[when.game_key][when.round].add(frozenset().union(*people))
    pairs = (pair for game in games.values() for pair in pairwise(game.values()))
    return any(a - b and b - a and (len(names) > 1 or min(len(a), len(b)) > 1) for a, b in pairs)


def _groups_rows(table: Table, records: list[Record], at: int) -> bool:
    """Whether a column splits what is otherwise one game into runs of different names."""
    name = table.having(Role.NAME, Role.OPPONENT)[0]
    runs = [list(run) for _, run in groupby(records, lambda each: each.row.text(at))]
    are_groups = all(1 < len(run) == len({each.row.text(name) for each in run}) for run in runs)
    splits = any(a[-1].when.game_key == b[0].when.game_key for a, b in pairwise(runs))
    return are_groups and splits and all(run[0].row.text(at) for run in runs) and not table.having(Role.ROUND)


def _ask_about_gaps(table: Table, name: int) -> None:
    """An empty row may be all that ends a game."""
    records = list(read_records(table))
    gaps, groups = [], [[each.row.text(name) for each in records[:1]]]
    for (above, before, _), (row, when, _) in pairwise(records):
        between = range(above.number + 1, row.number)
        if between and before.game_key == when.game_key and table.rows.keys().isdisjoint(between):
            gaps.append(between[0])
            groups.append([])
        groups[-1].append(row.text(name))
    if not gaps or min(map(len, groups)) < 2:
        return
    table.body = sorted([*table.body, *(Row(each, ()) for each in gaps)])
    if any(set(a) & set(b) for a, b in pairwise(groups)) and table.across(Role.ROUND):
        table.assign(rows=every(gaps, Role.GAME))
    else:
        text = f"Does a new game start after each empty row, such as row {gaps[0]}?"
        table.ask_role(text, {"Yes": Role.GAME, "No": Role.IGNORED}, rows=gaps)
