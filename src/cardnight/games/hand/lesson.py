"""A first round of Hand, step by step."""

from cardnight.engine.lessons import Script, learner, teacher

SCRIPT = Script(
    title="Hand",
    preset="hand-rummy",
    house={},
    position={
        "hands": ["Ks Kh Kd 6h 7h 8h 9h 9c 4s 2d", "Tc Jc Qc As Ah Ad 5d 3s 7d"],
        "discards": "Kc",
        "stock": "Th 8d 5h 2c",
    },
    steps=(
        learner("draw", "You want to be the first to get rid of every card.", "Tap the stock to draw one."),
        learner(
            "meld Ks Kh Kd, 6h 7h 8h 9h Th",
            "A meld is three or four of a rank, or a run in one suit. Your first melds must be worth 51.",
            "Tap your three kings and the 6 to 10 of hearts, then Meld, then Lay down.",
        ),
        learner("discard 2d", "Every turn ends with a discard.", "Tap the two, then Discard."),
        *teacher("draw", "meld Tc Jc Qc, As Ah Ad", "discard 8d"),
        learner("draw", "The other player has opened too.", "Draw a card."),
        learner(
            "add 2 5h", "Once you have opened, you may add to a meld.", "Tap the five, then your hearts."
        ),
        learner("add 3 9c", "You may add to anyone’s.", "Tap the nine, then the run of clubs."),
        learner("discard 4s", "Your last card is always a discard.", "Discard the four."),
    ),
    farewell="Going out scores −30, and the others score what they hold. A game has five longer rounds.",
    after_a_slip="Tap Take back, or tap a raised card to let it go.",
)
