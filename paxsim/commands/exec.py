"""paxsim exec"""

import contextlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from paxsim.commands import _options as option
from paxsim.machine.options import ProgramOptions


def _show(name: str, keep_in: Path | None, files: contextlib.ExitStack) -> Callable[[bytes], None]:
    """Writes to our own stream of that name, and to a copy in `keep_in`."""
    streams = [getattr(sys, name).buffer]
    if keep_in:
        streams.append(files.enter_context((keep_in / name).open("wb")))

    def write(chunk: bytes) -> None:
        for stream in streams:
            stream.write(chunk)
            stream.flush()

    return write


@option.flags_of(ProgramOptions)
def command(
    options: dict[str, Any],
    program: Annotated[Path, typer.Argument(help="A static RISC-V ELF, or a .c or .S file.")],
    args: Annotated[list[str] | None, typer.Argument(help="Its arguments, after --.")] = None,
    xlen: Annotated[
        str | None, typer.Option(help="64 or 32. An ELF gives its own; a source defaults to 64.")
    ] = None,
    isa: Annotated[
        str, typer.Option(help="The extensions to compile a source for. pax.h works with any.")
    ] = "base",
    stdin: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(help="A file for its standard input, or - for paxsim's own."),
    ] = None,
    engine: option.EngineName = "auto",
    gem5: option.Gem5 = None,
    out: option.Out = None,
) -> None:
    """Run your own program: its output to standard output, its cycles to standard error."""
    from paxsim.engines import Job, select_engine
    from paxsim.engines.base import Console
    from paxsim.engines.gem5_binary import using_gem5
    from paxsim.engines.scripted import as_built
    from paxsim.errors import RunError
    from paxsim.stats.stalls import core_stats
    from paxsim.util.outfolder import folder_or_scratch
    from paxsim.workload.catalog import parse_xlen
    from paxsim.workload.programs import prepare

    with using_gem5(gem5):
        resolved = as_built(ProgramOptions(**options).resolved())
    elf, bits = prepare(program, parse_xlen(xlen) if xlen else None, isa, resolved)
    simulator = select_engine(engine, gem5)
    given = stdin.read() if stdin else b""
    with folder_or_scratch(out) as folder, contextlib.ExitStack() as files:
        console = Console(*(_show(name, out and folder, files) for name in ("stdout", "stderr")))
        job = Job(elf, bits, resolved, given, tuple(args or ()), options["max_cycles"], console)
        outcome = simulator.run(job, folder)
        stats = core_stats(outcome.stats)
        print(
            f"{stats['numCycles']} cycles, "
            f"{stats['commitStats0.numInsts']} instructions: RV{bits}, "
            f"{resolved.core} core, {resolved.memory} memory, engine {simulator.name}",
            file=sys.stderr,
        )
        if outcome.exit_code:
            raise RunError(f"the program exited with status {outcome.exit_code}.")
