"""Builds the program that holds a run's kernel and the harness."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from paxsim.util.cache import digest, file_digest
from paxsim.workload.catalog import MANIFEST, Variant
from paxsim.errors import RunError, UsageError
from paxsim.machine import Machine
from paxsim.util.paths import HARNESS
from paxsim.spec import RunSpec
from paxsim.build.toolchain import Program, build_program
from paxsim.util.tracked import tracked_folder

_GENERATOR_HOST = Path(__file__).with_name("generator_host.py")


def program_for(spec: RunSpec, extra_sources: Sequence[Path] = ()) -> Program:
    variant = spec.variant
    _check_present(variant, [variant.folder / script for script in variant.generated.values()])
    generated = {name: _generate(spec, variant, name) for name in variant.generated}
    sources = [generated.get(name, variant.folder / name) for name in variant.sources]
    if spec.definition.driver == "cipher":
        sources.append(HARNESS / "modes.c")
        if "ptlu" in variant.isa.units:
            sources.append(HARNESS / "ptlu_load.S")
            sources += [HARNESS / "ptw_order.c"] if spec.table_load == "ptw" else []
    _check_present(variant, sources)
    defines = {
        "ISA_" + variant.isa_name.upper().replace("-", "_"): 1,
        "BLOCK_BYTES": spec.definition.block_bytes,
        "TABLE_SETS": variant.table_sets,
        **variant.defines,
        **dict(spec.defines),
    }
    if spec.key_schedule == "on-the-fly":
        defines["KEY_SCHEDULE_ON_THE_FLY"] = 1
    if spec.table_load == "ptw":
        defines["TABLE_LOAD_PTW"] = 1
    program = build_program(
        [*sources, *extra_sources],
        spec.xlen,
        extensions=variant.isa.extensions,
        defines=defines,
        include=[variant.folder, *(path.parent for path in generated.values())],
        flags=variant.flags,
        working_folder=variant.folder,
        scratchpad=spec.machine.memory == "scratchpad",
        plain_sources=[HARNESS / "main.c"],
    )
    check_tables_fit(program, spec.machine)
    return program


def _check_present(variant: Variant, files: Sequence[Path]) -> None:
    for file in files:
        if not file.is_file():
            raise UsageError(f"{variant.folder / MANIFEST} names {file}, which is missing.")


def check_tables_fit(program: Program, machine: Machine) -> None:
    size = program.symbols["__tables_end"] - program.symbols["__tables_start"]
    if machine.memory == "scratchpad" and size > machine["scratchpad.size"]:
        raise UsageError(
            f"the tables take {size} bytes, and the scratchpad holds {machine['scratchpad.size']}. "
            f"Use --set scratchpad.size={1 << (size - 1).bit_length()}."
        )


def _generate(spec: RunSpec, variant: Variant, name: str) -> Path:
    script = variant.folder / variant.generated[name]
    arguments = [
        *("--workload", spec.workload, "--isa", variant.name),
        *("--xlen", str(spec.xlen), "--key-schedule", spec.key_schedule),
    ]

    def write(folder: Path) -> list[str] | None:
        with (folder / name).open("wb") as output, tempfile.NamedTemporaryFile() as notes:
            done = subprocess.run(
                [sys.executable, "-B", "-P", _GENERATOR_HOST, notes.name, script, *arguments],
                cwd=variant.folder,
                stdout=output,
                stderr=subprocess.PIPE,
                check=False,
            )
            if done.returncode:
                raise RunError(f"{script} failed:\n{done.stderr.decode(errors='replace')}")
            inputs: list[str] | None = json.loads(notes.read() or "null")
        return inputs

    python = sys.executable, sys.version, os.environ.get("PYTHONPATH"), file_digest(_GENERATOR_HOST)
    key = digest(name, variant.folder, script, *arguments, *python)
    return tracked_folder("generated", key, write) / name
