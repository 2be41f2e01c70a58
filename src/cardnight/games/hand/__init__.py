"""Hand, the Middle Eastern rummy: open, get rid of every card, and the lowest total wins."""

from pathlib import Path

from cardnight.engine.game import Game
from cardnight.engine.manifest import Lazy, Manifest
from cardnight.games.hand.allowed import ALLOWANCE
from cardnight.games.hand.play import checks, effects, legal, moves, position, scoring, view
from cardnight.games.hand.play.state import Round
from cardnight.games.hand.rules.house_rules import HandRules
from cardnight.games.hand.rules.presets import PRESETS
from cardnight.games.hand.rules.wording import WORDING

HAND = Game(
    rules=HandRules,
    presets=PRESETS,
    low_wins=True,
    wording=WORDING,
    state=Round,
    deal=effects.deal,
    read_position=position.read,
    deal_unseen=position.deal_unseen,
    read_move=moves.read,
    legal_moves=legal.legal_moves,
    simple_moves=legal.simple_moves,
    check=checks.check,
    play=effects.play,
    allowance=ALLOWANCE,
    score=scoring.score_round,
    write_position=position.write,
    draw=view.draw,
    facts=view.facts,
)

MANIFEST = Manifest(
    game=HAND,
    ui=Path(__file__).with_name("ui"),
    bots=Lazy(f"{__name__}.bots"),
    preview=Lazy(f"{__name__}.preview:preview"),
    scorer=Lazy(f"{__name__}.pad:HandScorer"),
    encodings={0: Lazy(f"{__name__}.encoding:HandEncoding")},
    lessons={"hand": Lazy(f"{__name__}.lesson:SCRIPT")},
)
