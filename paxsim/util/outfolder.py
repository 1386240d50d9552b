"""The folder that a run writes to. Its files replace the last run's only once it has succeeded."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from paxsim.errors import PaxsimError, UsageError
from paxsim.util.written import INDEX, Written, files_in, readdress_logs

FAILED_RUN = "failed-run"
UNFINISHED_RUN = ".unfinished-run"
_ERROR = "error.txt"

# paxsim 0.1.0 left no index. Its runs are known by their engine's files.
_ENGINE_FILES = {
    ("machine.txt", "ending.txt"): (),
    ("machine.json", "gem5.log", "stdin"): (
        *("stdout", "stderr", "ending.json", "config.ini", "citations.bib"),
    ),
}
_PLOTS = [
    f"{name}.{kind}" for name in ("histograms", "heat-map", "entropy") for kind in ("svg", "pdf")
]

_scratch_folders: set[Path] = set()


@contextmanager
def folder_or_scratch(outdir: Path | None) -> Iterator[Path]:
    """An empty folder, whose files end up in `outdir`. Within such a folder, `outdir` itself."""
    if outdir is None:
        with tempfile.TemporaryDirectory(prefix="paxsim-") as name, as_scratch(Path(name)):
            yield Path(name)
    elif any(map(outdir.resolve().is_relative_to, tuple(_scratch_folders))):
        outdir.mkdir(parents=True, exist_ok=True)
        yield outdir
    else:
        with _draft_in(outdir) as draft, as_scratch(draft):
            earlier = _earlier_run(outdir)
            _refuse_obstacles(earlier, ["stats.txt"])  # every run writes it: say so before the wait
            try:
                yield draft
                _refuse_obstacles(earlier, files_in(draft))
            except BaseException as error:
                _keep_failure(draft, earlier, error)
                raise
            _publish(draft, earlier)
            Written(outdir / FAILED_RUN).remove()
            with suppress(OSError):
                (outdir / FAILED_RUN).rmdir()


@contextmanager
def as_scratch(folder: Path) -> Iterator[None]:
    """Declare that all in `folder` is the present run's, which may overwrite it freely."""
    resolved = folder.resolve()
    _scratch_folders.add(resolved)
    try:
        yield
    finally:
        _scratch_folders.discard(resolved)


@contextmanager
def _draft_in(outdir: Path) -> Iterator[Path]:
    outdir.mkdir(parents=True, exist_ok=True)
    lock, draft = os.open(outdir, os.O_RDONLY), outdir / UNFINISHED_RUN
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(
                f"another run is writing to {outdir}. Wait for it, or give --out another folder."
            ) from None
        shutil.rmtree(draft, ignore_errors=True)  # left by a run that was killed
        draft.mkdir()
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    finally:
        os.close(lock)


def _earlier_run(outdir: Path) -> Written:
    written = Written(outdir)
    if own := _unindexed(outdir, ""):
        written.adopt([*own, "configuration.bin"])
        if speed := _unindexed(outdir, "speed/"):  # a leakage test
            written.adopt([*speed, *_unindexed(outdir, "control/"), "samples.csv", *_PLOTS])
    return written


def _unindexed(outdir: Path, part: str) -> list[str]:
    if (outdir / part / INDEX).exists():
        return []
    return [
        part + name
        for marks, others in _ENGINE_FILES.items()
        if all((outdir / part / mark).is_file() for mark in marks)
        for name in (*marks, *others, "stats.txt")
    ]


def _refuse_obstacles(earlier: Written, names: list[str]) -> None:
    if obstacles := earlier.obstacles(names):
        raise UsageError(
            f"this run would overwrite {', '.join(map(str, obstacles))}, which paxsim did not "
            "write, or which has changed since. Move it, or give --out another folder."
        )


def _publish(draft: Path, earlier: Written) -> None:
    readdress_logs(draft, earlier.folder)
    earlier.remove()
    earlier.take(draft)


def _keep_failure(draft: Path, earlier: Written, error: BaseException) -> None:
    """The logs go where a good run's would, unless that would cost a good run or a user's file."""
    if not files_in(draft):
        return
    (draft / _ERROR).write_text(f"{str(error) or repr(error)}\n", "utf-8", "backslashreplace")
    was_good = bool(earlier.digests) and _ERROR not in earlier.digests
    if was_good or earlier.obstacles(files_in(draft)):
        earlier = Written(earlier.folder / FAILED_RUN)
        if isinstance(error, PaxsimError):
            error.args = (f"{error}\nThis run's files are in {earlier.folder}.",)
    _publish(draft, earlier)
