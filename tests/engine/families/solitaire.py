FIGURES = {}
RANDOM_MIXES = 16

SWITCHES = [("golf-solitaire", {}, {"king": "wrap"}, "neighbours")]


class Witness:
    """Only the stock is hidden."""

    def __init__(self, tableau):
        pass

    def watch(self, seat, move):
        pass

    def scramble(self, tableau, viewer, luck):
        luck.shuffle(tableau.stock)


def wild_guess(match, seat, luck):
    return luck.choice(["draw", *(f"play {column}" for column in range(9))])
