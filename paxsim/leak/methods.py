"""The tests, and how many samples each takes."""

from dataclasses import dataclass, replace
from enum import IntEnum


class Watch(IntEnum):
    """What the observer does around the victim, as workloads/leak/observer.c numbers it."""

    NOTHING = 0
    PRIME_PROBE = 1
    FLUSH_RELOAD = 2
    EVICT_TIME = 3
    EVERY_SET = 4


@dataclass(frozen=True)
class Method:
    fewest: int  # fewer samples are refused
    enough: int  # with fewer, to have found nothing is inconclusive
    default: int
    control: int  # the control tries this many first, and all of them only if it must
    cache_state: str = "warm"
    watch: Watch = Watch.NOTHING
    recovers_key: bool = True
    most: int = 10_000_000  # more are refused


METHODS = {
    # The default misses a path that one secret in 256 takes once in 17,000 runs.
    "ttest": Method(20, 200, 5000, 40, "cold", recovers_key=False),
    # A sample is a secret that is followed. More are taken if their paths can differ.
    "taint": Method(1, 1, 1, 1, recovers_key=False, most=1000),
    "probe": Method(20, 200, 400, 20, watch=Watch.EVERY_SET, recovers_key=False),
    "prime-probe": Method(1, 100, 200, 200, watch=Watch.PRIME_PROBE),
    "flush-reload": Method(1, 100, 200, 200, watch=Watch.FLUSH_RELOAD),
    "evict-time": Method(1, 1000, 2000, 2000, watch=Watch.EVICT_TIME),
    "collision": Method(1, 20_000, 50_000, 4000, "cold"),
    # A sample is the whole PTLU, and 16 KiB or more of samples.csv.
    "residue": Method(2, 2, 4, 1, recovers_key=False, most=10_000),
}

# For an operation that takes as long as thousands of blocks.
LONG_METHODS = METHODS | {
    name: replace(METHODS[name], enough=20, default=40) for name in ("ttest", "probe")
}
