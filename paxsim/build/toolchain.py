"""Builds bare-metal RISC-V programs that both engines run."""

import functools
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from paxsim.build.clang import clang_version, known_to_clang
from paxsim.build.compiler import Compiler, compiler_major_version, run_tool, target
from paxsim.build.objects import compile_source
from paxsim.build.plugins import plugin_library
from paxsim.isa import include_folder
from paxsim.machine.parameters import SCRATCHPAD_BASE
from paxsim.machine.plugins import NO_PLUGINS, Plugins
from paxsim.util.cache import cached_folder, digest, file_digest
from paxsim.util.paths import HARNESS

VECTOR_EXTENSION = "zve64x"
# gem5 clears the whole stack before each run, so kernels get less than other programs.
KERNEL_STACK_BYTES = 2 << 20

_RUNTIME = (HARNESS / "stdio.c", HARNESS / "system.c")
# The code that measures is built in one way, whatever compiles the kernel.
_MEASURING_FOLDERS = (HARNESS.resolve(), HARNESS.resolve().with_name("leak"))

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


class Symbol(NamedTuple):
    """A size of 0 is unknown."""

    name: str
    address: int
    size: int
    is_code: bool


class Assembly(NamedTuple):
    """A source in assembly, with its flags and the folder in which it was assembled."""

    source: Path
    flags: tuple[str, ...]
    folder: Path


@dataclass(frozen=True)
class Program:
    """`flags` are those of the kernel's C. `clang` is that compiler's version, if it was used."""

    elf: Path
    xlen: int
    symbols: Mapping[str, int] = field(compare=False, repr=False)
    objects: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    flags: tuple[str, ...] = ()
    clang: str = ""
    plugins: Plugins = field(default=NO_PLUGINS, repr=False)
    assembly: tuple[Assembly, ...] = field(default=(), compare=False, repr=False)

    @property
    def identity(self) -> str:
        """Changes with what the program does: its code, or the meaning of its instructions."""
        return digest(self.elf, self.plugins.digest)

    @property
    def layout(self) -> list[Symbol]:
        return _symbol_table(self.elf.parent)


@dataclass(frozen=True)
class Footprint:
    code_bytes: int
    table_bytes: int


def _for_the_assembler_alone(xlen: int, extensions: Sequence[str]) -> list[str]:
    """Options for C that hide some extensions from the compiler, though not from inline assembly.

    Newer GCCs would write vector code of their own, which changes the vector length that kernels
    rely on. GCC 12 crashes on the constant 2048 when it compiles for RV32 with Zbs.
    """
    hidden = {VECTOR_EXTENSION, *(["zbs"] if xlen == 32 and compiler_major_version() <= 12 else [])}
    if hidden.isdisjoint(extensions):
        return []
    shown = [name for name in extensions if name not in hidden]
    return [target(xlen, shown)[0], "-mno-riscv-attribute", f"-Wa,{target(xlen, extensions)[0]}"]


def build_program(
    sources: Sequence[Path],
    xlen: int,
    *,
    extensions: Sequence[str] = (),
    defines: Mapping[str, object] | None = None,
    include: Sequence[Path] = (),
    flags: Sequence[str] = (),
    compiler: Compiler | None = None,
    working_folder: Path | None = None,
    scratchpad: bool = False,
    plain_sources: Sequence[Path] = (),
    stack_bytes: int = KERNEL_STACK_BYTES,
    mhz: int = 1000,
    plugins: Plugins = NO_PLUGINS,
) -> Program:
    """Compiles `sources`, one of which gives `main`, and links them with the start-up code.

    Relative paths in `flags` start at `working_folder`, or else at each source's folder.
    `plain_sources` take none of the options, so their objects serve every program. With
    `scratchpad`, the section .tables is placed in the scratchpad. `mhz` sets the pace of clock().
    `compiler` takes the C among `sources` that is not the harness's. pax.h has the instructions of
    `plugins` too.
    """
    if plugins:
        plugin_library(plugins)  # a mistake there comes first, since it may cause others here
    plain = [*_COMMON_FLAGS, *target(xlen, ["zicsr"]), f"-I{HARNESS}"]
    common = [
        *_COMMON_FLAGS,
        *target(xlen, ["zicsr", *extensions]),
        *(f"-D{name}={value}" for name, value in (defines or {}).items()),
    ]
    paths = [Path(source).resolve() for source in sources]
    kernel_c = [p for p in paths if p.suffix == ".c" and p.parent not in _MEASURING_FOLDERS]
    compiler = _effective(compiler or Compiler(), bool(kernel_c), tuple(flags), working_folder)
    clang = clang_version() if compiler.name == "clang" else ""
    chosen = [f"-{compiler.level}" if flag == "-O2" else flag for flag in common]
    chosen += known_to_clang(flags) if clang else flags
    folders = [
        f"-I{Path(folder).resolve()}" for folder in (*include, HARNESS, include_folder(plugins))
    ]
    vector = ["-DSTART_VECTOR_UNIT"] if VECTOR_EXTENSION in extensions else []
    own_target = any(flag.startswith("-march=") for flag in flags)
    c_only = [] if own_target else _for_the_assembler_alone(xlen, ["zicsr", *extensions])

    def compiled(path: Path) -> Path:
        if clang and path in kernel_c:
            return compile_source(path, [*chosen, *folders], working_folder, clang=True)
        options = chosen if path in kernel_c else [*common, *flags]
        hiding = c_only if path.suffix == ".c" else []
        return compile_source(path, options + folders + hiding, working_folder)

    objects = (
        compile_source(HARNESS / "start.S", plain + vector),
        *(compile_source(source, plain) for source in dict.fromkeys([*_RUNTIME, *plain_sources])),
        *map(compiled, paths),
    )

    layout = _layout(SCRATCHPAD_BASE if scratchpad else 0, stack_bytes, mhz)
    folder = _linked(objects, xlen, [*layout, "-Wl,--gc-keep-exported"])
    assembly = tuple(
        Assembly(path, (*common, *flags, *folders), (working_folder or path.parent).resolve())
        for path in paths
        if path.suffix in (".S", ".s")
    )
    elf = folder / "program.elf"
    return Program(elf, xlen, _symbols(folder), objects, tuple(chosen), clang, plugins, assembly)


