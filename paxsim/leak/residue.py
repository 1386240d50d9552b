"""What the next program can read from the PTLU after the victim, and the cost of clearing it."""

from pathlib import Path

import numpy as np

from paxsim.guest.harness import NOTHING, Call, run_calls
from paxsim.leak.observer import Observer
from paxsim.leak.result import Finding
from paxsim.leak.samples import save_samples
from paxsim.leak.victim import fixed_secrets, random_bytes

_ROWS = 256
# Each key leaves two copies of the tables in the output, so few share a run.
_KEYS_A_RUN = 256


def run_residue(observer: Observer, outdir: Path) -> Finding:
    spec, run = observer.spec, observer.spec.run
    row_bytes = (run.variant.isa.word_bits or run.xlen) // 2
    read = [Call("residue_read", b"", n, _ROWS * row_bytes) for n in range(run.variant.table_sets)]
    clear = Call("residue_fill", bytes(row_bytes))
    first_key, data = fixed_secrets(spec)
    others = random_bytes(spec, "other keys", spec.samples - 1, len(first_key))
    keys = np.vstack([np.frombuffer(first_key, np.uint8), others])

    # For each entry, as the victim left it and after clearing: did any key differ from the first?
    first, varies = None, np.zeros((2, len(read) * _ROWS * row_bytes // 4), bool)
    for start in range(0, len(keys), _KEYS_A_RUN):
        batch = keys[start : start + _KEYS_A_RUN]
        # The control writes a known word to every entry, which the same reader must then find.
        calls = [Call("residue_fill", b"\xa5" * row_bytes), *read, clear]
        for key in batch:
            probe = run.kind.probe(run, key.tobytes(), data)
            calls += [*probe.preparation, probe.operation, *read, clear, *read]
        calls += [NOTHING, NOTHING, clear, clear]
        replies = run_calls(
            observer.program, calls, run.machine, observer.engine, outdir, run.max_cycles
        )
        tables = b"".join(r.output for c, r in zip(calls, replies, strict=True) if c in read)
        dumps = np.frombuffer(tables, np.uint8).reshape(1 + 2 * len(batch), -1)
        save_samples(outdir, {"key": batch, "tables": dumps[1::2]}, append=start > 0)
        entries = dumps[1:].view("<u4").reshape(len(batch), *varies.shape)
        first = entries[0] if first is None else first
        varies |= (entries != first).any(axis=0)

    left, after_clearing = varies.sum(axis=1).tolist()
    figures = {
        "key_dependent_entries": left,
        "entries_after_clearing": after_clearing,
        "clear_cycles": replies[-1].cycles - replies[-3].cycles,
    }
    evidence = f"{left or 'none'} of the {varies.shape[1]} PTLU entries depend on the key"
    return Finding(left > 0, evidence, bool((dumps[0] == 0xA5).all()), figures)
