"""Inferring the columns and headings that say whose a figure is, and when it was scored."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mode

from cardnight.score_import.cells import is_score, number, plain
from cardnight.score_import.dates import is_date, is_month
from cardnight.score_import.keys import heading_names
from cardnight.score_import.labels import (
    is_counted,
    is_name,
    is_round,
    label,
    means,
    mentions,
    says_score,
    split_name,
)
from cardnight.score_import.report import letters
from cardnight.score_import.roles import FIGURES, GAME_KEYS, KEYS, PEOPLE, Role, every
from cardnight.score_import.rows import Row
from cardnight.score_import.tables import Answer, Table


def infer_keys(table: Table) -> None:
    headings = every((row.number for row in table.headings), Role.HEADING)
    table.assign({at: _key_role(table, at) for at in table.columns}, headings)
    dates = table.having(Role.DATE)
    if real := [at for at in dates if table.mostly(at, is_date)]:  # and not a weekday
        table.assign(every(set(dates) - {real[0]}, Role.IGNORED))
    if not table.having(Role.NAME) and not table.across(Role.NAME):
        _find_names(table)
    for row in table.headings:
        table.assign(rows={row.number: _heading_role(table, row)})
    if table.across(Role.NAME) and not table.having(Role.NAME):
        _check_names_across(table)
    if (
        table.having(Role.TABLE)[1:]
        and not table.across(*KEYS, Role.NAME)
        and len(table.having(Role.NAME)) == 1
    ):
        table.assign(every(table.having(Role.TABLE), Role.IGNORED))  # where each sat, hand by hand
    for at in table.having(Role.ROUND):
        texts, (role, words, _) = list(filter(is_round, table.samples[at])), table.label(at)
        is_serial = (role is not Role.ROUND or words in ("no", "nr", "#")) and all(map(str.isdecimal, texts))
        is_serial = is_serial and len(set(texts)) == len(texts) and bool(table.having(Role.NAME) or real)
        if texts and (is_serial or (role is not Role.ROUND and _are_places(table, at, texts))):
            table.assign({at: Role.IGNORED})
        elif texts and table.across(Role.ROUND):  # a tournament's round, with its hands across
            table.assign({at: Role.GAME})


def _are_places(table: Table, at: int, texts: list[str]) -> bool:
    """Whether "1st" and "2nd" rank the sides: they follow the scores, or no side has two in a game."""
    if any(mentions("round", plain(text)) for text in texts):
        return False
    if all(each < at for each in table.figure_columns()):
        return True
    names, keys = table.having(Role.NAME), table.having(Role.NAME, *GAME_KEYS)
    sides = [tuple(map(row.text, keys)) for row in table.body if row.numeric()]
    return bool(names) and len(set(sides)) == len(sides)


def _key_role(table: Table, at: int) -> Role:
    (role, words, count), texts, is_first = table.label(at), table.samples[at], at == min(table.columns)
    if mentions("personal_date", words) and table.mostly(at, is_date):
        return Role.IGNORED
    if role in KEYS and count is None:
        if words in ("games", "rounds", "hands") and not is_first and not _counts_up(texts):
            return Role.IGNORED
        return Role.GAME if any(re.match("(?i)semi|quarter", text) for text in texts) else role
    if role in PEOPLE:
        return Role.ROUND if table.mostly(at, _is_part) else Role.IGNORED
    is_player = words and not role and table.mostly(at, is_score)  # whose scores may look like 3/4
    if role not in FIGURES and not is_player and table.mostly(at, is_date):
        return Role.DATE
    if table.mostly(at, lambda text: label(text).role in (Role.GAME, Role.TABLE)):
        return Role.TABLE if table.mostly(at, lambda text: label(text).role is Role.TABLE) else Role.GAME
    if table.mostly(at, lambda text: number(text) is None and (is_round(text) or _is_part(text))):
        return Role.ROUND
    if is_first and role not in (Role.IGNORED, Role.SCORE, Role.TOTAL, Role.ROUND):
        is_counting = _counts_up(texts) or ((role or not words) and texts in (["1"], ["1", "2"]))
    else:
        is_counting = not role and not is_date(table.heading(at)) and len(texts) > 3 and _counts_up(texts)
    return Role.ROUND if is_counting else Role.IGNORED


def _is_part(text: str) -> bool:
    """Such as "Books" or "Front 9", but not "The Wild Cards"."""
    role, words, _ = label(text)
    return (role in (Role.PART, Role.SCORE) or means("half", words)) and not split_name(text)[0]


def _counts_up(texts: list[str]) -> bool:
    """Whether they go 1, 2, 3 and so on, as no player's scores do."""
    figures = list(map(number, texts))
    counts = [each for each in figures if each is not None]
    begins = counts[:3] in ([1, 2, 3], [0, 1, 2], [1, 2, 1]) or figures == [1, 2, None]
    return begins and all(b in (1, a + 1) for a, b in pairwise(counts))


