"""One table's search for melds is bounded, can be stopped, and holds up no other table."""

import asyncio
import signal
import threading
from contextlib import ExitStack

import pytest

from cardnight import Match
from cardnight.engine.errors import NotNow
from cardnight.engine.record import Record
from cardnight.engine.time_limit import OutOfTime, TimeLimit, check_time
from cardnight.server.tables import searches
from cardnight.server.tables.searches import Searches
from cardnight.tables import review
from tests.positions import ENDLESS_RULES, LATE, endless_hand
from tests.serving import Server, eventually, run_async, socket_to, tables_at


def endless_table(server, people=range(4)):
    return server.stored_table("canasta-modern", 4, endless_hand(), people, ENDLESS_RULES)


class Endless:
    """Work that searches until it is stopped, and notes the threads that it ran on."""

    def __init__(self):
        self.threads = []

    def __call__(self):
        self.threads.append(threading.current_thread().name)
        while True:
            check_time()

    async def reaches_the_long_thread(self):
        while not any(name.startswith("long") for name in self.threads):
            await asyncio.sleep(0.01)


@pytest.fixture
def no_long_limit(monkeypatch):
    monkeypatch.setattr(searches, "SHORT", 0.02)
    monkeypatch.setattr(searches, "LONG", 3600)


def test_a_long_search_holds_up_only_its_own_table_until_it_is_stopped(no_long_limit):
    def needs_a_thread():
        while not threading.current_thread().name.startswith("short"):
            check_time()
        return "found"

    async def play():
        pool, first, second = Searches(), Endless(), Endless()
        stuck = asyncio.create_task(pool.run("a", first))
        await first.reaches_the_long_thread()
        waiting = asyncio.create_task(pool.run("a", second))
        assert await pool.run("b", needs_a_thread) == "found"
        assert not any("search" in name for name in second.threads)
        waiting.cancel()
        pool.stop("a")
        with pytest.raises(NotNow, match="too many ways"):
            await stuck

    run_async(play())


def test_a_search_ends_with_the_server(no_long_limit):
    pool, work = Searches(), Endless()

    async def leave():
        asker = asyncio.create_task(pool.run("a", work))
        await work.reaches_the_long_thread()
        assert not asker.done()

    run_async(leave())
    assert pool._long.submit(int).result(timeout=60) == 0


def test_deleting_a_table_stops_its_search(tmp_path, no_long_limit):
    with tables_at(tmp_path) as service:
        table_id, work = service.create(Match("golf-6").rules), Endless()

        async def delete():
            asker = asyncio.create_task(
                service.transactions.work_on(service.transactions.latest(table_id), lambda _: work())
            )
            await work.reaches_the_long_thread()
            service.transactions.delete(table_id)
            with pytest.raises(NotNow):
                await asker

        run_async(delete())


def test_the_engine_heeds_a_limit():
    match = Match("canasta-modern", 4, house=ENDLESS_RULES, position=endless_hand())
    for search in (lambda: match.legal_moves(0), lambda: match.check(0, "ask")):
        with pytest.raises(OutOfTime):
            TimeLimit().run(0, search)


@pytest.mark.slow
def test_a_huge_hand_can_still_be_played_and_others_play_meanwhile(tmp_path):
    with Server(tmp_path) as server, ExitStack() as sockets:
        hard, other = endless_table(server), server.stored_table("golf-6", 2, LATE)
        reconnects = [sockets.enter_context(socket_to(hard, {"token": hard.tokens[0]})) for _ in range(45)]
        with socket_to(other, {"token": other.tokens[0]}) as pushed:
            assert pushed(seq=pushed()["seq"], move="draw")["view"]["holding"] == "7s"
        (legal,) = {tuple(pushed()["legal"]) for pushed in reconnects}
        assert {move.split()[0] for move in legal} == {"meld", "discard"}
        refused = hard.post("moves", 0, seq=hard.get()["seq"], move="ask")
        assert (refused.status_code, refused.json()["code"]) == (422, "cannot-go-out")
        assert hard.play(0, legal[-1])["to_act"] == [1]

        interrupted = endless_table(server)
        sockets.enter_context(socket_to(interrupted, {"token": interrupted.tokens[0]}))
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0


def test_a_bot_plays_a_huge_hand(server):
    table = endless_table(server, people=(1,))
    assert eventually(table.moves)
    table.delete("", 1).raise_for_status()


def test_the_coach_passes_over_a_hand_too_large_to_search(tmp_path, monkeypatch):
    monkeypatch.setattr(review, "LONGEST_SEARCH", 0)
    match = Match("canasta-modern", 4, house=ENDLESS_RULES, position=endless_hand())
    match.play(0, "discard Ks")
    match.save(tmp_path / "game.json")
    record = Record.read((tmp_path / "game.json").read_text(), "game.json")
    assert review.Review.of(record, "game.json").round(1).judge(0) == ([], 1)
