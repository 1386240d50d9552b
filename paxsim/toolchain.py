"""Builds bare-metal RISC-V programs that both engines run."""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from paxsim.cache import cached_folder, digest, file_digest
from paxsim.compiler import compile_source, compiler_major_version, run_tool
from paxsim.isa import include_folder
from paxsim.machine.parameters import SCRATCHPAD_BASE
from paxsim.paths import HARNESS

VECTOR_EXTENSION = "zve64x"
# gem5 clears the whole stack before each run, so kernels get less than other programs.
KERNEL_STACK_BYTES = 2 << 20

_RUNTIME = (HARNESS / "stdio.c", HARNESS / "system.c")

_COMMON_FLAGS = (
    "--specs=picolibc.specs",
    "-O2",
    "-g",
    "-Wall",
    "-mcmodel=medlow",
    "-mno-relax",
    "-msmall-data-limit=0",
    "-ffunction-sections",
    "-fdata-sections",
    "-fno-strict-aliasing",
)


@dataclass(frozen=True)
class Program:
    elf: Path
    xlen: int
    symbols: Mapping[str, int] = field(compare=False, repr=False)
    objects: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Footprint:
    code_bytes: int
    table_bytes: int


def _target(xlen: int, extensions: Sequence[str] = ()) -> list[str]:
    march = "_".join([f"rv{xlen}im", *extensions])
    return [f"-march={march}", "-mabi=" + ("lp64" if xlen == 64 else "ilp32")]


def _zbs_for_the_assembler_alone(xlen: int, extensions: Sequence[str]) -> list[str]:
    """GCC 12 crashes on the constant 2048 when it compiles for RV32 with Zbs."""
    if xlen != 32 or "zbs" not in extensions or compiler_major_version() > 12:
        return []
    without, whole = _target(xlen, [e for e in extensions if e != "zbs"]), _target(xlen, extensions)
    return [without[0], "-mno-riscv-attribute", f"-Wa,{whole[0]}"]


def build_program(
    sources: Sequence[Path],
    xlen: int,
    *,
    extensions: Sequence[str] = (),
    defines: Mapping[str, object] | None = None,
    include: Sequence[Path] = (),
    flags: Sequence[str] = (),
    scratchpad: bool = False,
    plain_sources: Sequence[Path] = (),
    stack_bytes: int = KERNEL_STACK_BYTES,
    mhz: int = 1000,
) -> Program:
    """Compiles `sources`, one of which gives `main`, and links them with the start-up code.

    `plain_sources` take none of the options, so their objects serve every program. With
    `scratchpad`, the section .tables is placed in the scratchpad. `mhz` sets the pace of clock().
    """
    plain = [*_COMMON_FLAGS, *_target(xlen, ["zicsr"]), f"-I{HARNESS}"]
    options = [
        *_COMMON_FLAGS,
        *_target(xlen, ["zicsr", *extensions]),
        *(f"-D{name}={value}" for name, value in (defines or {}).items()),
        *flags,
    ]
    folders = [f"-I{Path(folder).resolve()}" for folder in (*include, HARNESS, include_folder())]
    vector = ["-DSTART_VECTOR_UNIT"] if VECTOR_EXTENSION in extensions else []
    c_only = _zbs_for_the_assembler_alone(xlen, ["zicsr", *extensions])
    objects = (
        compile_source(HARNESS / "start.S", plain + vector),
        *(compile_source(source, plain) for source in dict.fromkeys([*_RUNTIME, *plain_sources])),
        *(
            compile_source(path, options + folders + (c_only if path.suffix == ".c" else []))
            for path in (Path(source).resolve() for source in sources)
        ),
    )

    layout = _layout(SCRATCHPAD_BASE if scratchpad else 0, stack_bytes, mhz)
    folder = _linked(objects, xlen, [*layout, "-Wl,--gc-keep-exported"])
    return Program(folder / "program.elf", xlen, _symbols(folder), objects, tuple(options))


def footprint(program: Program, functions: Sequence[str]) -> Footprint:
    """The code and tables that `functions` reach, found by linking nothing else."""
    keep = [f"-Wl,--entry={functions[0]}", *(f"-Wl,--undefined={name}" for name in functions)]
    at = _symbols(_linked(program.objects, program.xlen, [*_layout(), "-Wl,--strip-debug", *keep]))
    constants = at["__constants_end"] - at["__constants"]
    tables = at["__tables_end"] - at["__tables_start"]
    return Footprint(at["__code_end"] - at["__code_start"], constants + tables)


def _layout(scratchpad: int = 0, stack_bytes: int = 0, mhz: int = 0) -> list[str]:
    symbols = {"__scratchpad": scratchpad, "__stack_room": stack_bytes, "__core_mhz": mhz}
    return [f"-Wl,--defsym={name}={value}" for name, value in symbols.items()]


def _linked(objects: Sequence[Path], xlen: int, options: Sequence[str]) -> Path:
    """The cached folder that holds program.elf and its symbols."""
    script = HARNESS / "link.ld"
    # Any extended -march would make GCC miss the matching C library.
    arguments: list[str | Path] = [
        "--specs=picolibc.specs",
        *_target(xlen),
        "-nostartfiles",
        "-Wl,--no-relax",
        *options,
        *objects,
    ]

    def link(draft: Path) -> None:
        elf = draft / "program.elf"
        run_tool("gcc", [*arguments, "-T", script, "-o", elf], "linking")
        listing = run_tool("nm", ["--defined-only", elf], "listing symbols")
        # Globals come last, so that they win over statics of the same name.
        rows = sorted((line.split() for line in listing.splitlines()), key=lambda r: r[1].isupper())
        symbols = {name: int(address, 16) for address, _, name in rows if name[0] not in ".$"}
        (draft / "symbols.json").write_text(json.dumps(symbols))

    return cached_folder("programs", digest(*arguments, file_digest(script)), link)


@functools.lru_cache(maxsize=256)
def _symbols(folder: Path) -> dict[str, int]:
    symbols: dict[str, int] = json.loads((folder / "symbols.json").read_text())
    return symbols
