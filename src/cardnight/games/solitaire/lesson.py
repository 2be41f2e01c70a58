"""A first hole of Golf Solitaire, step by step."""

from cardnight.engine.lessons import Script, learner

SCRIPT = Script(
    title="Golf Solitaire",
    preset="golf-solitaire",
    house={},
    position={
        "columns": ["", "Jd 8c", "", "3s 9s", "", "2h Td", ""],
        "foundation": "7h",
        "stock": "4c Kd",
        "stock_size": 2,
    },
    steps=(
        learner(
            "play 2",
            "You want to clear the columns. An end card goes on the pile if it is one rank above or below.",
            "Tap the eight.",
        ),
        learner("play 4", "Suits do not matter.", "Tap the nine."),
        learner("play 6", "A long run is what wins a hole.", "Tap the ten."),
        learner("play 2", "Playing a card frees the one under it.", "Tap the jack."),
        learner("draw", "Nothing goes on the jack. You go through the stock only once.", "Tap the stock."),
        learner("play 4", "A run may go down as well as up.", "Tap the three."),
        learner("play 6", "Each card left over scores 1, and the lowest score is best.", "Tap the two."),
    ),
    farewell="Cleared! Each card still in the stock took 1 off your score. A real hole has 35 cards.",
)
