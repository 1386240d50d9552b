"""Slurm's commands, on the jobs of one results folder."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path

from paxsim.errors import RunError
from paxsim.study.source import Scalar
from paxsim.util.cache import digest

# What sbatch says of MaxArraySize and max_array_tasks, and of a limit on a user's queued jobs.
_TOO_MANY = re.compile(r"Invalid job array|MaxSubmit|job submit limit")
_ENDED = (
    *("BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED"),
    *("NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT"),
)
# A user's own defaults would hide jobs, or make sbatch wait for them.
_MISLEADING = ("SQUEUE_", "SCANCEL_", "SBATCH_ARRAY_INX", "SBATCH_WAIT")


class TooManyJobs(RunError):
    """The site might take fewer at once."""


class Jobs:
    """`home` is the folder's slurm/. The name finds the jobs again if the study is killed."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.name = f"paxsim-{digest(home.parent.resolve())[:10]}"
        self._clusters = home / "clusters"

    def submit(
        self, script: Path, count: int, at_once: int | None, options: Mapping[str, Scalar]
    ) -> list[str]:
        """The ids of `count` jobs. A single one is no array, since a site may allow none."""
        array = f"--array=0-{count - 1}" + (f"%{at_once}" if at_once else "")
        done = _run(
            "sbatch",
            # Slurm would read a % in the folder's name as a pattern.
            f"--chdir={self.home}",
            *([array, "--output=%A_%a.log"] if count > 1 else ["--output=%j.log"]),
            *(
                f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
                for name, value in options.items()
                if value is not False
            ),
            *("--parsable", f"--job-name={self.name}", str(script)),
        )
        # A site's own filter may print more.
        answer = re.search(r"^(\d+)(?:;(\S+))?$", done.stdout, re.MULTILINE)
        if done.returncode or not answer:
            refusal = TooManyJobs if _TOO_MANY.search(done.stderr) else RunError
            raise refusal(f"Slurm refused the jobs: {done.stderr.strip() or done.stdout.strip()}")
        job, cluster = answer.groups()
        if cluster:
            with self._clusters.open("a", encoding="utf-8") as clusters:
                print(cluster, file=clusters)
        return [f"{job}_{index}" for index in range(count)] if count > 1 else [job]

    def queued(self) -> set[str] | None:
        """Those that have not ended; None if Slurm does not answer. Not every site has sacct."""
        found: set[str] = set()
        for selection in self._selections():
            # Without --all, squeue leaves out hidden partitions.
            listing = ("--all", "--array", "--states=all", "--noheader", "--format=%i %T")
            done = _run("squeue", *listing, *selection)
            if done.returncode:
                return None
            jobs = re.findall(r"^(\d\S*) (\S+)", done.stdout, re.MULTILINE)
            found |= {job for job, state in jobs if state not in _ENDED}
        return found

    def cancel(self) -> None:
        for selection in self._selections():
            _run("scancel", *selection)

    def log(self, job: str) -> str:
        file = self.home / f"{job}.log"
        return file.read_text(errors="replace") if file.is_file() else ""

    def _selections(self) -> list[list[str]]:
        """One for this cluster, and one for each that --clusters has sent jobs to."""
        ours = [f"--name={self.name}", f"--user={os.getuid()}"]
        others = self._clusters.read_text().split() if self._clusters.is_file() else []
        return [ours, *([*ours, f"--clusters={name}"] for name in dict.fromkeys(others))]


def script_text(command: list[str], is_array: bool) -> str:
    """A batch script that runs `command` in this folder, with the job's index as a last word."""
    index = '"$SLURM_ARRAY_TASK_ID"' if is_array else "0"
    return f"#!/bin/sh\ncd {shlex.quote(os.getcwd())}\nexec {shlex.join(command)} {index}\n"


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    environment = {k: v for k, v in os.environ.items() if not k.startswith(_MISLEADING)}
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, errors="replace", check=False
    )
