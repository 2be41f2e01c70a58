"""`cardnight tally`."""


def tally() -> None:
    raise NotImplementedError
