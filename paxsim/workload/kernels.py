"""Builds the program that holds a run's kernel and the harness."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from paxsim.build.compiler import Compiler
from paxsim.build.generated import generated_source
from paxsim.build.toolchain import Program, build_program
from paxsim.errors import UsageError
from paxsim.machine import Machine
from paxsim.util.paths import HARNESS
from paxsim.workload.catalog import MANIFEST, Variant, Workload


def build_kernel(
    workload: Workload,
    variant: Variant,
    machine: Machine,
    key_schedule: str,
    defines: Mapping[str, object],
    more_sources: Sequence[Path],
    compiler: Compiler,
) -> Program:
    _check_present(variant, [variant.folder / script for script in variant.generated.values()])
    arguments = [
        *("--workload", workload.name, "--isa", variant.name),
        *("--xlen", str(variant.xlen), "--key-schedule", key_schedule),
    ]
    generated = {
        name: generated_source(name, variant.folder / script, arguments, variant.folder)
        for name, script in variant.generated.items()
    }
    sources = [generated.get(name, variant.folder / name) for name in variant.sources]
    _check_present(variant, sources)
    program = build_program(
        [*sources, *more_sources],
        variant.xlen,
        extensions=variant.isa.extensions,
        defines={
            "ISA_" + variant.isa_name.upper().replace("-", "_"): 1,
            "BLOCK_BYTES": workload.block_bytes,
            "TABLE_SETS": variant.table_sets,
            **variant.defines,
            **defines,
        },
        include=[variant.folder, *(path.parent for path in generated.values())],
        flags=variant.flags,
        compiler=compiler,
        working_folder=variant.folder,
        scratchpad=machine.memory == "scratchpad",
        plain_sources=[HARNESS / "main.c"],
    )
    check_tables_fit(program, machine)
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
