"""Running points as Slurm job arrays. Nodes write to the results folder as local workers do."""

import math
import pickle
import re
import shutil
import sys
import time
import uuid
from collections.abc import Generator, Mapping, Sequence
from pathlib import Path

from paxsim.errors import RunError, UsageError
from paxsim.results.folder import Folder
from paxsim.study.local import run_locally
from paxsim.study.slurm_commands import Jobs, TooManyJobs, script_text
from paxsim.study.source import Scalar, plain_key
from paxsim.study.task import Task, record_failure

_MOST_QUEUED = 1000  # Slurm's default MaxArraySize is 1001
_FOLDER_POLL_SECONDS = 0.5
_QUEUE_POLL_SECONDS = 10.0
_CANCEL_SECONDS = 120.0
_START_UP_MINUTES = 2
_RESERVED = {
    "job_name": "paxsim finds its jobs by their name. Use comment for job-name.",
    "array": "paxsim makes its own arrays. Use --jobs to limit those that run at once.",
}


def check_slurm(folder: Folder, options: Mapping[str, Scalar]) -> None:
    for name, value in (*options.items(), ("chdir", folder.slurm)):
        if not re.fullmatch(r"\w[\w-]*", name) or not str(value).isprintable():
            raise UsageError(f"sbatch cannot take {name!r} = {str(value)!r}. Keep it to one line.")
        if plain_key(name) in _RESERVED:
            raise UsageError(_RESERVED[plain_key(name)])
    if missing := [tool for tool in ("sbatch", "squeue", "scancel") if not shutil.which(tool)]:
        raise UsageError(
            f"--slurm needs {', '.join(missing)} on PATH. "
            "Run it on a cluster's login node, or leave --slurm out."
        )


def cancel_jobs(folder: Folder) -> None:
    """End the jobs that a study killed by SIGKILL left writing to the folder."""
    jobs = Jobs(folder.slurm)
    if not (folder.slurm.is_dir() and shutil.which("scancel") and jobs.queued()):
        return
    jobs.cancel()
    deadline = time.monotonic() + _CANCEL_SECONDS
    while jobs.queued():
        if time.monotonic() > deadline:
            raise RunError(
                f"the Slurm jobs named {jobs.name} still write to {folder.path}. "
                "Run the study again when squeue no longer lists them."
            )
        time.sleep(1)


def run_on_slurm(
    tasks: Sequence[Task], at_once: int | None, timeout: float, options: Mapping[str, Scalar]
) -> Generator[list[Task], None, None]:
    """Yield the tasks that have just ended. Closing it cancels the jobs."""
    folder = tasks[0].folder
    folder.slurm.mkdir(exist_ok=True)
    jobs, waiting, size = Jobs(folder.slurm), list(tasks), _MOST_QUEUED
    if timeout < math.inf:
        options = {"time": math.ceil(timeout / 60) + _START_UP_MINUTES, **options}
    try:
        while waiting:
            running: list[tuple[Task, str]] = []
            # Slurm limits the jobs that run at once for each array, so --jobs allows only one.
            while waiting and len(running) + size <= _MOST_QUEUED and not (running and at_once):
                array = waiting[:size]
                script = _write_script(folder, array, timeout)
                try:
                    ids = jobs.submit(script, len(array), at_once, options)
                except TooManyJobs:
                    if running:
                        break
                    if len(array) == 1:
                        raise
                    size = len(array) // 2
                else:
                    running += zip(array, ids, strict=True)
                    del waiting[: len(array)]
            yield from _watch(folder, jobs, running)
            # A job stores its result just before it leaves the queue, and counts until then.
            deadline = time.monotonic() + _CANCEL_SECONDS
            while waiting and jobs.queued() and time.monotonic() < deadline:
                time.sleep(1)
    except BaseException:
        jobs.cancel()
        raise


def _write_script(folder: Folder, tasks: Sequence[Task], timeout: float) -> Path:
    script = folder.slurm / f"{uuid.uuid4().hex[:12]}.sh"
    work = script.with_suffix(".pickle")
    work.write_bytes(pickle.dumps((tasks, timeout)))
    command = [sys.executable, "-m", "paxsim.study.slurm", str(work)]
    script.write_text(script_text(command, len(tasks) > 1), errors="surrogateescape")
    return script


def _watch(
    folder: Folder, jobs: Jobs, running: list[tuple[Task, str]]
) -> Generator[list[Task], None, None]:
    asked = time.monotonic()
    gone: set[str] = set()
    while running:
        time.sleep(_FOLDER_POLL_SECONDS)
        if time.monotonic() - asked > _QUEUE_POLL_SECONDS:
            # A job is given up at the second miss: a shared file system shows results late.
            for task, job in running:
                if job in gone and not task.ended:
                    error = f"Slurm job {job} ended without a result.\n{jobs.log(job)}"
                    record_failure(task.folder, task.name, error.strip())
            queued = jobs.queued()
            gone = set() if queued is None else {job for _, job in running} - queued
            asked = time.monotonic()
        listed = folder.listed_points()  # two listings, where a shared file system is slow
        ended = {task.name: task for task, _ in running if task.name in listed and task.ended}
        running = [(task, job) for task, job in running if task.name not in ended]
        yield list(ended.values())


def _run_on_node(work: Path, index: int) -> None:
    tasks, timeout = pickle.loads(work.read_bytes())
    for _ in run_locally([tasks[index]], 1, timeout):
        pass


if __name__ == "__main__":
    _run_on_node(Path(sys.argv[1]), int(sys.argv[2]))
