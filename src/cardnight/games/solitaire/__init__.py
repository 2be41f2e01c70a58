"""Golf Solitaire: clear seven columns onto one pile, a rank up or down at a time."""

from cardnight.core.game import Game
from cardnight.games.solitaire import moves, play, position, scoring, view
from cardnight.games.solitaire.rules import PRESETS, SolitaireRules
from cardnight.games.solitaire.sheet import WORDING

SOLITAIRE = Game(
    rules=SolitaireRules,
    presets=PRESETS,
    low_wins=True,
    wording=WORDING,
    deal=play.deal,
    read_position=position.read,
    read_move=moves.read,
    legal_moves=play.legal_moves,
    check=play.check,
    play=play.play,
    score=scoring.score_hole,
    write_position=position.write,
    draw=view.draw,
    facts=view.facts,
    snapshot=position.snapshot,
    restore=position.restore,
)
