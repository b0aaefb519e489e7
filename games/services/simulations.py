"""Runs the planners' simulations, in the one queue that this server has."""

from django.conf import settings

from games.simulator.jobs import (
    MOST_QUEUED,
    PATIENCE_SECONDS,
    CallersShareFull,
    Jobs,
    Progress,
    QueueFull,
)
from games.simulator.plans import Plan, Setup

from .errors import Throttled

MOST_PER_CALLER = 12

_jobs = Jobs(settings.KERNEL_CACHE)


class SimulatorFull(Throttled):
    sentence = "The simulator has all the {what} that it can take. Try again in {seconds} s."


def simulate(setup: Setup, plan: Plan, caller: int | str) -> Progress:
    """Starts the plan or keeps it going, and says how far it has come."""
    most = MOST_PER_CALLER if settings.THROTTLE else MOST_QUEUED
    try:
        return _jobs.ask(setup, plan, caller, most)
    except CallersShareFull:
        raise Throttled("simulations at once", PATIENCE_SECONDS) from None
    except QueueFull:
        raise SimulatorFull("plans", PATIENCE_SECONDS) from None
