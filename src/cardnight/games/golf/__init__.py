"""Golf: a grid of cards each, and the lowest total wins."""

from cardnight.core.game import Game
from cardnight.games.golf import judge, moves, play, position, scoring, snapshot, view
from cardnight.games.golf.presets import PRESETS
from cardnight.games.golf.rules import GolfRules
from cardnight.games.golf.sheet import WORDING

GOLF = Game(
    rules=GolfRules,
    presets=PRESETS,
    low_wins=True,
    wording=WORDING,
    deal=play.deal,
    read_position=position.read,
    deal_unseen=position.deal_unseen,
    next_starter=play.next_starter,
    read_move=moves.read,
    constant_moves=moves.CONSTANT,
    legal_moves=judge.legal_moves,
    check=judge.check,
    play=play.play,
    score=scoring.score_hole,
    write_position=position.write,
    draw=view.draw,
    facts=view.facts,
    snapshot=snapshot.write,
    restore=snapshot.read,
)
