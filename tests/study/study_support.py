"""What the study tests share."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from paxsim.util.paths import ROOT

TOY = Path(__file__).parent / "toy"


def toy_study(folder, text, name="study.toml"):
    """A study file of the toy cipher. `text` may start with further axes."""
    top, _, axes = text.rpartition("[axes]")
    file = folder / name
    file.write_text(f'kernels = {json.dumps(str(TOY))}\n{top}\n[axes]\nworkload = "toy"\n{axes}')
    return file


def start_paxsim(*arguments, env=None):
    """The command in a session of its own, as a shell would start it."""
    return subprocess.Popen(
        [sys.executable, "-m", "paxsim", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background job inherits an ignored SIGINT, and a terminal's command does not.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def run_paxsim(*arguments, env=None):
    process = start_paxsim(*arguments, env=env)
    try:
        stdout, stderr = process.communicate(timeout=600)
    finally:
        process.kill()
    assert "Traceback" not in stderr
    return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def table(out):
    """results.csv, without the one column that differs from run to run."""
    with (out / "results.csv").open() as file:
        return [{**row, "host_seconds": None} for row in csv.DictReader(file)]


def finished(out):
    """Each result, with the time at which it was written."""
    return {f.parent.name: f.stat().st_mtime_ns for f in out.glob("points/*/result.json")}


def processes_using(out):
    """The command lines of the live processes that name the folder."""
    lines = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            lines.append(file.read_bytes().decode(errors="replace"))
        except OSError:
            continue
    return [line for line in lines if str(out) in line]


def contents(folder):
    """The bytes of each file that is not hidden."""
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
