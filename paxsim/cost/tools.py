"""Runs Yosys, OpenSTA and Icarus Verilog, all of which are optional."""

import shutil
import subprocess
from pathlib import Path

from paxsim.errors import RunError, UsageError

INSTALL = (
    "On Debian or Ubuntu: "
    "apt-get install --no-install-recommends yosys opensta qflow-tech-osu018 iverilog"
)
_MOST_LINES = 12


class MissingTool(UsageError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was not found. {INSTALL}")
        self.what = what


def run_tool(*command: str | Path, folder: Path | None = None, doing: str = "") -> str:
    """What the tool printed, on both streams."""
    if not shutil.which(command[0]):
        raise MissingTool(f"the program {command[0]}")
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        check=False,
    )
    if done.returncode:
        said = "\n".join(done.stdout.splitlines()[-_MOST_LINES:])
        raise RunError(f"{doing or command[0]} failed:\n{said}")
    return done.stdout
