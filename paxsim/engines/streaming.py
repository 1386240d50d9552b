"""Runs a simulator whose guest's output is passed on as it is written."""

import contextlib
import os
import selectors
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from paxsim.engines.base import Console, tethered


def stream_simulator(
    command: Callable[[str, str], Sequence[str | Path]], console: Console, **options: Any
) -> int:
    """Gives `command` the paths for the guest's output and errors. Returns the exit status."""
    with contextlib.ExitStack() as stack:
        pipes = stack.enter_context(selectors.DefaultSelector())
        with contextlib.ExitStack() as write_ends:
            inherited = []
            for show in (console.stdout, console.stderr):
                read_end, write_end = os.pipe()
                stack.callback(os.close, read_end)
                write_ends.callback(os.close, write_end)
                pipes.register(read_end, selectors.EVENT_READ, show)
                inherited.append(write_end)
            words = tethered(command(*(f"/dev/fd/{end}" for end in inherited)))
            child = stack.enter_context(subprocess.Popen(words, pass_fds=inherited, **options))
            stack.callback(child.kill)
        while pipes.get_map():
            for pipe, _ in pipes.select():
                if chunk := os.read(pipe.fd, 1 << 16):
                    pipe.data(chunk)
                else:
                    pipes.unregister(pipe.fd)
        return child.wait()
