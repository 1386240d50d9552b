"""A cipher's instructions an operation by kind of work, from traces of the model."""

import json
import random
from dataclasses import replace
from pathlib import Path

from paxsim import work
from paxsim.cache import cached_folder, digest, file_digest
from paxsim.cipher.calls import data_call, key_of, load_tables_call, set_key_call
from paxsim.engines.model import ModelEngine
from paxsim.harness import NOTHING, Call, job_for
from paxsim.kernels import program_for
from paxsim.machine import resolve_machine
from paxsim.outfolder import folder_or_scratch
from paxsim.spec import RunSpec

# A stream cipher's loop may be unrolled over many bytes.
_STREAM_BYTES = 256


def work_per_op(spec: RunSpec) -> dict[str, float]:
    """The same on every machine and both engines, and on `ideal` the cycles too."""
    spec = replace(spec, machine=resolve_machine(settings={"ptlu.sets": spec.variant.table_sets}))
    program, block = program_for(spec), spec.definition.block_bytes
    setup = [load_tables_call(spec), set_key_call(spec, key_of(spec))]
    ops = _STREAM_BYTES if block == 1 else 2 * spec.variant.blocks_in_flight
    data = random.Random(0).randbytes(2 * ops * block)
    short, long = data_call(spec, data[: ops * block]), data_call(spec, data)
    if spec.op == "keysetup":
        ops, short, long = 1, NOTHING, setup[-1]

    def count(call: Call) -> dict[str, int]:
        job = job_for(program, [*setup, replace(call, stats=True)], spec.machine)
        with folder_or_scratch(None) as folder:
            return work.count_work(program, ModelEngine().trace(job, folder).tolist())

    def save(draft: Path) -> None:
        few, many = count(short), count(long)
        per_op = {kind: round((many[kind] - few[kind]) / ops, 3) for kind in work.KINDS}
        (draft / "work.json").write_text(json.dumps(per_op))

    key = digest(program.elf, long.function, len(key_of(spec)), file_digest(Path(work.__file__)))
    per_op: dict[str, float] = json.loads(
        (cached_folder("work", key, save) / "work.json").read_text()
    )
    return per_op