def _find_names(table: Table) -> None:
    """The columns of names, unless the names go across."""
    free = [at for at in table.having(Role.IGNORED) if at not in table.chosen_columns]
    free = [at for at in free if not table.mostly(at, lambda text: means("status", label(text).words))]
    worded = [at for at in free if table.holds_names(at) and not table.mostly(at, _is_part)]
    figures = table.figure_columns()
    players, surnames, teams, rivals = ([at for at in worded if table.label(at).role is r] for r in PEOPLE)
    if not any(table.label(at).words.startswith(("los", "runner")) for at in rivals):
        rivals = [at for at in rivals if not table.label(at).words.startswith("winn")]
    numbered = [at for at in figures if table.label(at).words in ("player", "team", "pair")]
    sides = teams if len(teams) > max(len(players), 1) else players or teams
    if names := sorted(sides + rivals) or numbered:
        table.assign(every(names, Role.NAME) | every(surnames, Role.SURNAME))
        if len(names) == 2 and (rivals or table.label(names[1]).role is Role.TEAM):
            _check_opponents(table, names)
        return
    headings = map(table.headings[0].text, figures)
    heads_scores = any(is_counted(text) or label(text).role is Role.SCORE for text in headings)
    if heads_scores or not any(_has_names(table, row) for row in table.headings):
        corners = [
            at for at in table.having(*KEYS) if table.holds_names(at) and not table.mostly(at, _is_part)
        ]
        worded = [at for at in worded if table.label(at).role is not Role.IGNORED] or corners[-1:]
        table.assign(every(worded, Role.NAME))
        if 1 < len(worded) != sum(says_score(table.heading(at)) for at in figures):
            table.ask(f"Which of {table.named(*worded)} has the names?", *table.one_of(worded, Role.NAME))


def _has_names(table: Table, heading: Row) -> bool:
    return any(name for name, _ in heading_names(table, heading).values())


def _check_opponents(table: Table, names: list[int]) -> None:
    """Where everyone has a row of their own, the opponent only says who met."""
    pairs = Counter(tuple(map(row.text, names)) for row in table.body if row.numeric())
    is_mirrored = all(pairs[pair[::-1]] == count for pair, count in pairs.items())
    if is_mirrored and table.label(names[1]).words.startswith(("opp", "v")):
        table.assign({names[1]: Role.OPPONENT})
    elif len(table.figure_columns()) == 1:
        answers = *table.one_of(names, Role.NAME), Answer("They are partners", every(names, Role.NAME))
        table.ask(f"There is one score for {table.named(*names)}. Whose is it?", *answers)


def _heading_role(table: Table, row: Row) -> Role:
    figures = table.figure_columns()
    texts = list(filter(None, map(row.text, figures)))
    if any(is_date(text) or re.fullmatch(r"[34]\d{4}", text) for text in texts):  # or a date's number
        return Role.DATE
    if table.having(Role.NAME) and sum(map(is_month, texts)) > 1:
        return Role.GAME
    if roles := [label(text).role for text in texts if label(text).number is not None]:
        corner = [label(text).role for text in row.texts[: figures[0]] if text]
        says_games = corner[-1:] == [Role.GAME] and not table.having(Role.GAME)
        is_years = all(1900 < (number(text) or 2000) < 2100 for text in texts) and number(texts[0])
        role = Role.GAME if says_games or is_years or table.having(Role.TABLE)[1:] else mode(roles)
        return role if role in KEYS else Role.ROUND
    is_parts = row is not table.headings[0] and len(set(texts)) < len(texts) and table.across(Role.NAME)
    return Role.HEADING if is_parts or table.having(Role.NAME) or not _has_names(table, row) else Role.NAME


def _check_names_across(table: Table) -> None:
    """They may be two rows of partners, or no names at all where words go down the side too."""
    corner, rows = min(table.columns), [row.number for row in table.across(Role.NAME)]
    if len(rows) > 1:
        text = f"Are the names in row {rows[-2]} the partners of those in row {rows[-1]}?"
        table.ask_role(text, {"Yes": Role.NAME, "No": Role.HEADING}, rows=[rows[-2]])
    if table.columns[corner] is not Role.IGNORED or table.having(Role.ROUND) or table.label(corner).role:
        return
    if table.holds_names(corner) and not table.having(*GAME_KEYS):
        down = every(table.figure_columns(), Role.SCORE) | {corner: Role.NAME}
        table.ask(
            f"Are the players' names across row {rows[0]}, or down column {letters(corner + 1)}?",
            Answer("Across, with a round in each row", {corner: Role.ROUND}, {rows[0]: Role.NAME}),
            Answer("Across, with a game in each row", {corner: Role.GAME}, {rows[0]: Role.NAME}),
            Answer("Down, with a round in each column", down, {rows[0]: Role.ROUND}),
            Answer("Down, with a game in each column", down, {rows[0]: Role.GAME}),
        )
    elif not is_name(table.heading(corner)) or Role.TOTAL in (label(t).role for t in table.samples[corner]):
        table.assign({corner: Role.ROUND})
