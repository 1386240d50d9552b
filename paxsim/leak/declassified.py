"""Takes declassified functions, and all that they call, out of a trace."""

import numpy as np

from paxsim.build.toolchain import Program
from paxsim.errors import RunError
from paxsim.leak.observer import Array
from paxsim.leak.spec import LeakSpec


def outside(spec: LeakSpec, program: Program, records: Array) -> Array:
    """The loads, stores, branches and jumps that ran outside every call of the functions."""
    kept = records["address"] != 0
    entries = np.flatnonzero(np.isin(records["pc"], spec.secrets.public_entries(program)))
    if not len(entries):
        return records.compress(kept)
    calls, returns = _calls_and_returns(records["word"], program.xlen)
    change = calls.astype(np.int32) - returns
    depth = np.cumsum(change) - change  # as each instruction starts
    exits, end = np.flatnonzero(returns), -1
    for entry in entries.tolist():
        if entry > end:
            later = exits[exits.searchsorted(entry) :]
            own = later[depth[later] == depth[entry]]
            if not len(own):
                raise RunError("a declassified function does not end with ret, so it has no end.")
            end = int(own[0])
            kept[entry : end + 1] = False
    return records.compress(kept)


def _calls_and_returns(words: Array, xlen: int) -> tuple[Array, Array]:
    """jal or jalr that links in ra, and ret; each also in its compressed form."""
    calls = np.isin(words & 0xFFF, (0x0EF, 0x0E7)) | (words & 0xF07F == 0x9002)
    if xlen == 32:
        calls |= words & 0xE003 == 0x2001
    return calls, (words == 0x8067) | (words == 0x8082)
