"""The words that players type into the rules editor's search."""

SYNONYMS = (
    "book canasta",
    "clean pure natural",
    "dirty mixed",
    "ask permission",
    "team partner partnership",
    "freeze frozen freezing",
    "sequence run straight samba escalera",
    "stock drawpile",
    "reshuffle shuffle shuffled",
)

OTHER_NAMES = {
    "exact_cut": "perfect deal, perfect cut, exact deal, 22 or 26 cards",
    "target": "winning score, points to win, game total, final score",
    "minimums": "first meld, initial meld, lay down, go down, get down, meld count",
    "minimums_by_score": "first meld, initial meld, lay down, go down, get down, meld count",
    "pile_take": "pick up the discard pile, buy the pack",
    "pile_needs": "pick up the discard pile, buy the pack",
    "books": "base, requirements, red and black books",
    "books_alone": "base, requirements, red and black books",
    "bonus": "red and black books",
    "closed_books": "closed pile, burn cards, play on a finished book",
    "packets": "hand size, how many cards, kitty",
    "frozen_pile": "freeze the pile",
    "kinds": "book of sevens, book of threes, kind of book, special canasta",
    "score_lines": "own bonus, extra points, penalty",
    "concealed": "hidden hand, out in one go",
}
