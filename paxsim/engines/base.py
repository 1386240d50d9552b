"""What the two engines have in common."""

import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

from paxsim.errors import RunError
from paxsim.machine import Machine

DEFAULT_MAX_CYCLES = 1_000_000_000

Failure = Literal[
    "illegal", "forbidden", "unmodelled", "ebreak", "access", "stack", "limit", "other"
]

# The cause, and the remedy.
_WORDINGS: dict[Failure, tuple[str, str]] = {
    "illegal": (
        "ran an illegal instruction",
        "Check its encoding, --xlen, and that the machine has the unit and table set.",
    ),
    "forbidden": ("ran an illegal instruction", ""),
    "unmodelled": ("ran an instruction that the model lacks", "Use --engine gem5."),
    "ebreak": (
        "stopped",
        "It ran ebreak, which GCC emits for __builtin_trap() and after undefined behaviour.",
    ),
    "access": ("made a bad memory access", "Check the program's pointers."),
    "stack": (
        "had a stack overflow",
        "Make large local arrays static, and check for endless recursion.",
    ),
    "limit": ("reached the cycle limit", "If it only needs longer, raise --max-cycles."),
    "other": ("failed", ""),
}


@dataclass(frozen=True)
class Console:
    """Takes a program's output piece by piece, as it is written."""

    stdout: Callable[[bytes], object]
    stderr: Callable[[bytes], object]


@dataclass(frozen=True)
class Job:
    """One program on one machine. With a `console`, no output is kept in memory or in files."""

    elf: Path
    xlen: int
    machine: Machine
    stdin: bytes = b""
    args: tuple[str, ...] = ()
    max_cycles: int = DEFAULT_MAX_CYCLES
    console: Console | None = None


@dataclass(frozen=True)
class Outcome:
    """What a program that reached its exit left behind."""

    stdout: bytes
    stderr: bytes
    exit_code: int
    stats: Path
    host_seconds: float


class Engine(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def version(self) -> str: ...

    @property
    def digest(self) -> str:
        """Changes whenever the engine's results could."""

    def run(self, job: Job, outdir: Path) -> Outcome:
        """Runs to the program's exit, with the logs and stats.txt in `outdir`."""


def guest_failure(engine: str, kind: Failure, detail: str = "", pc: int | None = None) -> RunError:
    """The one wording, on both engines, for a program that did not reach its exit."""
    where = "" if pc is None else f" at pc {pc:#x}"
    why = f": {detail.rstrip('.')}" if detail else ""
    cause, remedy = _WORDINGS[kind]
    return RunError(f"the program {cause}{where} on {engine}{why}. {remedy}".strip())


def tethered(command: Sequence[str | Path]) -> list[str]:
    """The command, for a child that does not outlive this process even after SIGKILL."""
    tether = shutil.which("setpriv")
    return [*([tether, "--pdeathsig", "KILL", "--"] if tether else []), *map(str, command)]


def run_simulator(
    command: Sequence[str | Path], **options: Any
) -> subprocess.CompletedProcess[Any]:
    return subprocess.run(tethered(command), check=False, **options)
