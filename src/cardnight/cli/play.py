"""`cardnight play`."""


def play() -> None:
    raise NotImplementedError
