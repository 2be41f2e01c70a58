"""A first round of Hand and Foot, step by step."""

from cardnight.engine.lessons import Script, learner, teacher

SCRIPT = Script(
    title="Hand and Foot",
    preset="hand-and-foot",
    house={"packets": [9, 5]},
    position={
        "hands": ["As Ah Ad Ks Kh Kd 2c 4c 9s", "9d 3s Qs Qh Qd 2h 6s 7h Jc"],
        "feet": ["Kh Kd Ac As Jo", "4h 5h 6h 8c Tc"],
        "discards": "Ks",
        "stock": "Kc 3h 9h 6d 8s Js Th 9c 5d",
    },
    steps=(
        learner(
            "draw",
            "You collect cards of one rank into books of seven. First you play your hand, then your foot.",
            "Tap the stock to draw two cards.",
        ),
        learner(
            "meld As Ah Ad",
            "Your red three was laid out as a bonus. Three or more of a rank are a meld. "
            "Your first must be worth 50, and aces are 20 each.",
            "Tap an ace, and all three rise. Then tap Meld, and Lay down.",
        ),
        learner(
            "meld Ks Kh Kd Kc",
            "That opened your side. From now on, a meld may be worth anything.",
            "Tap a king, then Meld.",
        ),
        learner(
            "discard 4c",
            "Every turn ends with a discard. Keep the two nines: a pair can win the pile.",
            "Tap the four, then Discard.",
        ),
        *teacher("draw", "discard 9d"),
        learner(
            "take 9d 9s 9h",
            "A nine is on top, and you hold two. So you may take the pile instead of drawing.",
            "Tap the pile, then Take it.",
        ),
        learner(
            "meld Ks",
            "The cards below the nine came into your hand.",
            "Tap your meld of kings, and the king goes on it.",
        ),
        learner(
            "meld A: 2c",
            "Twos and jokers are wild. A meld with a wild is called dirty.",
            "Tap the two, then your meld of aces.",
        ),
        learner("discard 4c", "When your hand is gone, you get your foot.", "Discard the four."),
        *teacher("draw", "meld Qs Qh Qd 2h", "discard 3s"),
        learner("draw", "This is your foot. A three on top blocks the pile.", "Draw two cards."),
        learner(
            "meld Kh Kd",
            "To go out, you need one clean book and one dirty book.",
            "Tap your meld of kings.",
        ),
        learner("meld As Ac", "Seven kings are a clean book, worth 500.", "Tap your meld of aces."),
        learner("meld A: Jo", "One more card closes that meld.", "Tap the joker, then your aces."),
        learner(
            "meld 9c",
            "That is a dirty book, worth 300. Now get rid of your last cards.",
            "Tap your meld of nines.",
        ),
        learner(
            "discard 5d",
            "Going out ends the round, and the cards that others still hold count against them.",
            "Discard the five.",
        ),
    ),
    farewell="That was a short round. A game has four, with 13 cards in hand and foot, and often partners.",
    after_a_slip="Tap Take back or Clear, and try again.",
)
