"""Plays a game, and checks all the way what must hold in any."""

import json
import random
from collections import Counter

import pytest

from cardnight import IllegalMove, Match, bot
from cardnight.engine.cards import HIDDEN, pack
from cardnight.engine.series import Series
from tests.engine.families import kit
from tests.engine.witness import scrambled, witness_for

MOST_MOVES_A_ROUND = 20_000


def check_listed_moves(match, seat):
    legal = match.legal_moves(seat)
    assert legal, "a seat that is to act has no move"
    for move in legal:
        match.check(seat, move)
        assert match._series.game.read_move(str(move)) == move
    return legal


def check_simple_moves(match, seat):
    """What a server lists when the search takes too long, which only a large hand makes it do."""
    series = match._series
    if series.game.simple_moves:
        simple = series.game.simple_moves(series.state, seat)
        assert simple or len(series.state.hands[seat]) < 3
        for move in simple:
            match.check(seat, move)


def check_refusal(match, luck):
    seat = luck.choice([*match.to_act * 3, luck.randrange(match.players)])
    move = kit(match.rules.family).wild_guess(match, seat, luck)
    try:
        match.check(seat, move)
    except IllegalMove:
        before = match._series.snapshot(), match.view(seat).events
        with pytest.raises(IllegalMove, match=r"\w+ \w+.*\.$") as refusal:
            match.play(seat, move)
        assert refusal.value.code
        assert (match._series.snapshot(), match.view(seat).events) == before
        return None
    if match.rules.family == "golf":
        assert move in map(str, match.legal_moves(seat))
    return seat, move


def check_view(match, viewer, witness, luck):
    view = match.view(viewer).to_dict()
    legal = match.legal_moves(viewer)
    other = scrambled(match._series, witness, viewer, luck)
    assert other.view(viewer).to_dict() == view
    assert str(other.view(viewer)) == str(match.view(viewer))
    assert other.view(viewer)._state == match.view(viewer)._state
    assert other.legal_moves(viewer) == legal

    resumed = Match(
        match.rules, match.players, seed=luck.randrange(100), position=json.loads(json.dumps(view))
    )
    assert resumed.view(viewer).to_dict() == view
    assert resumed.to_act == match.to_act
    assert resumed.legal_moves(viewer) == legal
    for seat in resumed.to_act:
        check_listed_moves(resumed, seat)


def check_sample(match, viewer, luck):
    view = match.view(viewer)
    sample = Match.sample(view, seed=luck.randrange(100))
    assert sample.view(viewer) == view == match.view(viewer)
    assert Counter(sample._series.state.cards()) == Counter(match._series.state.cards())
    assert (sample.to_act, sample.totals) == (match.to_act, match.totals)
    assert sample.legal_moves(viewer) == match.legal_moves(viewer)
    seat = sample.to_act[0]
    sample.play(seat, luck.choice(check_listed_moves(sample, seat)))


def check_copy(match, luck):
    before, twin = (match._series.snapshot(), match.view(None)), match.copy()
    assert (twin._series.snapshot(), twin.view(None)) == before
    seat = twin.to_act[0]
    twin.play(seat, luck.choice(twin.legal_moves(seat)))
    assert (match._series.snapshot(), match.view(None)) == before


def check_snapshot(match):
    stored = json.loads(json.dumps(match._series.snapshot()))
    assert Series.restore(match.rules, stored) == match._series


def check_events(match, viewer):
    for transfer in match.view(viewer).events[-1].transfers:
        from_stock = transfer.source == "stock" or transfer.source.startswith("foot")
        owner = (
            match.view(viewer).events[-1].seat
            if transfer.target == "holding"
            else transfer.target.split()[-1]
        )
        if from_stock and transfer.target != "foundation" and str(owner) != str(viewer):
            assert set(transfer.cards) == {HIDDEN}


def play_and_check(mix, seed, tmp_path):
    """Plays a game, checking all the way. Returns how many rounds a player ended."""
    luck = random.Random(seed)
    match = Match(mix.preset, players=mix.players, seed=seed, house=mix.house)
    all_cards = Counter(pack(match.rules.decks, match.rules.jokers))
    steady, carelessness = bot("steady", seed=seed), luck.choice([0.05, 0.05, 0.3, 1.0])
    ended_by_a_player = 0
    while not match.over:
        state, rounds = match._series.state, len(match.scores)
        witness = witness_for(state)
        for number in range(MOST_MOVES_A_ROUND):
            seat = luck.choice(match.to_act)
            assert list(match.to_act) == sorted(match.to_act)
            legal = check_listed_moves(match, seat)
            near_the_end = not any(move.verb in ("discard", "draw", "flip") for move in legal)
            if number % 11 == 0 or near_the_end:
                check_view(match, luck.choice([seat, None, luck.randrange(match.players)]), witness, luck)
                check_snapshot(match)
                check_simple_moves(match, seat)
            if number % 37 == 5 or near_the_end:
                searcher = random.Random(number)
                check_sample(match, searcher.choice([None, *range(match.players)]), searcher)
                check_copy(match, searcher)
            guess = check_refusal(match, luck) if number % 3 == 0 else None
            if luck.random() >= carelessness:
                move = steady.choose(match.view(seat), legal)
            else:
                seat, move = guess or (seat, luck.choice(legal))
            match.play(seat, move)
            assert Counter(state.cards()) == all_cards
            if len(match.scores) > rounds:
                break
            witness.watch(seat, match.view(None).events[-1].move)
            check_events(match, luck.choice([None, *range(match.players)]))
        else:
            pytest.fail("the round does not end")
        ender = getattr(state, "ender", getattr(state, "went_out", None))
        ended_by_a_player += ender is not None or match.players == 1

    assert match.to_act == ()
    assert match.winners
    with pytest.raises(ValueError, match="already over"):
        Match(match.rules, match.players, position=match.view(0).to_dict())
    assert list(match.totals) == [sum(side) for side in zip(*match.scores, strict=True)]
    match.save(tmp_path / "game.json")
    replayed = Match.load(tmp_path / "game.json")
    assert replayed._series == match._series
    assert replayed.view(0) == match.view(0)
    return ended_by_a_player
