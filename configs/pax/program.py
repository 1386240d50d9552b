"""The guest program: what its ELF header says, and the process that runs it."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from m5.objects import Process

from pax.memory import PAGE_BYTES, RAM_BYTES, SCRATCHPAD_PHYSICAL_BASE, scratchpad_mapped_bytes
from paxsim.errors import UsageError
from paxsim.machine import Machine
from paxsim.util.elf import symbol_value

EM_RISCV = 243
PT_LOAD = 1
# For each ELF class: the word size, e_phoff to e_phnum, and p_type to p_memsz.
ELF_LAYOUTS = {
    1: (32, "<28xI10xHH", "<I8xI4xI"),
    2: (64, "<32xQ14xHH", "<I20xQ8xQ"),
}
# The length of argv[0] moves the stack, and with it the cycle count.
PROGRAM_NAME = "program"


@dataclass(frozen=True)
class Executable:
    path: Path
    xlen: int
    first_page: int
    # The addresses that are loaded, in gem5's order.
    segments: tuple[range, ...]


def read_executable(path: Path) -> Executable:
    try:
        image = path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read the program {path}: {error.strerror}") from None
    refusal = UsageError(
        f"{path} is not a RISC-V executable; link one with riscv64-unknown-elf-gcc"
    )
    if image[:4] != b"\x7fELF" or int.from_bytes(image[18:20], "little") != EM_RISCV:
        raise refusal
    try:
        xlen, file_header, segment_header = ELF_LAYOUTS[image[4]]
        offset, stride, count = struct.unpack_from(file_header, image)
        segments = [
            struct.unpack_from(segment_header, image, offset + index * stride)
            for index in range(count)
        ]
        loaded = [range(at, at + size) for kind, at, size in segments if kind == PT_LOAD and size]
        start = min(segment.start for segment in loaded)
    except (KeyError, ValueError, struct.error):
        raise refusal from None
    return Executable(path.resolve(), xlen, start - start % PAGE_BYTES, tuple(loaded))


def tohost_address(path: Path, machine: Machine) -> int | None:
    """The physical address of `tohost`, which a program written for Spike sets in order to exit."""
    tohost = symbol_value(path, "tohost")
    if not tohost:
        return None
    executable, scratchpad = read_executable(path), range(0)
    if machine["memory.kind"] == "scratchpad":
        base = machine["scratchpad.base"]
        scratchpad = range(base, base + scratchpad_mapped_bytes(machine))
    if tohost in scratchpad:
        return SCRATCHPAD_PHYSICAL_BASE + tohost - scratchpad.start
    # gem5 hands out pages from the start of RAM, as it loads them.
    frames: dict[int, int] = {}
    for segment in executable.segments:
        for page in range(segment.start // PAGE_BYTES * PAGE_BYTES, segment.stop, PAGE_BYTES):
            if page not in scratchpad:
                frames.setdefault(page, len(frames) * PAGE_BYTES)
            if page <= tohost < page + PAGE_BYTES:
                return executable.first_page % RAM_BYTES + frames[page] + tohost - page
    return None


class ScratchpadProcess(Process):  # type: ignore[misc]
    """Maps the scratchpad before the program is loaded, so a segment may be linked into it."""

    _mapping = (0, 0, 0)

    def initState(self) -> None:
        self.map(*self._mapping, cacheable=True)
        self.getCCObject().initState()


def make_process(executable: Executable, arguments: Sequence[str], machine: Machine) -> Process:
    if machine["memory.kind"] == "scratchpad":
        process = ScratchpadProcess()
        process._mapping = (
            machine["scratchpad.base"],
            SCRATCHPAD_PHYSICAL_BASE,
            scratchpad_mapped_bytes(machine),
        )
    else:
        process = Process()
    process.executable = str(executable.path)
    process.cmd = [PROGRAM_NAME, *arguments]
    return process
