"""What counts as a clear refusal."""

import dis
import re
import traceback
from contextlib import contextmanager

LONGEST_REFUSAL = 1000  # characters
_RAISE = dis.opmap["RAISE_VARARGS"]


class Refused(Exception):
    """The reader said no, as it should."""


@contextmanager
def may_refuse(kind=ValueError, naming=""):
    """Turns a clear refusal into `Refused`. Any other exception is a find."""
    try:
        yield
    except kind as error:
        _check(error, naming)
        raise Refused(error) from error


def _check(refusal, naming):
    text = str(refusal)
    assert not re.search(r"[\0-\x1f\x7f-\x9f]", text), "a refusal is one line, and cannot steer a terminal"
    assert 0 < len(text) <= LONGEST_REFUSAL, "a refusal is short"
    assert naming in text, "a refusal names its file"
    assert _is_in_our_words(refusal), "a refusal is the reader's own, not an accident passed on"


def _is_in_our_words(error):
    """Readers put the place before any `ValueError`, and so also before one that Python raised."""
    text = str(error)
    while error:
        if (
            isinstance(error, ValueError)
            and str(error)
            and str(error) in text
            and not _was_raised_by_us(error)
        ):
            return False
        error = error.__context__
    return True


def _was_raised_by_us(error):
    last = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    frame = last.tb_frame
    return (
        frame.f_globals["__name__"].startswith("cardnight.") and frame.f_code.co_code[last.tb_lasti] == _RAISE
    )


def place_of(error):
    """The same for two finds with one cause."""
    causes = [error, *filter(None, [error.__context__])]
    frames = [traceback.extract_tb(each.__traceback__) for each in causes]
    ours = [[frame for frame in each if "cardnight" in frame.filename][-1:] or each[-1:] for each in frames]
    return type(error).__name__, *((frame.filename, frame.lineno) for (frame,) in ours)
