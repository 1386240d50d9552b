"""Every difference between gem5's versions that the configs meet.

Each is found by its feature, so that a version never tried has a chance.
"""

from __future__ import annotations

from m5 import objects
from m5.SimObject import SimObject

from paxsim.errors import UsageError

# Parameters that 24.0 lacks, at the values that the figures were recorded with.
_NEWER_DEFAULTS: dict[str, dict[str, object]] = {
    "BaseO3CPU": {
        "decoupledFrontEnd": False,
        "fetchToBacDelay": 1,
        "bacToFetchDelay": 1,
        "recvRespThrottling": False,
        "SSITAssoc": 1,
    },
    "BranchPredictor": {
        "speculativeHistUpdate": True,
        "updateBTBAtSquash": True,
        "takenOnlyHistory": False,
    },
    "SimpleBTB": {"associativity": 1},
    "StridePrefetcher": {"use_cache_line_address": True},
}


def has_parameter(part: SimObject, name: str) -> bool:
    """gem5 takes a SimObject under any name, but only a parameter reaches its C++."""
    return name in part._params


def set_newer_defaults(part: SimObject, kind: str) -> None:
    for name, value in _NEWER_DEFAULTS.get(kind, {}).items():
        if has_parameter(part, name):
            setattr(part, name, value)


def minor_sees_encodings() -> bool:
    """Whether a MinorFUTiming can match a RISC-V instruction's bits.

    Python cannot see that, so it goes by a parameter that 25.1 added too.
    """
    return has_parameter(objects.BranchPredictor, "conditionalBranchPred")


def branch_predictor(direction: SimObject) -> SimObject:
    """The whole predictor. Since 25.1 the part that predicts direction is an object of its own."""
    if isinstance(direction, objects.BranchPredictor):
        return direction
    return objects.BranchPredictor(conditionalBranchPred=direction)


def direction_predictor(whole: SimObject) -> SimObject:
    return whole.conditionalBranchPred if has_parameter(whole, "conditionalBranchPred") else whole


def make_root(system: SimObject) -> None:
    """A standard-library board connects its parts first, and in 25.1 makes the Root itself."""
    is_board = hasattr(type(system), "_pre_instantiate")
    if is_board:
        system._pre_instantiate()
    if objects.Root.getInstance() is None:
        objects.Root(full_system=False, **{"board" if is_board else "system": system})


def issue_queues(cpu: SimObject) -> list[SimObject]:
    """The objects that hold an O3's `fuPool`: the CPU itself, or since 25.1 each of its queues."""
    return list(cpu.instQueues) if has_parameter(cpu, "instQueues") else [cpu]


def size_parameter(queue: SimObject) -> str:
    """The parameter that gives the entries of one of `issue_queues`."""
    return "numIQEntries" if has_parameter(queue, "numIQEntries") else "numEntries"


def ignored_pool(cpu: SimObject) -> SimObject | None:
    """The pool of `cpu.fuPool = ...`, which gem5 accepts and ignores since 25.1."""
    return None if has_parameter(cpu, "fuPool") else cpu._children.get("fuPool")


def adopt_ignored_pool(cpu: SimObject) -> None:
    """Makes `cpu.fuPool = ...` mean in every version what it means in 24.0."""
    if (pool := ignored_pool(cpu)) is None:
        return
    if len(queues := issue_queues(cpu)) > 1:
        raise UsageError(
            "this gem5 ignores cpu.fuPool. Give each of the CPU's instQueues a fuPool instead."
        )
    cpu.clear_child("fuPool")
    queues[0].fuPool = pool
