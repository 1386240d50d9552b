"""Takes and restores checkpoints, with what gem5 leaves out of them."""

from __future__ import annotations

import contextlib
import hashlib
import logging
import os
from pathlib import Path

import m5
from m5.objects import System

from pax.program import Executable
from paxsim.errors import UsageError

# gem5 restores every file's position but that of standard input.
STDIN_POSITION = "stdin-position"
# gem5 restores the memory, and with it the program, whichever one it is given.
PROGRAM_DIGEST = "program-digest"
# The section of a checkpoint that holds the scratchpad.
SECOND_MEMORY = ".physmem.store1]"


def take_checkpoint(folder: Path, program: Executable) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    m5.checkpoint(str(folder))
    (folder / PROGRAM_DIGEST).write_text(_digest(program))
    (folder / STDIN_POSITION).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        (folder / STDIN_POSITION).write_text(str(os.lseek(0, 0, os.SEEK_CUR)))


def restore_checkpoint(folder: Path, system: System, program: Executable) -> None:
    """In place of m5.instantiate()."""
    if not (folder / "m5.cpt").is_file():
        raise UsageError(f"{folder} holds no checkpoint. Take one with --checkpoint-at.")
    has_scratchpad = SECOND_MEMORY in (folder / "m5.cpt").read_text(errors="replace")
    if has_scratchpad != hasattr(system, "scratchpad"):
        memories = "scratchpad" if has_scratchpad else "perfect or cache"
        raise UsageError(f"{folder} has other memories. Restore it with --memory {memories}.")
    if not (folder / PROGRAM_DIGEST).is_file():
        logging.getLogger("paxsim").warning(
            "%s does not say which program it is of. That one runs, even if it is not %s.",
            *(folder, program.path),
        )
    elif (folder / PROGRAM_DIGEST).read_text() != _digest(program):
        raise UsageError(
            f"{folder} is a checkpoint of another program than {program.path}. "
            "Give the program that it was taken of, or take it again."
        )
    m5.instantiate(str(folder))
    with contextlib.suppress(OSError):  # a pipe or a terminal has no position
        os.lseek(0, int((folder / STDIN_POSITION).read_text()), os.SEEK_SET)


def _digest(program: Executable) -> str:
    return hashlib.sha256(program.loaded_bytes).hexdigest()
