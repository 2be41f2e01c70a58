"""What cases cannot show of the Canasta family: its deals, its secrets and its stored forms."""

import re

import pytest

from cardnight import Match
from cardnight.engine.cards import HIDDEN
from cardnight.engine.catalogue import GAMES, PRESETS
from cardnight.engine.house_rules.rules_sheet import write_rules_sheet

OPENING = "As Ah Jo, Ks Kh Kd Kc"


@pytest.mark.parametrize(
    ("preset", "players", "sides", "decks", "packets", "draw", "target"),
    [
        ("hand-knee-foot", 3, 3, 7, (15, 13, 11), 2, None),
        ("hand-knee-foot", 4, 2, 6, (15, 13, 11), 2, None),
        ("hand-knee-foot", 6, 2, 7, (15, 13, 11), 2, None),
        ("canasta", 2, 2, 2, (15,), 2, 5000),
        ("canasta", 3, 3, 2, (13,), 2, 7500),
        ("canasta", 4, 2, 2, (11,), 1, 5000),
        ("canasta", 6, 2, 3, (13,), 1, 10_000),
        ("canasta-modern", 4, 2, 2, (13,), 1, 8500),
        ("samba", 2, 2, 3, (15,), 2, 10_000),
        ("samba", 4, 2, 3, (15,), 2, 10_000),
        ("samba", 6, 2, 3, (13,), 2, 10_000),
    ],
)
def test_the_deal_follows_the_players(preset, players, sides, decks, packets, draw, target):
    match = Match(preset, players, seed=1)
    view, rules = match.view(0).to_dict(), match.rules
    dealt = [len(view[key][0].split()) for key in ("hands", "knees", "feet") if view.get(key, [""])[0]]
    assert (len(match.totals), rules.decks, tuple(dealt), rules.draw, rules.target) == (
        sides,
        decks,
        packets,
        draw,
        target,
    )


def first_piles(preset):
    return [Match(preset, seed=seed).view(None).to_dict()["discards"].split() for seed in range(150)]


def test_a_wild_or_red_three_that_is_turned_up_stays_and_is_covered():
    piles, freezes = first_piles("canasta"), re.compile("Jo|2.|3[dh]").fullmatch
    assert not any(freezes(top) for top, *_ in piles)
    assert all(freezes(card) for _, *covered in piles for card in covered)
    assert max(map(len, piles)) > 2


def test_the_knee_games_first_discard_is_no_wild_three_five_or_seven():
    assert {top[:-1] for (top,) in first_piles("hand-knee-foot")} == set("4689TJQKA")


def test_a_modern_deal_leaves_a_player_one_three_at_most():
    hands = [Match("canasta-modern", seed=seed).view(0).to_dict()["hands"][0] for seed in range(40)]
    assert {hand.count("3") for hand in hands} == {0, 1}
    assert {len(hand.split()) for hand in hands} == {13}


def cards_moved(match, viewer, place):
    transfers = [each for event in match.view(viewer).events for each in event.transfers]
    return [card for each in transfers if place in (each.source, each.target) for card in each.cards]


def test_only_its_owner_sees_a_knee_as_it_is_taken_up():
    position = {"phase": "play", "melds": ["Ks Ks Kh Kh Kd Kd"], "hands": ["Kc 4s"], "knees": ["8s 9s"]}
    match = Match("hand-knee-foot", position=position)
    match.play(0, "meld Kc")
    assert [str(cards_moved(match, viewer, "knee 0")) for viewer in (0, 2, None)] == [
        "[8s, 9s]",
        "[??, ??]",
        "[??, ??]",
    ]


def test_nobody_sees_a_talon_before_it_joins_the_hand_even_when_the_game_ends():
    hands = [f"{OPENING.replace(',', '')} 4s 5s", "4h 4d 5h 5d 7s 7h 8s 8h 9s 9h Ts Th Qs"]
    position = {"phase": "play", "hands": hands, "stock": "6s 6h 6d 6c Qh"}
    match = Match("canasta-modern", house={"rounds": 1}, position=position)
    for seat, move in [(0, f"meld {OPENING}"), (0, "discard 4s"), (1, "draw"), (1, "special")]:
        match.play(seat, move)
    assert match.over
    assert cards_moved(match, 0, "talon 0") == [HIDDEN] * 4
    assert match.view(0).to_dict()["talons"][0] == "?? ?? ?? ??"


def test_a_view_in_the_middle_of_an_opening_still_earns_the_talon():
    match = Match(
        "canasta-modern", position={"phase": "play", "hands": [f"{OPENING.replace(',', '')} 4s 5s"]}
    )
    match.play(0, f"meld {OPENING}")
    resumed = Match("canasta-modern", position=match.view(0).to_dict())
    resumed.play(0, "discard 4s")
    assert resumed.view(0).to_dict()["talons"][0] == "?? ?? ?? ??"


@pytest.mark.parametrize(
    ("preset", "position", "cause"),
    [
        ("canasta", {"knees": ["4s"]}, "knees needs three packets"),
        ("canasta", {"talons": ["4s"]}, "talons needs the house rule talon"),
        ("canasta", {"new_melds": 1}, "new_melds"),
        ("hand-knee-foot", {"hands": ["4s", ""]}, "seat 1, whose next packet is not earned"),
        ("hand-knee-foot", {"phase": "play", "hands": ["4s"]}, "already over"),
        ("canasta-modern", {"threes": ["4s"]}, "Only threes"),
    ],
)
def test_a_position_that_play_could_not_reach_is_named(preset, position, cause):
    with pytest.raises(ValueError, match=cause):
        Match(preset, position=position)


@pytest.mark.parametrize("preset", [each.based_on for each in GAMES["canasta"].presets])
def test_a_presets_sheet_fits_two_pages(preset):
    for players in PRESETS[preset].player_counts:
        paragraphs = write_rules_sheet(PRESETS[preset], players).paragraphs.values()
        assert sum(len(sentence.split()) for each in paragraphs for sentence in each) < 1000


def first_views(preset, **house):
    return [Match(preset, 4, seed=seed, house=house).view(0) for seed in range(40)]


def test_a_family_names_the_cards_that_cannot_start_the_pile():
    def tops(**house):
        return {view.to_dict()["discards"][0] for view in first_views("hand-and-foot", **house)}

    assert tops(first_discard_cards=["wild", "3", "K", "Q"]).isdisjoint("23KQ")
    assert tops() >= {"K", "Q"}


@pytest.mark.parametrize("freezes", [True, False])
def test_a_card_that_was_covered_at_the_deal_freezes_the_pile_or_not(freezes):
    covered = [
        view for view in first_views("canasta", covered_cards_freeze=freezes) if view._state.discards[1:]
    ]
    assert {"The pile is frozen" in str(view) for view in covered} == {freezes}


@pytest.mark.parametrize(("which", "pick"), [("highest", max), ("lowest", min)])
def test_a_card_decides_which_packet_is_the_hand(which, pick):
    def firsts(**house):
        state = Match("hand-and-foot", 8, seed=3, house={"red_threes": "hold", **house})._series.state
        rising = [*"23456789TJQKA", "Jo"]
        return [
            [rising.index(cards[0].rank) for cards in both]
            for both in zip(state.hands, state.feet, strict=True)
        ]

    assert [hand for hand, _ in firsts(hand_by_card=which)] == [*map(pick, firsts())]
