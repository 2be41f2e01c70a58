"""Each store's statements, on both databases."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from cardnight.clubs.saved_rules import Row
from cardnight.engine.results import Slot
from cardnight.server.tables.service import TableService
from cardnight.store.database import open_database
from cardnight.store.groups import GroupStore
from cardnight.store.pads import PadStore
from cardnight.store.results import Scorer
from cardnight.store.saved_rules import RulesStore
from cardnight.store.tables import TableStore
from cardnight.store.transactions import Conflict
from tests.server.clubs.clubs import played
from tests.store.helpers import started

AWKWARD = {"name": "Zoë 🂡 '); --", "huge": 2**200, "half a pair": "\ud800", "nothing": "\0"}


@pytest.fixture
def engine(tmp_path, database):
    opened = open_database(tmp_path, database)
    yield opened
    opened.dispose()


def test_saved_rules(engine):
    store = RulesStore(engine)
    for row in (Row("a", "me", {}), Row("b", "me", {}), Row("c", "you", {}), Row("a", "me", AWKWARD)):
        store.save(row)
    assert store.owned_by("me") == [Row("a", "me", AWKWARD), Row("b", "me", {})]
    store.delete("a")
    assert [store.find(each) for each in ("a", "c", "c\0")] == [None, Row("c", "you", {}), None]


def test_pads(engine):
    store = PadStore(engine)
    store.create("pad", "scorer", AWKWARD)
    store.append("pad", 1, {"n": 1})
    with pytest.raises(Conflict):
        store.append("pad", 1, {"n": 2})
    assert store.find("pad") == ("scorer", AWKWARD, [{"n": 1}])
    assert abs(store.changed_at("pad") - datetime.now(UTC)) < timedelta(minutes=10)
    assert store.find("pad\0") is None


def test_groups_and_their_history(engine):
    store = GroupStore(engine)
    old, tonight = played("Zoë Cy", (1, 2)), played("Zoë Cy", (3, 4), slot=Slot("tonight", 1, 1))
    store.create("club", {})
    store.replace("club", 0, AWKWARD, [old])
    with pytest.raises(Conflict):
        store.replace("club", 0, {}, [tonight])
    assert (store.latest("club"), store.games("club", None)) == ((1, AWKWARD), [old])

    with store.results("club") as rows:
        rows.put(tonight, None)
        rows.put(replace(old, rounds=((5, 6),), day=date(2030, 1, 1)), old)
    assert store.games("club", None) == [replace(old, rounds=((5, 6),)), tonight]
    assert store.games("club", "tonight") == [tonight]
    with store.results("club") as rows:
        rows.remove(tonight, "deleted")
        assert (
            [each[:2] for each in rows.earlier()],
            [each[:2] for each in rows.earlier(night="tonight")],
        ) == (
            [(tonight, "deleted"), (old, "replaced")],
            [(tonight, "deleted")],
        )
        rows.pads.create("pad", "secret", {})
        rows.set_scorer("tonight.1.1", Scorer("pad", devices=["phone"]))
        assert rows.scorer("tonight.1.1").devices == ["phone"]
    store.replace("club", 1, {}, [], ended={"id": "tonight"})
    assert (len(store.games("club", None)), store.nights("club", 5)) == (1, [{"id": "tonight"}])
    assert [store.latest(each) for each in ("club\0", "\ud800")] == [None, None]
    store.delete("club")
    with store.results("club") as rows:
        rows.put(old, None)
        assert (rows.earlier(), rows.scorer("tonight.1.1")) == ([], Scorer())
    assert store.nights("club", 5) == []
    assert (store.latest("club"), store.games("club", None)) == (None, [])


def test_the_latest_tables_and_those_that_wait_for_bots(engine):
    service = TableService(TableStore(engine))
    (bots, _), (people, _) = started(service, bots=1, opening_flips=2), started(service)
    assert service.store.waiting_for_bots() == [bots.id]
    [(table_id, changed)] = service.store.newest(1)
    assert table_id == people.id
    assert abs(changed - datetime.now(UTC)) < timedelta(minutes=10)
