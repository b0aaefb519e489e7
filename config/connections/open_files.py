"""Each connection is an open file, and a process may have only so many. Not for Windows."""

import contextlib
import resource

# A player takes two, so the usual 1,024 is too few. Some Macs allow no more than 10,240.
WANTED_LIMITS = (65_536, 10_240)
# These are kept for the database, and for the templates and static files that are being read.
RESERVED_FILES = 96
REFUSALS_AT_ONCE = 32


def raise_limit() -> None:
    """Goes as far as the system allows. Workers inherit the result."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in WANTED_LIMITS:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= allowed:
            return
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return


def most_connections() -> int:
    """The limit is read each time, because a host can change it while the process runs."""
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit == resource.RLIM_INFINITY:
        limit = WANTED_LIMITS[0]
    return max(limit - RESERVED_FILES - REFUSALS_AT_ONCE, limit // 4)
