"""Runs the script that writes a source file, again whenever something that it read changes."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from paxsim.errors import RunError
from paxsim.util.cache import digest, file_digest
from paxsim.util.tracked import tracked_folder

_GENERATOR_HOST = Path(__file__).with_name("generator_host.py")


def generated_source(name: str, script: Path, arguments: Sequence[str], home: Path) -> Path:
    """The file `name`, with what `script` prints when it runs in `home`."""

    def write(folder: Path) -> list[str] | None:
        with (folder / name).open("wb") as output, tempfile.NamedTemporaryFile() as notes:
            done = subprocess.run(
                [sys.executable, "-B", "-P", _GENERATOR_HOST, notes.name, script, *arguments],
                cwd=home,
                stdout=output,
                stderr=subprocess.PIPE,
                check=False,
            )
            if done.returncode:
                raise RunError(f"{script} failed:\n{done.stderr.decode(errors='replace')}")
            inputs: list[str] | None = json.loads(notes.read() or "null")
        return inputs

    python = sys.executable, sys.version, os.environ.get("PYTHONPATH"), file_digest(_GENERATOR_HOST)
    key = digest(name, home, script, *arguments, *python)
    return tracked_folder("generated", key, write) / name
