"""Version 0's encodings. Trained agents depend on them: a change needs a new version, not new pins."""

import hashlib
import random
import re
from pathlib import Path

import numpy as np
import pytest

from cardnight import Match, bot
from cardnight.engine.catalogue import PRESETS
from cardnight.engine.rl_encoding import Decision
from cardnight.rl import env
from cardnight.rl.versions import encoding_for
from tests.positions import BOOKS

PAGE = (Path(__file__).parents[2] / "docs/programmers/rl.md").read_text(encoding="utf-8")

# For the usual number of players: actions, figures, and a digest of the names, shapes and bounds.
SPACES = {
    "golf-10": (25, 379, "e3574300"),
    "golf-6": (17, 251, "075326ae"),
    "golf-8": (21, 315, "98d9f8b0"),
    "golf-9": (23, 347, "6f99945a"),
    "golf-4": (13, 203, "71b54418"),
    "hand-and-foot": (139, 610, "b150eac7"),
    "hand-and-foot-five-books": (139, 610, "b150eac7"),
    "hand-and-foot-singles": (139, 802, "b2b27324"),
    "hand-knee-foot": (139, 610, "649dc2c8"),
    "canasta": (139, 610, "8f5b5099"),
    "canasta-modern": (139, 610, "8f5b5099"),
    "samba": (139, 970, "838d4355"),
    "bolivia": (143, 971, "466f3b8a"),
    "pennies-from-heaven": (143, 613, "c0ae2c0f"),
    "hand-rummy": (182, 2434, "84c708d1"),
    "golf-solitaire": (8, 486, "bf4b00d8"),
    "golf-solitaire-queens": (8, 486, "bf4b00d8"),
    "golf-solitaire-wrap": (8, 486, "bf4b00d8"),
}


def digest(*things):
    return hashlib.sha256(repr(things).encode()).hexdigest()[:8]


