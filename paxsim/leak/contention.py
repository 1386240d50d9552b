"""Contention from the other thread, as in CacheBleed.

While the victim runs, the observer keeps loading one word of the scratchpad. A bank serves one load
a cycle, so the observer loses a cycle whenever the victim uses that word's bank.
"""

from pathlib import Path

import numpy as np

from paxsim.leak.classes import shuffled_classes
from paxsim.leak.comparison import Comparison
from paxsim.leak.observer import Array, Observations, Observer, Step, Subject, address_records
from paxsim.machine.parameters import BANK_WORD_BYTES, SCRATCHPAD_BASE

_WARM_UPS = 16
_BURSTS = 2


def lost_cycles(seen: Observations) -> Array:
    """For each sample, the cycles in which the observer finished no load."""
    return np.asarray(seen.cycles - seen.probes[:, 0])


def controls_pass(observer: Observer, samples: int, outdir: Path) -> bool:
    """One control reads the observer's bank or the next, by class, and must be flagged. The other
    reads one of two words in the same bank, and must not."""
    is_random = shuffled_classes(observer.spec, samples, _WARM_UPS)
    banks = observer.spec.run.machine["scratchpad.banks"]
    words = np.concatenate([is_random * 1, is_random * banks])
    records = address_records((SCRATCHPAD_BASE + BANK_WORD_BYTES * words)[:, None])
    seen = observer.observe(Subject(records, Step("control_burst", 0, _BURSTS)), outdir, "banks")
    leaky, quiet = (
        Comparison.of(half[_WARM_UPS:], is_random[_WARM_UPS:]).difference
        for half in np.split(lost_cycles(seen), 2)
    )
    return bool(leaky) and not quiet
