"""`cardnight arena`."""


def arena() -> None:
    raise NotImplementedError
