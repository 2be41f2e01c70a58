"""Positions that several tests start from."""

import random

# Six-card Golf for two.
LATE = {
    "layouts": ["Ks 5h 7d / Kd (3c) (9h)", "4s (4h) Qd / (4d) 2c (Ah)"],
    "stock": "7s 8s Jc",
    "discards": "5c 6d",
}

# Enough to go out in Hand and Foot.
BOOKS = (
    "Ks Ks Kh Kh Kd Kd Kc, 5s 5s 5h 5h 5d 5d 5c, Qs Qs Qh Qh Qd Qd 2s, "
    "6s 6s 6h 6h 6d 2h Jo, 2c 2c 2d 2d 2s Jo Jo"
)


def endless_hand():
    """Modern Canasta with `ENDLESS_RULES`. A search of every way out would take minutes."""
    cards = [rank + suit for rank in "456789TJQKA" for suit in "shdc"] * 5 + ["2s", "2h", "Jo"] * 2
    return {"phase": "play", "hands": [" ".join(random.Random(0).sample(cards, 130))], "melds": ["Ks Kh Kd"]}


ENDLESS_RULES = {"sequences": True, "decks": 15, "ask_partner": "optional"}