def spaces_of(preset):
    game = env(preset)
    box = game.observation_space("player_0")["observation"]
    shapes = [(name, part.shape) for name, part in game.parts(box.low).items()]
    return (
        len(game.action_names),
        box.shape[0],
        digest(game.action_names, shapes, box.low.tolist(), box.high.tolist()),
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_the_spaces_are_pinned_and_documented(preset):
    assert spaces_of(preset) == SPACES[preset]
    game = env(preset)
    assert all(
        f"`{name}`" in PAGE for name in game.parts(game.observation_space("player_0")["observation"].low)
    )
    assert re.search(r"`{}`.* \| {} \| {:,} \|".format(preset, *SPACES[preset][:2]), PAGE)


def shown(preset, players, position, steps, agent):
    """Each figure that is not 0, by its part and its place there; and the unmasked actions."""
    game = env(preset, players)
    game.reset(0, {"position": position})
    for name in steps:
        game.step(game.action_names.index(name))
    seen = game.observe(f"player_{agent}")
    assert game.observation_space("player_0").contains(seen)
    parts = {
        name: " ".join(f"{','.join(map(str, at))}={part[tuple(at)]:g}" for at in np.argwhere(part))
        for name, part in game.parts(seen["observation"]).items()
        if part.any()
    }
    return parts | {"mask": ", ".join(game.action_names[n] for n in np.flatnonzero(seen["action_mask"]))}


GOLF = {
    "layouts": ["?? ?? / (Ks) (5h)", "(Ac) ?? / (2d) (Th)", "?? ?? / (5d) (Kh)"],
    "discards": "5c 6d 6s",
    "stock": "Qs",
    "turn": 1,
    "round": 3,
    "totals": [4, -1, 9],
    "ender": 0,
    "turns": 4,
}
SAMBA = {
    "hands": ["4c 4d", "9s 9h Js Qs 2c Jo 5d"],
    "melds": ["Ks Kh Kd Kc Ks Kh Jo, 2d Ac Ad", "8s 9s Ts"],
    "threes": ["3h", ""],
    "discards": "9d 4h 2h",
    "turn": 1,
    "stock_size": 30,
}
HAND = {
    "hands": ["Qh Kh Jo 7s 7d 2c", "4c 4d"],
    "melds": ["", "5s 6s Jo, 9c 9d 9h"],
    "discards": "7c Ad",
    "stock_size": 20,
}
PINNED = [
    (
        ("golf-4", 3, GOLF, ["draw"], 1),
        {
            "round": "0=3",
            "totals": "0=-1 1=9 2=4",
            "starter": "1=1",
            "to_act": "0=1",
            "stock": "0=36",
            "grids": "0,0,0=1 0,1,14=1 0,2,1=1 0,3,9=1 1,0,14=1 1,1,14=1 1,2,14=1 1,3,14=1 2,0,14=1 "
            "2,1,14=1 2,2,14=1 2,3,14=1",
            "seen_by_owner": "0,0=1 0,2=1 0,3=1 1,2=1 1,3=1 2,2=1 2,3=1",
            "holding": "11=1",
            "top": "4=1",
            "discards": "4=1 5=2",
            "phase": "2=1",
            "ender": "2=1",
            "turns": "0=4",
            "mask": "discard, swap 1, swap 2, swap 3, swap 4",
        },
    ),
    (
        ("golf-4", 3, GOLF, ["draw"], 2),
        {
            "round": "0=3",
            "totals": "0=9 1=4 2=-1",
            "starter": "0=1",
            "to_act": "2=1",
            "stock": "0=36",
            "grids": "0,0,14=1 0,1,14=1 0,2,4=1 0,3,12=1 1,0,14=1 1,1,14=1 1,2,14=1 1,3,14=1 2,0,14=1 "
            "2,1,14=1 2,2,14=1 2,3,14=1",
            "seen_by_owner": "0,2=1 0,3=1 1,2=1 1,3=1 2,0=1 2,2=1 2,3=1",
            "holding": "14=1",
            "top": "4=1",
            "discards": "4=1 5=2",
            "phase": "2=1",
            "ender": "1=1",
            "turns": "0=4",
            "mask": "",
        },
    ),
    (
        ("golf-6", 2, {"layouts": ["Ks ?? ?? / ?? ?? ??", "?? ?? 3c / ?? ?? ??"], "discards": "Ah"}, [], 0),
        {
            "round": "0=1",
            "starter": "0=1",
            "to_act": "0=1 1=1",
            "stock": "0=39",
            "grids": "0,0,12=1 0,1,14=1 0,2,14=1 0,3,14=1 0,4,14=1 0,5,14=1 1,0,14=1 1,1,14=1 1,2,2=1 "
            "1,3,14=1 1,4,14=1 1,5,14=1",
            "face_up": "0,0=1 1,2=1",
            "top": "0=1",
            "discards": "0=1",
            "phase": "0=1",
            "mask": "flip 2, flip 3, flip 4, flip 5, flip 6",
        },
    ),
    (
        (
            "golf-solitaire",
            1,
            {"columns": ["Ks 5h", "7c", "", "", "", "", "Ad"], "foundation": "6d 6s Tc", "stock_size": 3},
            [],
            0,
        ),
        {
            "round": "0=1",
            "starter": "0=1",
            "to_act": "0=1",
            "stock": "0=3",
            "columns": "0,0,4=1 0,1,12=1 1,0,6=1 6,0,0=1",
            "top": "5=1",
            "foundation": "5=2 9=1",
            "mask": "draw, play 1, play 2",
        },
    ),
    (
        ("samba", 2, SAMBA, ["take", "pick 9d", "pick 9s", "pick 9h", "group", "pick Js"], 1),
        {
            "round": "0=1",
            "starter": "1=1",
            "to_act": "0=1",
            "stock": "0=30",
            "hand": "4=1 17=1 34=1 35=1 43=1 47=1 52=1",
            "sizes": "0,0=7 1,0=2",
            "top": "33=1",
            "buried": "6=1 14=1",
            "discards": "6=1 14=1 33=1",
            "melds": "0,5,0=3 1,9,3=1 1,9,4=7 1,9,5=1 1,9,6=1 1,10,0=2 1,10,1=1",
            "sequences": "0,3,4,0=1",
            "threes": "1,0=1",
            "books_short": "0=2 1=1",
            "turn": "0=1",
            "phase": "1=1",
            "taking": "0=1",
            "grouped": "33=1 34=1 35=1",
            "picked": "43=1",
            "mask": "pick Qs, extend 8",
        },
    ),
    (
        (
            "hand-and-foot",
            4,
            {
                "hands": ["9s 9h 9d", "4c", "5c 3s"],
                "feet": ["", "??", "", "??"],
                "melds": [BOOKS],
                "phase": "play",
                "discards": "",
                "stock_size": 9,
            },
            ["ask"],
            2,
        ),
        {
            "round": "0=1",
            "starter": "2=1",
            "to_act": "0=1",
            "stock": "0=9",
            "hand": "11=1 16=1",
            "sizes": "0,0=2 1,0=13 1,2=1 2,0=3 3,0=1 3,2=1",
            "melds": "0,1,2=1 0,1,4=7 0,2,3=1 0,2,4=7 0,2,5=2 0,2,6=1 0,8,3=1 0,8,4=7 0,8,5=1 0,9,2=1 "
            "0,9,4=7 0,11,3=1 0,11,4=7 0,11,5=7 0,11,6=2",
            "minimums": "1=50",
            "books_short": "1=5",
            "turn": "2=1",
            "phase": "3=1",
            "mask": "yes, no",
        },
    ),
    (
        ("hand-rummy", 2, HAND, ["take", "pick 7c", "pick 7d", "pick 7s", "group", "pick Qh"], 0),
        {
            "round": "0=1",
            "starter": "0=1",
            "to_act": "0=1",
            "stock": "0=20",
            "hand": "4=1 25=1 27=1 46=1 50=1 52=1",
            "sizes": "0=6 1=2",
            "top": "24=1",
            "discards": "1=1 24=1",
            "table": "0,19=1 0,23=1 0,52=1 1,32=1 1,33=1 1,34=1",
            "lows": "0=5",
            "owners": "0,1=1 1,1=1",
            "minimums": "0=51",
            "taking": "0=1",
            "grouped": "24=1 25=1 27=1",
            "grouped_points": "0=21",
            "picked": "46=1",
            "last_picked": "46=1",
            "mask": "pick Kh",
        },
    ),
]


@pytest.mark.parametrize(("case", "figures"), PINNED, ids=[f"{case[0]} {case[4]}" for case, _ in PINNED])
def test_the_figures_are_pinned(case, figures):
    assert shown(*case) == figures


@pytest.mark.parametrize(
    "preset", ["golf-4", "golf-8", "golf-solitaire", "hand-rummy", "canasta-modern", "samba"]
)
def test_observations_and_masks_come_from_the_view_alone(preset):
    """The same view, with every unseen card dealt anew."""
    match, luck, steady = Match(preset, seed=5, house={"rounds": 1}), random.Random(5), bot("steady", 5)
    encoding = encoding_for(match.rules, match.players, 0)
    for number in range(40):
        if match.over:
            break
        seat, watcher = match.to_act[0], luck.randrange(match.players)
        twin = Match(match.rules, match.players, number, position=match.view(watcher).to_dict())
        np.testing.assert_equal(encoding.idle(twin.view(watcher)), encoding.idle(match.view(watcher)))
        twin = Match.sample(match.view(seat), seed=number)
        real, dealt = (Decision(encoding, each.view(seat), each.legal_moves(seat)) for each in (match, twin))
        np.testing.assert_equal(dealt.observe(), real.observe())
        match.play(seat, steady.choose(match.view(seat), match.legal_moves(seat)))


def test_a_meld_in_the_making_is_hidden_from_the_others():
    assert shown("samba", 2, SAMBA, ["take", "pick 9d", "pick 9s", "pick 9h", "group"], 0) == shown(
        "samba", 2, SAMBA, [], 0
    )


def test_a_batch_is_split_too():
    game = env("golf-6")
    game.reset(1)
    one = game.last()[0]["observation"]
    np.testing.assert_equal(game.parts(np.stack([one * 0, one]))["grids"][1], game.parts(one)["grids"])
    with pytest.raises(ValueError, match="figures"):
        game.parts(one[1:])
