"""The fullest that each game's table gets with four players, late in a round."""

from itertools import cycle

SUITS = {rank: cycle("shdc") for rank in "2456789TJQKA"}
THIRTY = "3s 4s 4h 5s 5d 5c 6h 6d 7s 7c 8s 8d 8h 9c 9d Ts Th Jd Js Qh Qc Ks Kd Kc As Ah 2s 2d Jo Jo"


def melds(text):
    """Each is its rank, its naturals and any wilds: "K52" is five kings and two twos. Suits take turns."""
    return ", ".join(
        " ".join([rank + next(SUITS[rank]) for rank in word[0] * int(word[1]) + "2" * int(word[2:] or 0)])
        for word in text.split()
    )


LATE = {"round": 3, "phase": "play", "discards": "9h 4c 5h 6s", "threes": ["3h 3d", "3h"]}
GRID = "Ks 5h Td ?? 2c / Kd ?? 9h Qc As"
TABLES = {
    "hand-and-foot": (
        "hand-and-foot",
        {
            **LATE,
            "totals": [8_345, 7_200],
            "hands": [THIRTY],
            "feet": ["", " ".join(["??"] * 13), "", ""],
            "melds": [melds("452 53 64 73 87 95 T42 J3 Q6"), melds("43 57 631 74 85 93 T6 J3 Q41 K52 A7")],
        },
    ),
    "singles": (
        "hand-and-foot-singles",
        {
            **LATE,
            "totals": [4_345, 3_200, 2_900, 5_010],
            "hands": [THIRTY],
            "melds": [
                melds(each)
                for each in ("47 53 74 93 J5", "43 54 63 T6 K52", "63 842 T3 Q5 A3", "73 84 93 J3 Q7")
            ],
        },
    ),
    "samba": (
        "samba",
        {
            **LATE,
            "totals": [6_345, 7_200],
            "hands": [
                "3s 4s 4h 5s 5d 6h 6d 7s 7c 8s 8d 9c 9d Ts Th Jd Js Qh Qc Ks Kd Kc As Ah 2s 2d Jo Jo 5c 8h"
            ],
            "discards": "9h 2h 5h 9s",
            "melds": [
                "4s 4h 4d 4c 4c 4h 4d, 5c 5c 5s, 6c 6c 6s, 7c 7c 7h, 9c 9c 9s, Tc Tc Th, Jc Jc Jc, "
                "Qs Ks As, 6h 7h 8h",
                "6d 6d 6s, 7d 7d 7s, 8c 8c 8s, Td Td Ts, Jh Jh Js, Qd Qd Qs, Kh Kh Kc, Ad Ad Ac, 4d 4s Jo, "
                "7d 8d 9d Td Jd Qd Kd, Jh Qh Kh Ah",
            ],
        },
    ),
    "hand": (
        "hand-rummy",
        {
            "round": 3,
            "phase": "play",
            "totals": [45, -60, 212, 130],
            "hands": ["9h 5s Js 2d", "??", "??", "??"],
            "melds": [
                "Qs Ks As, 6h 7h 8h, 3c 3d 3s, 9c Tc Jc Qc, 5d 6d 7d",
                "Ts Jo Qs, Kc Kd Kh, 2h 3h 4h 5h, 7c 7d 7s, Ac Ad Ah",
                "Jh Qh Kh Ah, 4c 4d 4s, 8c 8h 8s, 2c 2h 2s, 8d 9d Td Jd Qd Kd",
                "Td Jd Qd, 5c 6c 7c, 6d 6h 6s Jo, 9c 9d 9s, 2s 3s 4s",
            ],
            "discards": "4c 8c",
        },
    ),
    "golf": (
        "golf-10",
        {
            "round": 8,
            "totals": [41, 102, 38, 57],
            "layouts": [
                GRID,
                "4s 4h Td ?? Jc / 6d ?? 7h Qs 3s",
                "8s 5c Th ?? 2d / 8d ?? 9s Jh Ad",
                "Kh 6h 7d ?? 3c / 4d ?? Ts Qd Ac",
            ],
            "holding": "3d",
        },
    ),
    "solitaire": ("golf-solitaire", {}),
}
