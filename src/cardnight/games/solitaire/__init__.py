"""Golf Solitaire: clear seven columns onto one pile, a rank up or down at a time."""

from pathlib import Path

from cardnight.engine.game import Game
from cardnight.engine.manifest import Lazy, Manifest
from cardnight.games.solitaire.play import effects, moves, position, scoring, view
from cardnight.games.solitaire.play.state import Tableau
from cardnight.games.solitaire.rules.house_rules import PRESETS, SolitaireRules
from cardnight.games.solitaire.rules.wording import WORDING

SOLITAIRE = Game(
    rules=SolitaireRules,
    presets=PRESETS,
    low_wins=True,
    wording=WORDING,
    state=Tableau,
    deal=effects.deal,
    read_position=position.read,
    read_move=moves.read,
    legal_moves=effects.legal_moves,
    check=effects.check,
    play=effects.play,
    score=scoring.score_hole,
    write_position=position.write,
    draw=view.draw,
    facts=view.facts,
)

MANIFEST = Manifest(
    game=SOLITAIRE,
    ui=Path(__file__).with_name("ui"),
    bots=Lazy(f"{__name__}.bots"),
    scorer=Lazy(f"{__name__}.pad:SolitaireScorer"),
    encodings={0: Lazy(f"{__name__}.encoding:SolitaireEncoding")},
    gymnasium_ids={"cardnight/GolfSolitaire-v0": {"rules": "golf-solitaire", "version": 0}},
    lessons={"solitaire": Lazy(f"{__name__}.lesson:SCRIPT")},
    mode=Lazy(f"{__name__}.course:Course"),
    commands={"solve": Lazy(f"{__name__}.solve_command:solve")},
)
