"""Each target gives bytes to one reader. What the reader accepts is then used, and must work."""

import io
import json
import random
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardnight import IllegalMove, Match
from cardnight.clubs import exporting
from cardnight.clubs.group import Group
from cardnight.clubs.uploads import read_upload
from cardnight.engine import record
from cardnight.engine.catalogue import preset
from cardnight.engine.errors import BadRules, Invalid
from cardnight.engine.files import decode
from cardnight.engine.house_rules import rules_file
from cardnight.engine.house_rules.rules_sheet import write_rules_sheet
from cardnight.games.solitaire.solver.holes import tableau_of
from cardnight.games.solitaire.solver.solving import solve_hole
from cardnight.score_import import BadSpreadsheet
from cardnight.solver import read_board
from cardnight.tables.review import Review
from cardnight.ui.editor.form import fill_in, read_form
from fuzz import seeds
from fuzz.mutation import Texts, Trees
from fuzz.refusals import Refused, may_refuse

NAME = "given-file"


def moves(data):
    number, *steps = data.decode(errors="surrogateescape").split("\n")
    match = _case(int(number) % len(seeds.cases()) if number.isdecimal() and len(number) < 9 else 0).copy()
    for step in steps[:20]:
        seat, _, move = step.partition(" ")
        seat = int(seat) if seat in tuple("01234567") else 0
        before = match.view(None).to_dict()
        try:
            with may_refuse(IllegalMove):
                match.check(seat, move)
        except Refused:
            with suppress(IllegalMove):
                match.play(seat, move)
            assert match.view(None).to_dict() == before, "a refused move changes nothing"
        else:
            match.play(seat, move)
    _play_on(match, 1)


@cache
def _case(number):
    return Match(**seeds.setting_of(seeds.cases()[number]), seed=1)


def positions(data):
    given = _shaped(data, rules=object, players=object, house=object, position=object)
    with may_refuse():
        match = Match(**given | {"rules": preset(given["rules"])}, seed=1)
    _play_on(match, 4)
    for seat in match.to_act[:1]:
        Match(match.rules, match.players, seed=2, position=match.view(seat).to_dict())
    again = Match._from_record(record.Record.read(seeds.record_of(match).decode(), NAME), NAME)
    assert again.view(0).to_dict() == match.view(0).to_dict()


def rules_files(data):
    with may_refuse(naming=NAME):
        rules = rules_file.read_upload(data, NAME)
    _use_rules(rules, rules.likely_players())


def settings(data):
    name, *given = data.decode(errors="surrogateescape").split("\n")
    with may_refuse():
        rules = preset(name).with_house(rules_file.read_settings(given))
        rules.for_players(rules.default_players())
    _use_rules(rules, rules.default_players())


def forms(data):
    given = _shaped(data, based_on=str, players=int, fields=dict)
    fields = {key: str(text) for key, text in given["fields"].items()}
    with may_refuse(BadRules):
        reading = read_form(preset(given["based_on"]), given["players"], fields)
    if not reading.is_sound:
        raise Refused(reading.remarks)
    _use_rules(reading.rules, given["players"])


def _use_rules(rules, players):
    str(write_rules_sheet(rules, players)).encode()
    fill_in(rules)
    again = rules_file.read_upload(rules_file.write_rules_file(rules).encode(), NAME)
    assert again.for_players(players).to_dict() == rules.for_players(players).to_dict()
    _play_on(Match(rules, players, seed=1), 3)


def records(data):
    with may_refuse(naming=NAME):
        read = record.Record.read(decode(data, record.MOST_BYTES, NAME), NAME)
        review = Review.of(read, NAME)
    shown = [review.show(), *(each.show() for each in review.rounds.values())]
    json.dumps([shown, review.first_deal.rules.name], ensure_ascii=False).encode()
    _play_on(Match._from_record(read, NAME), 1)


def boards(data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, NAME).write_bytes(data)
        with may_refuse(naming=NAME):
            position = read_board(Path(folder, NAME))
    with may_refuse():
        tableau = tableau_of(position, None)
    solution = solve_hole(tableau, best=True)
    match = Match("golf-solitaire", position=position, seed=1)
    for move in solution.moves:
        match.play(0, move)
    assert match.scores == ((solution.score,),)


def uploads(data):
    """A score sheet or a history. What is taken in must come back from its own export."""
    group = Group("id", "Ours")
    group.add("Ada")
    with may_refuse(BadSpreadsheet, naming=NAME):
        upload = read_upload(data, NAME, group)
    if not upload.games:
        assert upload.reading.questions or str(upload.reading.refusal).startswith(NAME)
        raise Refused(upload.reading.refusal)
    if not upload.is_export:
        upload = upload.under(preset("golf-6"))
    with may_refuse(Invalid):
        games = upload.bring_into(group, upload.guesses(group), day=date(2025, 3, 1))
    for write in (exporting.as_json, exporting.as_csv):
        assert read_upload(write(games, ["Ada"]), NAME, group).games == games


def workbooks(data):
    named = (part.partition(b"\n") for part in data.split(seeds.PART)[1:])
    parts = {repr(name[:99])[2:-1]: content for name, _, content in named}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for name, content in parts.items():
            package.writestr(zipfile.ZipInfo(name), content)
    uploads(file.getvalue())


def _shaped(data, **kinds):
    """JSON with just these keys. Anything else would never reach the reader."""
    with suppress(ValueError, RecursionError):
        given = json.loads(data)
        if isinstance(given, dict) and all(
            key in given and isinstance(given[key], kinds[key]) for key in kinds
        ):
            return {key: given[key] for key in kinds}
    raise Refused


def _play_on(match, count):
    luck = random.Random(1)
    for _ in range(count):
        for seat in match.to_act[:1]:
            str(match.view(seat)).encode()
            match.play(seat, str(luck.choice(match.legal_moves(seat))))


class Target(NamedTuple):
    read: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]
    mutator: type


TARGETS = {
    "moves": Target(moves, seeds.moves, Texts),
    "positions": Target(positions, seeds.positions, Trees),
    "rules": Target(rules_files, seeds.rules_files, Texts),
    "settings": Target(settings, seeds.settings, Texts),
    "forms": Target(forms, seeds.forms, Trees),
    "records": Target(records, seeds.records, Trees),
    "boards": Target(boards, seeds.boards, Texts),
    "csv": Target(uploads, seeds.csv_files, Texts),
    "xlsx": Target(workbooks, seeds.workbooks, Texts),
    "histories": Target(uploads, seeds.histories, Trees),
}
