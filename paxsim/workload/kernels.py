"""Builds the program that holds a run's kernel and the harness."""

import glob
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from paxsim.build.compiler import Compiler
from paxsim.build.generated import generated_source
from paxsim.build.toolchain import Program, build_program
from paxsim.errors import UsageError
from paxsim.machine import Machine
from paxsim.machine.tables import check_tables_size
from paxsim.util.paths import HARNESS
from paxsim.workload.catalog import MANIFEST, Variant, Workload
from paxsim.workload.manifest import Manifest, load
from paxsim.workload.places import error_at


def build_kernel(
    workload: Workload,
    variant: Variant,
    machine: Machine,
    key_schedule: str,
    defines: Mapping[str, object],
    more_sources: Sequence[Path],
    compiler: Compiler,
    flags: Sequence[str] = (),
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
    program = build_program(
        [*_sources(variant, generated), *more_sources],
        variant.xlen,
        extensions=variant.isa.extensions,
        defines={
            "ISA_" + re.sub(r"\W", "_", variant.isa_name.upper(), flags=re.ASCII): 1,
            **({"BLOCK_BYTES": workload.block_bytes} if workload.block_bytes else {}),
            "TABLE_SETS": variant.table_sets,
            **variant.defines,
            **defines,
        },
        include=[*_include(variant), variant.folder, *(path.parent for path in generated.values())],
        flags=[*flags, *variant.flags],
        compiler=compiler,
        working_folder=variant.folder,
        scratchpad=machine.memory == "scratchpad",
        plain_sources=[HARNESS / "main.c"],
        plugins=machine.plugins,
    )
    check_tables_fit(program, machine)
    return program


def _sources(variant: Variant, generated: Mapping[str, Path]) -> list[Path]:
    """Each file once, in order. A name that starts with ! takes out what earlier ones matched."""
    files: list[Path] = []
    for name in variant.sources:
        matched = [generated[name]] if name in generated else _matches(variant, name)
        if name.startswith("!"):
            files = [file for file in files if file not in matched]
        else:
            files += [file for file in matched if file not in files]
    return files


def _matches(variant: Variant, name: str) -> list[Path]:
    pattern, folder = name.removeprefix("!"), variant.folder
    is_plain = (folder / pattern).is_file()
    names = [pattern] if is_plain else glob.glob(pattern, root_dir=folder, recursive=True)
    if files := [(folder / each).resolve() for each in sorted(names) if (folder / each).is_file()]:
        return files
    path = folder / MANIFEST
    is_shared = name in load(Manifest, path).sources
    raise error_at(
        path,
        ("sources",) if is_shared else ("variants", variant.name, "sources"),
        f"it names {folder / pattern}, which is missing.",
    )


def _include(variant: Variant) -> list[Path]:
    folders = [variant.folder / name for name in variant.include]
    for folder in folders:
        if not folder.is_dir():
            raise error_at(variant.folder / MANIFEST, ("include",), f"{folder} is not a folder.")
    return folders


def _check_present(variant: Variant, files: Sequence[Path]) -> None:
    for file in files:
        if not file.is_file():
            raise UsageError(f"{variant.folder / MANIFEST} names {file}, which is missing.")


def check_tables_fit(program: Program, machine: Machine) -> None:
    if machine.memory == "scratchpad":
        size = program.symbols["__tables_end"] - program.symbols["__tables_start"]
        check_tables_size(size, machine["scratchpad.size"])
