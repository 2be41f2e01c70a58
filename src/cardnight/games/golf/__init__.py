"""Golf: a grid of cards each, and the lowest total wins."""

from pathlib import Path

from cardnight.engine.game import Game
from cardnight.engine.manifest import Lazy, Manifest
from cardnight.games.golf.play import checks, effects, moves, position, scoring, view
from cardnight.games.golf.play.state import Hole
from cardnight.games.golf.rules.house_rules import GolfRules
from cardnight.games.golf.rules.presets import PRESETS
from cardnight.games.golf.rules.wording import WORDING

GOLF = Game(
    rules=GolfRules,
    presets=PRESETS,
    low_wins=True,
    wording=WORDING,
    state=Hole,
    deal=effects.deal,
    read_position=position.read,
    deal_unseen=position.deal_unseen,
    next_starter=effects.next_starter,
    settle=Hole.settle,
    read_move=moves.read,
    legal_moves=checks.legal_moves,
    check=checks.check,
    play=effects.play,
    score=scoring.score_hole,
    write_position=position.write,
    draw=view.draw,
    draw_for_typing=view.draw,
    facts=view.facts,
)

MANIFEST = Manifest(
    game=GOLF,
    ui=Path(__file__).with_name("ui"),
    bots=Lazy(f"{__name__}.bots"),
    scorer=Lazy(f"{__name__}.pad:GolfScorer"),
    encodings={0: Lazy(f"{__name__}.encoding:GolfEncoding"), 1: Lazy(f"{__name__}.encoding:CompactEncoding")},
    batch=Lazy(f"{__name__}.batch.tables:Tables"),
    lessons={"golf": Lazy(f"{__name__}.lesson:SCRIPT")},
)
