"""The first round of each game, step by step."""

from cardnight.tables.lessons import LEARNER, TEACHER, Script, Step


def _you(move: str, why: str, do: str) -> Step:
    return Step(LEARNER, move, why, do)


def _teacher(*moves: str) -> tuple[Step, ...]:
    return tuple(Step(TEACHER, move, "Now watch the other player take a turn.") for move in moves)


GOLF = Script(
    title="Golf",
    preset="golf-6",
    house={},
    position={
        "layouts": ["(Ks) (9h) (Qd) / (7c) (4s) (Td)", "5d (8h) Jc / (6c) (Qs) (3h)"],
        "discards": "9c",
        "stock": "4d Jh 6s Ah 8c 2d 5s 3s",
    },
    steps=(
        _you(
            "flip 1",
            "You want your six cards to add up to as little as possible. First you turn up two.",
            "Tap your top left card.",
        ),
        _you("flip 2", "A king counts 0, which is very good.", "Tap the card beside it."),
        _you(
            "take",
            "A nine counts 9. But two alike in a column cancel, and there is a nine on the pile.",
            "Tap the pile to take it.",
        ),
        _you("swap 5", "A card that you take replaces one of yours.", "Tap the card below your nine."),
        *_teacher("draw", "swap 3"),
        _you(
            "draw",
            "Your two nines now count 0. The jack on the pile would cost you 10.",
            "Tap the stock to draw.",
        ),
        _you("discard", "Another jack! A card from the stock may be thrown away.", "Tap Discard."),
        *_teacher("draw", "swap 2"),
        _you("draw", "The eight on the pile is too high.", "Draw from the stock."),
        _you("swap 3", "An ace counts 1. A face-down card is usually worse.", "Tap your top right card."),
        *_teacher("draw", "discard"),
        _you("draw", "You threw a queen, worth 10. Good riddance.", "Draw again."),
        _you("swap 4", "A two is the best card of all: it counts minus 2.", "Tap the card below your king."),
        *_teacher("draw", "swap 4"),
        _you(
            "draw",
            "The hole ends as soon as someone has every card face up. You are ahead.",
            "Draw once more.",
        ),
        _you("swap 6", "A three is low enough.", "Tap your last face-down card to end the hole."),
    ),
    farewell="That was one hole of Golf. A game has nine, and the lowest total wins.",
)

HAND_AND_FOOT = Script(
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
        _you(
            "draw",
            "You collect cards of one rank into books of seven. First you play your hand, then your foot.",
            "Tap the stock to draw two cards.",
        ),
        _you(
            "meld As Ah Ad",
            "Your red three was laid out as a bonus. Three or more of a rank are a meld. "
            "Your first must be worth 50, and aces are 20 each.",
            "Tap your three aces, then Meld, then Lay down.",
        ),
        _you(
            "meld Ks Kh Kd Kc",
            "That opened your side. From now on, a meld may be worth anything.",
            "Tap your four kings, then Meld.",
        ),
        _you(
            "discard 4c",
            "Every turn ends with a discard. Keep the two nines: a pair can win the pile.",
            "Tap the four, then Discard.",
        ),
        *_teacher("draw", "discard 9d"),
        _you(
            "take 9d 9s 9h",
            "A nine is on top, and you hold two. So you may take the pile instead of drawing.",
            "Tap the pile, then Take it.",
        ),
        _you(
            "meld Ks",
            "The cards below the nine came into your hand.",
            "Tap the king, then your meld of kings.",
        ),
        _you(
            "meld A: 2c",
            "Twos and jokers are wild. A meld with a wild is called dirty.",
            "Tap the two, then your meld of aces.",
        ),
        _you("discard 4c", "When your hand is gone, you get your foot.", "Discard the four."),
        *_teacher("draw", "meld Qs Qh Qd 2h", "discard 3s"),
        _you("draw", "This is your foot. A three on top blocks the pile.", "Draw two cards."),
        _you(
            "meld Kh Kd",
            "To go out, you need one clean book and one dirty book.",
            "Tap both kings, then your meld of kings.",
        ),
        _you("meld As Ac", "Seven kings are a clean book, worth 500.", "Add both aces to your aces."),
        _you("meld A: Jo", "One more card closes that meld.", "Add the joker to your aces."),
        _you(
            "meld 9c",
            "That is a dirty book, worth 300. Now get rid of your last cards.",
            "Add the nine to your nines.",
        ),
        _you(
            "discard 5d",
            "Going out ends the round, and the cards that others still hold count against them.",
            "Discard the five.",
        ),
    ),
    farewell="That was a short round. A game has four, with 13 cards in hand and foot, and often partners.",
    after_a_slip="Tap Take back, or tap a raised card to let it go.",
)

LESSONS = {"golf": GOLF, "hand-and-foot": HAND_AND_FOOT}
