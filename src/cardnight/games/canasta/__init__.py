"""The Canasta family: sides build melds into books, and the highest total wins."""

from pathlib import Path

from cardnight.engine.game import Game
from cardnight.engine.manifest import Lazy, Manifest
from cardnight.games.canasta.allowed import ALLOWANCE
from cardnight.games.canasta.play import checks, deal, effects, legal, moves, position, scoring, view
from cardnight.games.canasta.play.state import Round
from cardnight.games.canasta.rules.house_rules import CanastaRules
from cardnight.games.canasta.rules.presets import PRESETS
from cardnight.games.canasta.rules.wording import WORDING

CANASTA = Game(
    rules=CanastaRules,
    presets=PRESETS,
    low_wins=False,
    wording=WORDING,
    state=Round,
    deal=deal.deal,
    read_position=position.read,
    deal_unseen=position.deal_unseen,
    settle=Round.adopt_rules,
    read_move=moves.read,
    legal_moves=legal.legal_moves,
    simple_moves=legal.simple_moves,
    check=checks.check,
    play=effects.play,
    binding=("yes", "no"),
    allowance=ALLOWANCE,
    score=scoring.score_round,
    write_position=position.write,
    draw=view.draw,
    facts=view.facts,
)

MANIFEST = Manifest(
    game=CANASTA,
    ui=Path(__file__).with_name("ui"),
    bots=Lazy(f"{__name__}.bots"),
    preview=Lazy(f"{__name__}.preview:preview"),
    scorer=Lazy(f"{__name__}.pad:CanastaScorer"),
    encodings={0: Lazy(f"{__name__}.encoding:CanastaEncoding")},
    lessons={"hand-and-foot": Lazy(f"{__name__}.lesson:SCRIPT")},
)
