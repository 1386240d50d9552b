"""What traces show of a cipher: its tables, and its instructions by kind of work."""

import json
import random
from dataclasses import replace
from pathlib import Path

from paxsim import isa
from paxsim.build import operations
from paxsim.cipher.calls import data_call, key_of, load_tables_call, set_key_call
from paxsim.guest import scratchpad, work
from paxsim.guest.bench import Bench
from paxsim.guest.harness import NOTHING, Call
from paxsim.guest.tables import Survey, survey
from paxsim.spec import RunSpec
from paxsim.util.cache import cached_folder, digest, tree_digest

# A stream cipher's loop may be unrolled over many bytes.
_STREAM_BYTES = 256


def surveyed_blocks(spec: RunSpec) -> int:
    """Enough to take both the many-block path and the one-block path."""
    flight = spec.variant.blocks_in_flight
    return -(-_STREAM_BYTES // (spec.definition.block_bytes * flight)) * flight + 1


def survey_of(spec: RunSpec, bench: Bench) -> Survey:
    """Its phases are tables, key and, unless key set-up is the operation, data."""
    block = spec.definition.block_bytes

    def run(seed: int) -> dict[str, Call]:
        fresh = random.Random(seed).randbytes
        key, data = fresh(len(key_of(spec))), fresh(block * surveyed_blocks(spec))
        setup = {"tables": load_tables_call(spec), "key": set_key_call(spec, key)}
        if spec.op == "keysetup":
            return setup
        return setup | {"data": data_call(spec, data, fresh(block))}

    return survey(bench, [run(0), run(1)])


def scratchpad_spans(spec: RunSpec, bench: Bench) -> list[range]:
    """What the scratchpad needs for the run's direction, even if only key set-up is timed."""
    if spec.machine.memory != "scratchpad":
        return []
    whole = replace(spec, op="encrypt") if spec.op == "keysetup" else spec
    return scratchpad.spans_of(bench, survey_of(whole, bench))


def work_columns(spec: RunSpec, bench: Bench, found: Survey) -> dict[str, float | str]:
    """Instructions an operation by kind of work, which no machine changes, and who traced them."""
    block = spec.definition.block_bytes
    setup = [load_tables_call(spec), set_key_call(spec, key_of(spec))]
    ops = _STREAM_BYTES if block == 1 else 2 * spec.variant.blocks_in_flight
    data, iv = random.Random(0).randbytes(2 * ops * block), bytes(block)
    short, long = data_call(spec, data[: ops * block], iv), data_call(spec, data, iv)
    if spec.op == "keysetup":
        ops, short, long = 1, NOTHING, setup[-1]
    tables = [table.addresses for table in found.tables if table.indexed_in]

    def columns(quick: Bench) -> dict[str, float | str]:
        few, many = (
            work.count_work(quick.program, quick.trace({"op": call}, setup)["op"].tolist(), tables)
            for call in (short, long)
        )
        counts = {f"work_{kind}": round((many[kind] - few[kind]) / ops, 3) for kind in work.KINDS}
        return {**counts, "traced_on": quick.engine.name}

    def save(draft: Path) -> None:
        (draft / "work.json").write_text(json.dumps(bench.quickly(columns)))

    method = tree_digest(Path(work.__file__), Path(operations.__file__), isa.include_folder())
    key = digest(bench.program.identity, long.function, len(key_of(spec)), tables, method)
    return dict(json.loads((cached_folder("work", key, save) / "work.json").read_text()))
