"""Tells a time that the secret changed from one that the machine's own history changed.

Both engines are deterministic. So the samples are run again with one fixed secret in every record,
and any time that moves was moved by the secret. A predictor that is still learning makes the same
odd sample in both runs.
"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from paxsim.leak.observer import Array, Observer, Subject


@dataclass(frozen=True)
class Change:
    """`samples` took another time with the fixed secret. Number `worst` moved most, by `cycles`."""

    samples: int
    worst: int
    cycles: int

    def __str__(self) -> str:
        return (
            f"the time depends on the secret: run again with a fixed one, {self.samples} of the "
            f"samples changed, by up to {self.cycles} cycles"
        )


def change_by_secret(
    observer: Observer, subject: Subject, cycles: Array, fixed: Array, outdir: Path
) -> Change | None:
    """`cycles` are the exact times of the subject's last records, which `fixed` replaces."""
    times, counts = np.unique(cycles, return_counts=True)
    unusual = np.flatnonzero(cycles != times[counts.argmax()])
    if not len(unusual):
        return None
    first, samples = len(subject.records) - len(cycles), int(unusual[-1]) + 1
    records = subject.records[: first + samples].copy()
    records[first:] = fixed
    again = observer.observe(replace(subject, records=records), outdir / "replay", "replay")
    moves = np.abs(again.exact_cycles[first:] - cycles[:samples])
    if not moves.any():
        return None
    return Change(int(np.count_nonzero(moves)), first + int(moves.argmax()), int(moves.max()))
