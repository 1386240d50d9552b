"""Where AES's last round reads its table, learnt from the public program on the observer's keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from paxsim.build.toolchain import Program
from paxsim.leak import aes
from paxsim.leak.observer import Array
from paxsim.leak.traces import Trace, visits
from paxsim.leak.used_data import scratchpad_of

_INDICES = np.arange(256)
_MOST_ENTRY_BYTES = 64


@dataclass(frozen=True)
class Layout:
    """Ciphertext byte i comes from addresses[i, x], where x is the input of its S-box.

    `home` is where the kernel keeps the table: "cache", "scratchpad" or "none". In the last two
    cases the addresses are of the image in memory from which the tables were filled.
    """

    addresses: Array
    home: str

    def lines(self, line_bytes: int) -> tuple[list[int], Array]:
        """The cache lines of the table, and for each address its line's place among them."""
        lines, places = np.unique(self.addresses & -line_bytes, return_inverse=True)
        return lines.tolist(), places.reshape(self.addresses.shape)


def find_layout(program: Program, traces: Sequence[Trace]) -> Layout:
    at = program.symbols
    addresses = _last_round_addresses(traces)
    if addresses is None:
        return Layout(np.tile(at["__constants"] + _INDICES, (aes.BLOCK_BYTES, 1)), "none")
    if int(addresses.min()) in scratchpad_of(program):
        return Layout(addresses - at["__tables_start"] + at["__data_start"], "scratchpad")
    return Layout(addresses, "cache")


def _last_round_addresses(traces: Sequence[Trace]) -> Array | None:
    """Finds for each byte an access whose address is base + size * x in every trace."""
    runs = [trace.phases["encrypt"] for trace in traces]
    numbers = [visits(records) for records in runs]
    common = reduce(np.intersect1d, numbers)
    seen = np.array(
        [
            records["address"][np.intersect1d(common, own, return_indices=True)[2]]
            for records, own in zip(runs, numbers, strict=True)
        ],
        np.int64,
    )
    rows = []
    for x in np.array([_sbox_inputs(trace) for trace in traces], np.int64).T:
        low, high = x.argmin(), x.argmax()
        size = (seen[high] - seen[low]) // (x[high] - x[low])
        base = seen[low] - size * x[low]
        fits = (seen == base + np.outer(x, size)).all(axis=0)
        matches = np.flatnonzero(fits & (size > 0) & (size <= _MOST_ENTRY_BYTES))
        if not len(matches):
            return None
        rows.append(base[matches[0]] + size[matches[0]] * _INDICES)
    return np.array(rows)


def _sbox_inputs(trace: Trace) -> Array:
    ciphertext = np.frombuffer(aes.encrypt(trace.key, trace.data), np.uint8)
    last_key = np.frombuffer(aes.round_keys(trace.key)[-1], np.uint8)
    return np.take(aes.INVERSE_SBOX, ciphertext ^ last_key)
