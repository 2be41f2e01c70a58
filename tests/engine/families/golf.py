from tests.engine.families import shuffle_among

FIGURES = {
    "rows": [2, 3, 5],
    "columns": [2, 3, 4, 8],
    "decks": [1, 2, 12],
    "jokers": [0, 2, 8],
    "values": [{"J": 0, "Q": 12, "Jo": -5}, {"A": -1, "K": 13}],
    "opening_flips": [0, 1, 2, 3],
    "turn_limit": [1, 6, 40],
    "double_pair": [0, -10, 5],
    "ender_penalty": [0, 10],
    "reset_at": [False, 10, 50],
    "target": [False, 15],
    "dealt_face_up": [[1], [2, 3]],
    "peeks": [0, 1, 2],
    "column_sets": [False, {"1": -1, "2": -10}],
    "match_any": [[], ["Jo", "2"]],
    "exceptions": [
        [{"when": {"top": "face"}, "may_take": False}, {"when": {"ended": True}, "values": {"K": 5}}],
        [{"when": {"face_down": {"to": 2}}, "knock": True, "face_up_locked": True}],
    ],
    "score_lines": [
        [{"label": "Square", "points": -25, "each": "square", "cancels": True}],
        [{"label": "Suit", "points": -5, "each": "row", "alike": "suit"}],
    ],
}
RANDOM_MIXES = 40

SWITCHES = [
    ("golf-6", {}, {"jokers": 2}, "joker"),
    ("golf-6", {}, {"knock": True}, "knock"),
    ("golf-6", {}, {"last_turn": True}, "last turn"),
    ("golf-6", {}, {"double_pair": -10}, "double pair"),
    ("golf-6", {}, {"ender_penalty": 10}, "penalty"),
    ("golf-6", {}, {"ender_doubles": True}, "doubled"),
    ("golf-6", {}, {"reset_at": 50}, "zero"),
    ("golf-6", {}, {"target": 100}, "reaches|ends at"),
    ("golf-6", {}, {"rows_cancel": True}, "row of one"),
    ("golf-6", {}, {"pairs_anywhere": True}, "wherever|any pair"),
    ("golf-6", {}, {"first_player": "honour"}, "honour"),
    ("golf-6", {}, {"from_memory": True, "opening_flips": 0}, "memory"),
    ("golf-6", {}, {"flip_after_discard": "optional"}, "face-down cards up"),
    ("golf-6", {"columns_cancel": False, "double_pair": -10}, {}, "cancel|double"),
    ("golf-6", {"opening_flips": 0}, {}, "first turn"),
]


class Witness:
    def __init__(self, hole):
        rules, self.seats = hole.rules, range(hole.start.players)
        bottom_row = (
            range(rules.slots - rules.columns, rules.slots) if rules.from_memory and not rules.peeks else ()
        )
        self.seen = {(seat, index): {seat} for seat in self.seats for index in bottom_row}
        self.everyone = {*self.seats, None}
        self.seen |= {
            (seat, n): self.everyone
            for seat in self.seats
            for n in range(rules.slots)
            if rules.dealt_up >> n & 1
        }
        self.from_memory = rules.from_memory
        self.hole, self.stay_down, self.drawn_by = hole, rules.swaps_stay_down, None

    def watch(self, seat, move):
        if move.verb in ("flip", "swap"):
            stays_down = self.from_memory or (
                self.stay_down and not self.hole.face_up[seat] >> move.slot - 1 & 1
            )
            secret = move.verb == "swap" and stays_down and self.drawn_by is not None
            self.seen[seat, move.slot - 1] = {seat} if secret else self.everyone
        if move.verb == "peek":
            self.seen[seat, move.slot - 1] = {seat}
        self.drawn_by = seat if move.verb == "draw" else None

    def scramble(self, hole, viewer, luck):
        held = [hole.holding] if self.drawn_by not in (None, viewer) else []
        places = [(cards, index) for cards in (hole.stock, held) for index in range(len(cards))]
        for seat, grid in enumerate(hole.grids):
            slots = hole.face_down(seat) if hole.rules.last_turn_face_up else range(len(grid))
            places += [(grid, n) for n in slots if viewer not in self.seen.get((seat, n), ())]
        shuffle_among(places, luck)
        hole.holding = held[0] if held else hole.holding


def wild_guess(match, seat, luck):
    slot = luck.randint(1, match.rules.slots + 1)
    return luck.choice(
        ["draw", "take", "discard", "pass", "knock", f"flip {slot}", f"swap {slot}", f"peek {slot}"]
    )
