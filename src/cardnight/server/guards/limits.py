"""The server's limits, which docs/hosts/safety.md states. Those for one address must suit a club night."""

from dataclasses import dataclass
from typing import NamedTuple

SECOND, MINUTE, HOUR = 1, 60, 3600


class Rate(NamedTuple):
    """`burst` may come together, and after that `more` in each `period`."""

    burst: int
    more: int
    period: int


@dataclass(frozen=True, eq=False)
class Allowance:
    what: str
    each: Rate  # address
    in_all: Rate | None = None


@dataclass(frozen=True, eq=False)
class AtOnce:
    what: str
    each: int  # address
    in_all: int


REQUESTS = Allowance("requests", Rate(6000, 100, SECOND))  # a socket's messages count too
PAGE_FILES = Allowance("requests for the pages' files", Rate(20_000, 400, SECOND))
FILES_OF_A_PAGE = 250  # at most

NEW_TABLES = Allowance("new tables", Rate(300, 4, MINUTE), Rate(3000, 20, MINUTE))
NEW_GROUPS = Allowance("new groups", Rate(60, 6, HOUR), Rate(600, 30, HOUR))
NEW_PADS = Allowance("new score pads", Rate(200, 2, MINUTE), Rate(2000, 10, MINUTE))
NEW_RULES = Allowance("new sets of rules", Rate(200, 2, MINUTE), Rate(2000, 10, MINUTE))
COSTLY = Allowance("costly requests", Rate(2000, 5, SECOND))
UPLOADS = Allowance("uploads", Rate(100, 4, MINUTE))
GUESSES = Allowance("wrong passphrases", Rate(30, 1, MINUTE), Rate(300, 10, MINUTE))
# Apart from the typed ones, so that nobody's typing locks out the browsers that remember it.
WRONG_COOKIES = Allowance("wrong passphrase cookies", Rate(60, 1, MINUTE))

CONNECTIONS = AtOnce("connections", 1000, 10_000)
SOCKETS = AtOnce("open tables", 400, 4000)
COSTLY_AT_ONCE = AtOnce("costly requests", 100, 400)
UPLOADS_AT_ONCE = AtOnce("uploads", 4, 16)  # each is held in memory

MOST_WAITING_TABLES = 5000
MOST_COPY_CHANGES = 100_000  # of a table that a device plays
MOST_ADDRESSES = 10_000  # that one allowance remembers

# In bytes.
MOST_BYTES = 64 * 1024  # of a body, or of a socket's message
MOST_COPY_BYTES = 4 * 2**20  # of what a device sends at once
MOST_BACKUP_BYTES = 100 * 10**6  # that the owner uploads
MOST_HEAD_BYTES = 64 * 1024
MOST_SOCKET_BYTES_A_SECOND = 256 * 1024

# In seconds.
HEAD_WITHIN = 10
BODY_WITHIN = 20
FILE_WITHIN = 120
READ_WITHIN = 20
# A proxy answers 502 if the server closes an idle connection just as a request is sent on it. So it must be
# the one to close: Caddy does after 2 minutes, Google's load balancer after 10 and Envoy after 60.
PROXY_IDLE = 65 * MINUTE
