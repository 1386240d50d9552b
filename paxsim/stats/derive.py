"""IPC and miss rates, worked out from the counts of whichever cores and caches a dump has."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from paxsim.stats.names import fold

# The counts that `derived_stats` reads.
INPUTS = (
    "*.numCycles",
    "*.committedInsts",
    "*.numInsts",
    *(
        f"*.{requests}{count}"
        for requests in ("demand", "m_demand", "overall")
        for count in ("Misses", "Hits", "Accesses")
    ),
)

# Where gem5 has kept a core's committed instructions, newest first. Threads are added up.
_INSTRUCTION_COUNTS = [
    re.compile(r"(.+)\.commitStats\d+\.numInsts"),
    re.compile(r"(.+)\.exec_context\.thread_\d+\.numInsts"),
    re.compile(r"(.+)\.committedInsts(?:::total)?"),
    re.compile(r"(.+)\.(?:numInsts|num_insts)"),
]
_CACHE_COUNT = re.compile(r"m?(demand|overall)(misses|hits|accesses)(?:::total)?")


def derived_stats(values: Mapping[str, float]) -> dict[str, float]:
    """`derived.CORE.ipc` and `derived.CACHE.miss_rate`, wherever the counts allow them."""
    return dict(_ipcs(values)) | dict(_miss_rates(values))


def _ipcs(values: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    instructions: dict[str, float] = {}
    for pattern in _INSTRUCTION_COUNTS:
        counts: dict[str, float] = defaultdict(int)
        for name, value in values.items():
            if found := pattern.fullmatch(name):
                counts[found[1]] += value
        instructions = counts | instructions
    for core, count in instructions.items():
        if cycles := values.get(f"{core}.numCycles"):
            yield f"derived.{core}.ipc", count / cycles


def _miss_rates(values: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    """Of demand accesses; of all accesses for a cache that counts only those."""
    caches: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for name, value in values.items():
        cache, _, stat = name.rpartition(".")
        if found := _CACHE_COUNT.fullmatch(fold(stat)):
            caches[cache][found[1]][found[2]] = value
    for cache, by_requests in caches.items():
        counts = by_requests["demand"] or by_requests["overall"]
        accesses = counts.get("accesses")
        if accesses and "misses" in counts:
            yield f"derived.{cache}.miss_rate", counts["misses"] / accesses
        elif accesses and "hits" in counts:  # gem5 prints no line for zero misses
            yield f"derived.{cache}.miss_rate", (accesses - counts["hits"]) / accesses
