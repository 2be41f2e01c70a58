"""Works out from the rulebook, not from views, which cards a seat has not seen."""

from tests.engine.families import kit


def witness_for(state):
    return kit(state.rules.family).Witness(state)


def scrambled(series, witness, viewer, luck):
    """A copy of the game in which every card that the viewer has not seen lies somewhere else."""
    other = series.copy()
    witness.scramble(other.state, viewer, luck)
    return other