@functools.cache
def _effective(
    compiler: Compiler, has_c: bool, flags: tuple[str, ...], folder: Path | None
) -> Compiler:
    """Warns, once for each kernel, of a choice that cannot matter."""
    warn, usual = logging.getLogger("paxsim").warning, Compiler()
    if compiler != usual and not has_c:
        warn("--compiler and --opt cannot matter: the kernel in %s has no C.", folder)
        return usual
    levels = [flag for flag in flags if flag.startswith("-O")]
    if levels and compiler.level != usual.level:
        warn("--opt cannot matter: the kernel in %s has %s among its flags.", folder, levels[-1])
    return compiler


def footprint(program: Program, functions: Sequence[str]) -> Footprint:
    """The code and tables that `functions` reach, found by linking nothing else."""
    keep = [f"-Wl,--entry={functions[0]}", *(f"-Wl,--undefined={name}" for name in functions)]
    at = _symbols(_linked(program.objects, program.xlen, [*_layout(), "-Wl,--strip-debug", *keep]))
    constants = at["__constants_end"] - at["__constants"]
    tables = at["__tables_end"] - at["__tables_start"]
    return Footprint(at["__code_end"] - at["__code_start"], constants + tables)


@functools.cache
def image_digest(program: Program) -> str:
    """Of what is loaded. Debug information changes with a comment or a moved folder."""
    from elftools.elf.constants import SH_FLAGS
    from elftools.elf.elffile import ELFFile

    with program.elf.open("rb") as stream:
        loaded = [s for s in ELFFile(stream).iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC]
        parts = [part for section in loaded for part in (section["sh_addr"], section.data())]
    return digest(*parts, sorted(program.symbols.items()))


def _layout(scratchpad: int = 0, stack_bytes: int = 0, mhz: int = 0) -> list[str]:
    symbols = {"__scratchpad": scratchpad, "__stack_room": stack_bytes, "__core_mhz": mhz}
    return [f"-Wl,--defsym={name}={value}" for name, value in symbols.items()]


def _linked(objects: Sequence[Path], xlen: int, options: Sequence[str]) -> Path:
    """The cached folder that holds program.elf and its symbols."""
    script = HARNESS / "link.ld"
    # Any extended -march would make GCC miss the matching C library.
    arguments: list[str | Path] = [
        "--specs=picolibc.specs",
        *target(xlen),
        "-nostartfiles",
        "-Wl,--no-relax",
        *options,
        *objects,
    ]

    def link(draft: Path) -> None:
        elf = draft / "program.elf"
        run_tool("gcc", [*arguments, "-T", script, "-o", elf], "linking")
        (draft / "symbols.json").write_text(json.dumps(_read_symbols(elf)))

    return cached_folder("programs", digest(*arguments, file_digest(script)), link)


def _read_symbols(path: Path) -> list[Symbol]:
    from elftools.elf.constants import SH_FLAGS
    from elftools.elf.elffile import ELFFile
    from elftools.elf.sections import SymbolTableSection

    with path.open("rb") as stream:
        elf = ELFFile(stream)
        code = [
            n for n, s in enumerate(elf.iter_sections()) if s["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
        ]
        entries = [
            entry
            for table in elf.iter_sections()
            if isinstance(table, SymbolTableSection)
            for entry in table.iter_symbols()
            if entry.name[:1] not in ".$" and entry["st_info"]["type"] != "STT_FILE"
        ]
    return [
        Symbol(entry.name, entry["st_value"], entry["st_size"], entry["st_shndx"] in code)
        for entry in entries
        if entry["st_shndx"] != "SHN_UNDEF"
    ]


@functools.lru_cache(maxsize=256)
def _symbol_table(folder: Path) -> list[Symbol]:
    return [Symbol(*row) for row in json.loads((folder / "symbols.json").read_text())]


def _symbols(folder: Path) -> dict[str, int]:
    """ELF lists globals last, so they win over statics of the same name."""
    return {symbol.name: symbol.address for symbol in _symbol_table(folder)}
