"""Why a table refuses a request. An illegal move is an `IllegalMove` instead."""


class Refused(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotFound(Refused):
    pass


class NotSeated(Refused):
    """The token is missing, or belongs to no seat at this table."""


class NotHost(Refused):
    pass


class NotNow(Refused):
    """The request does not fit the table as it stands."""


class Invalid(Refused):
    pass


class Damaged(Refused):
    """What is stored of this one table cannot be read."""
