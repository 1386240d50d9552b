"""What traces of the model show of a cipher: its tables, and its instructions by kind of work."""

import json
import random
from dataclasses import replace
from pathlib import Path

from paxsim.guest import work
from paxsim.util.cache import cached_folder, digest, file_digest
from paxsim.cipher.calls import data_call, key_of, load_tables_call, set_key_call
from paxsim.engines.model import ModelEngine
from paxsim.guest.harness import NOTHING, Call, job_for
from paxsim.workload.kernels import program_for
from paxsim.machine import resolve_machine
from paxsim.util.outfolder import folder_or_scratch
from paxsim.spec import RunSpec
from paxsim.guest.tables import Survey, survey
from paxsim.build.toolchain import Program

# A stream cipher's loop may be unrolled over many bytes.
_STREAM_BYTES = 256


def surveyed_blocks(spec: RunSpec) -> int:
    """Enough to take both the many-block path and the one-block path."""
    flight = spec.variant.blocks_in_flight
    return -(-_STREAM_BYTES // (spec.definition.block_bytes * flight)) * flight + 1


def survey_of(spec: RunSpec, program: Program) -> Survey:
    """Its phases are tables, key and, unless key set-up is the operation, data."""
    block = spec.definition.block_bytes

    def run(seed: int) -> dict[str, Call]:
        fresh = random.Random(seed).randbytes
        key, data = fresh(len(key_of(spec))), fresh(block * surveyed_blocks(spec))
        setup = {"tables": load_tables_call(spec), "key": set_key_call(spec, key)}
        if spec.op == "keysetup":
            return setup
        return setup | {"data": data_call(spec, data, fresh(block))}

    return survey(spec, program, [run(0), run(1)])


def work_per_op(spec: RunSpec) -> dict[str, float]:
    """The same on every machine and both engines, and on `ideal` the cycles too."""
    spec = replace(spec, machine=resolve_machine(settings={"ptlu.sets": spec.variant.table_sets}))
    program, block = program_for(spec), spec.definition.block_bytes
    setup = [load_tables_call(spec), set_key_call(spec, key_of(spec))]
    ops = _STREAM_BYTES if block == 1 else 2 * spec.variant.blocks_in_flight
    data, iv = random.Random(0).randbytes(2 * ops * block), bytes(block)
    short, long = data_call(spec, data[: ops * block], iv), data_call(spec, data, iv)
    if spec.op == "keysetup":
        ops, short, long = 1, NOTHING, setup[-1]

    def count(call: Call) -> dict[str, int]:
        job = job_for(program, [*setup, replace(call, stats=True)], spec.machine)
        with folder_or_scratch(None) as folder:
            trace = ModelEngine().trace(job, folder).tolist()
        tables = [table.addresses for table in survey_of(spec, program).tables if table.indexed_in]
        return work.count_work(program, trace, tables)

    def save(draft: Path) -> None:
        few, many = count(short), count(long)
        per_op = {kind: round((many[kind] - few[kind]) / ops, 3) for kind in work.KINDS}
        (draft / "work.json").write_text(json.dumps(per_op))

    key = digest(program.elf, long.function, len(key_of(spec)), file_digest(Path(work.__file__)))
    per_op: dict[str, float] = json.loads(
        (cached_folder("work", key, save) / "work.json").read_text()
    )
    return per_op
