"""Defends a cache: by a partition, by locking, or by a random index."""

from __future__ import annotations

from pathlib import Path

from m5.objects import BaseCache, LineLock, Process, ProtectedRanges, RandomIndex, WaySplit
from m5.params import AddrRange, isNullPointer

from paxsim.machine.parameters import DEFENCES
from paxsim.machine.tables import check_locked_tables, table_spans
from paxsim.util.names import match_name

_POLICIES = {"partition": WaySplit, "lock": LineLock}


class _ProtectedTables(ProtectedRanges):  # type: ignore[misc]
    """Reads the program at m5.instantiate(), when the script has made all its changes."""

    def adoptOrphanParams(self) -> None:
        cache, process = self.get_parent(), self.process
        spans = table_spans(Path(process.executable or process.cmd[0])).values()
        if isinstance(self.partitioning_policies[0], LineLock):
            check_locked_tables(spans, cache.path(), int(cache.size), int(cache.assoc))
        self.ranges = [AddrRange(span.start, size=len(span)) for span in spans if span]
        super().adoptOrphanParams()


def add_defence(cache: BaseCache, defence: str, process: Process, seed: int = 1) -> None:
    """Gives a classic cache of your own one of the choices of l1d.defence.

    `partition` and `lock` protect the section .tables of `process`. `seed` keys `random-index`.
    """
    defence = match_name("defence", defence, DEFENCES)
    if defence == "random-index":
        cache.tags.indexing_policy = RandomIndex(seed=seed)
    elif defence in _POLICIES:
        cache.partitioning_manager = _ProtectedTables(
            process=process, partitioning_policies=[_POLICIES[defence]()]
        )


def defence_of(cache: BaseCache) -> str:
    """As the tags have it, since they are what obeys. Several are joined by a plus."""
    manager = cache.tags.partitioning_manager
    policies = [] if isNullPointer(manager) else manager.partitioning_policies
    names = {kind: name for name, kind in _POLICIES.items()}
    found = [names.get(type(policy), type(policy).__name__) for policy in policies]
    found += ["random-index"] if seed_of(cache) is not None else []
    return "+".join(found) or "none"


def seed_of(cache: BaseCache) -> int | None:
    index = cache.tags.indexing_policy
    return int(index.seed) if isinstance(index, RandomIndex) else None
