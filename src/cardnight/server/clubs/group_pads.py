"""A group's score pad: the one pad of a club's table, and how its game gets into the history."""

from typing import Literal

from cardnight.engine.errors import NotHost
from cardnight.scorepad.pad import Json, Pad
from cardnight.server.clubs.result_changes import Result, pad_game_id

# Whether the group's history follows a pad. If not, its scorer may make it count again only if "replaced".
Status = Literal["counts", "replaced", "spare", "deleted"]


def key_of_pad(pad_id: str, heading: Json) -> str:
    return str(heading["table"] or pad_game_id(pad_id))


def start(result: Result, pad_id: str, scorer: str, heading: Json) -> str:
    """Create a pad. Returns the id of the game's pad, which is another if it has one already."""
    if result.scorer.pad:
        return result.scorer.pad
    result.claim()
    result.rows.pads.create(pad_id, scorer, heading)
    result.scorer.pad, result.scorer.pad_counts = pad_id, True
    result.save_scorer()
    return pad_id


def start_late(result: Result, pad_id: str, scorer: str, heading: Json) -> None:
    """Create the copy of a table's pad. If the table has been scored elsewhere meanwhile, it is a spare."""
    if result.is_open:
        start(result, pad_id, scorer, heading)
    else:
        result.rows.pads.create(pad_id, scorer, heading)
        result.scorer.spares.append(pad_id)
        result.save_scorer()


def status(result: Result, pad_id: str, pad: Pad) -> Status:
    current = result.current
    if result.scorer.pad == pad_id:
        if not result.scorer.pad_counts:
            return "replaced"
        # A finished pad's game can be missing all the same: an upload replaced it, or it was deleted
        # before deletions were kept.
        if not pad.over or (current and current.id == pad_game_id(pad_id)):
            return "counts"
    return "spare" if current or result.scorer.pad not in (None, pad_id) else "deleted"


def write(result: Result, pad_id: str, pad: Pad, heading: Json, change: Json) -> None:
    """Store a change to `pad`. The history follows it if the pad counts."""
    before = status(result, pad_id, pad)
    result.rows.pads.append(pad_id, pad.seq + 1, change)
    if before == "counts":
        _follow(result, pad_id, pad.after(change), heading)
    elif before != "replaced" and result.scorer.pad == pad_id:
        result.set_pad(None)
        result.save_scorer()
    if before in ("replaced", "spare") and (game := result.on_pad(pad_id, pad.after(change), heading)):
        result.dispute(pad_id, game)


def count(result: Result, pad_id: str) -> None:
    """Make the history follow this pad again."""
    pad, heading = result.open_pad(pad_id)
    if status(result, pad_id, pad) in ("spare", "deleted") and not result.by_organiser:
        raise NotHost("organiser-only", "Only an organiser of the group can make this pad count.")
    result.set_pad(pad_id)
    result.scorer.pad_counts = True
    result.save_scorer()
    _follow(result, pad_id, pad, heading)


def _follow(result: Result, pad_id: str, pad: Pad, heading: Json) -> None:
    if game := result.on_pad(pad_id, pad, heading):
        result.enter(game)
    elif result.current and result.current.id == pad_game_id(pad_id):
        others = [each for each in result.rows.earlier(result.key) if each.game.id != result.current.id]
        result.rows.remove(result.current, "reopened")
        result.current = None
        # Totals that the pad had replaced stand again until it is finished.
        if others and others[0].game.id == result.totals_id and others[0].fate == "replaced":
            result.put(others[0].game)
