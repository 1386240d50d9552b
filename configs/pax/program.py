"""The guest program: what its ELF header says, and where gem5 loads it."""

from __future__ import annotations

import struct
from dataclasses import dataclass
from pathlib import Path

from m5.objects import AbstractMemory, System

from pax.hierarchy import parts_of, running_cpus
from pax.scratchpad import PAGE_BYTES, scratchpad_of
from paxsim.errors import UsageError
from paxsim.machine.parameters import SCRATCHPAD_BASE
from paxsim.util.elf import symbol_value

EM_RISCV = 243
PT_LOAD = 1
# For each ELF class: the word size, e_phoff to e_phnum, and p_type to p_memsz.
ELF_LAYOUTS = {
    1: (32, "<28xI10xHH", "<II4xIII"),
    2: (64, "<32xQ14xHH", "<I4xQ8xQQQ"),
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
    loaded_bytes: bytes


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
        segments = [fields[1:] for fields in segments if fields[0] == PT_LOAD and fields[-1]]
        loaded = [range(at, at + size) for _, at, _, size in segments]
        start = min(segment.start for segment in loaded)
    except (KeyError, ValueError, struct.error):
        raise refusal from None
    content = b"".join(image[offset : offset + size] for offset, _, size, _ in segments)
    return Executable(path.resolve(), xlen, start - start % PAGE_BYTES, tuple(loaded), content)


def tohost_address(executable: Executable, system: System) -> int | None:
    """The physical address of `tohost`, which a program written for Spike sets in order to exit."""
    tohost = symbol_value(executable.path, "tohost")
    if not tohost:
        return None
    frame = frames_of(executable, system).get(tohost & -PAGE_BYTES)
    return None if frame is None else frame + tohost % PAGE_BYTES


def frames_of(executable: Executable, system: System) -> dict[int, int]:
    """The physical address of each page of the program, and of its scratchpad."""
    in_scratchpad = {}
    if scratchpad := scratchpad_of(system, running_cpus(system)[0]):
        start, offsets = int(scratchpad.range.start), range(0, scratchpad.range.size(), PAGE_BYTES)
        in_scratchpad = {SCRATCHPAD_BASE + offset: start + offset for offset in offsets}
    # gem5 hands out pages from the start of RAM, as it loads them.
    ram = min(int(each.range.start) for each in parts_of(system, AbstractMemory))
    frames: dict[int, int] = {}
    for segment in executable.segments:
        for page in range(segment.start // PAGE_BYTES * PAGE_BYTES, segment.stop, PAGE_BYTES):
            if page not in in_scratchpad:
                frames.setdefault(page, ram + len(frames) * PAGE_BYTES)
    return {**frames, **in_scratchpad}
