"""From observations to a ranking of last round keys. Nothing here is ever given a key."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from paxsim.leak import aes
from paxsim.leak.collision_scores import collision_scores
from paxsim.leak.line_scores import line_scores
from paxsim.leak.methods import Watch
from paxsim.leak.observer import Array, Observations

# Checkpoints in each doubling of the samples, and doublings covered. Collisions cost more to score.
_LINE_CHECKPOINTS, _COLLISION_CHECKPOINTS = (4, 12), (2, 4)


@dataclass(frozen=True)
class Analysis:
    """What the observer knows beforehand.

    `line_of_output[i, y]` is the place in `lines` from which the S-box gives y for byte i, and
    `evicted` that of the line which Evict+Time evicts before each sample.
    """

    watch: Watch
    samples: int
    lines: Sequence[int]
    line_of_output: Array
    evicted: Array

    @property
    def watches_lines(self) -> bool:
        return self.watch != Watch.NOTHING

    @property
    def checkpoints(self) -> list[int]:
        """The numbers of samples after which the key is tried."""
        steps, doublings = _LINE_CHECKPOINTS if self.watches_lines else _COLLISION_CHECKPOINTS
        return sorted(
            {math.ceil(self.samples / 2 ** (n / steps)) for n in range(steps * doublings + 1)}
        )

    def line_cycles(self, seen: Observations) -> Array:
        """For each sample, the time that speaks of each line; NaN where none does."""
        if self.watch != Watch.EVICT_TIME:
            return seen.probes.astype(float)
        samples = len(seen.cycles)
        cycles = np.full((samples, len(self.lines)), np.nan)
        cycles[np.arange(samples), self.evicted[:samples]] = seen.cycles
        return cycles

    def scores(self, seen: Observations, samples: int) -> Array:
        """From the first `samples`, a score for each byte of the last round key and each guess."""
        outputs = seen.outputs[:samples]
        if not self.watches_lines:
            return collision_scores(outputs, seen.cycles[:samples], self.line_of_output)
        # A line that the victim used reloads fast. In the other methods it costs time.
        sign = -1 if self.watch == Watch.FLUSH_RELOAD else 1
        first = replace(seen, cycles=seen.cycles[:samples], probes=seen.probes[:samples])
        return line_scores(outputs, sign * self.line_cycles(first), self.line_of_output)

    def columns(self, seen: Observations) -> dict[str, Array]:
        """All that the observer saw, for the file of samples."""
        columns = {"ciphertext": seen.outputs, "cycles": seen.cycles}
        if self.watch == Watch.EVICT_TIME:
            names = np.array([hex(line) for line in self.lines])
            columns["evicted_line"] = names[self.evicted]
        probes = zip(self.lines, seen.probes.T, strict=False)
        return columns | {f"line_{line:#x}": times for line, times in probes}


def verified_key(scores: Array, plaintext: bytes, ciphertext: bytes) -> bytes | None:
    """The key that the best guesses make, if it takes the plaintext to the ciphertext."""
    key = aes.key_from_last_round(bytes(scores.argmax(axis=1).tolist()))
    return key if aes.encrypt(key, plaintext) == ciphertext else None
