"""The paragraphs of Golf's rules, and the refusals that each explains."""

from cardnight.engine.house_rules.base import Topic

DEAL = Topic(
    "deal",
    "The deal",
    "flip-first flips-in-one-column flips-apart already-face-up no-such-slot peek-first no-peeking",
    moment="deal",
)
TURN = Topic(
    "turn",
    "A turn",
    "not-your-turn draw-first holding-a-card taken-card-stays face-up-locked must-flip flip-or-pass "
    "pile-empty stock-empty no-taking",
    moment="turn",
)
ENDING = Topic("ending", "The end of a hole", "no-knocking already-ending", moment="turn")
SCORING = Topic("scoring", "Scoring", moment="score")
