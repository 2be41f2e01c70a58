"""`cardnight solve`."""


def solve() -> None:
    raise NotImplementedError
