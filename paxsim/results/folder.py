"""The results folder. Everything in it appears by a rename, so it is whole or absent."""

import fcntl
import json
import os
import re
import shutil
import time
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from paxsim.errors import UsageError
from paxsim.util.written import Written, files_in, readdress_logs, set_aside

FORMAT_VERSION = 1
LOG = "log.txt"
RESULT = "result.json"
ERROR = "error.txt"
KEY_DIGITS = 16

_POINT_NAME = re.compile(rf".+-[0-9a-f]{{{KEY_DIGITS}}}")
# What a point measured beside its result. The logs may be deleted to save space.
_DATA = ("stats.txt", "samples.csv")
# A killed study's workers hold its lock for the moment that they take to die.
_LOCK_PATIENCE_SECONDS = 2.0


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.manifest = self.path / "study.json"
        self.spare_manifest = self.path / ".study.json"
        self.table = self.path / "results.csv"
        self.report = self.path / "report.html"
        self.figures = self.path / "figures"
        self.tables = self.path / "tables"
        self.points = self.path / "points"
        self.failed = self.path / "failed"
        self.superseded = self.path / "superseded"
        self.earlier = self.path / "earlier"
        self.slurm = self.path / "slurm"
        self.scratch = self.path / ".unfinished"

    def searches(self) -> "Folder":
        """Where searches for a break-even length are kept, as points are, under this one's lock."""
        inner = Folder(self.path / "break-even")
        inner.scratch, inner.slurm = self.scratch, self.slurm
        return inner

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the folder for writing. The system drops the lock when its holder dies."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._check_is_ours()
            lock = (self.path / ".lock").open("a")
        except OSError as error:
            raise UsageError(f"cannot write to {self.path}: {error.strerror}.") from error
        with lock:
            self._acquire(lock.fileno())
            shutil.rmtree(self.scratch, ignore_errors=True)
            try:
                if self.spare_manifest.exists() and not _manifest_in(self.manifest):
                    self._write_manifest(self.spare_manifest.read_bytes())
                yield
            finally:
                shutil.rmtree(self.scratch, ignore_errors=True)

    def find_manifest(self) -> dict[str, Any] | None:
        """study.json, or its spare copy if it is lost or damaged."""
        manifest = _manifest_in(self.manifest) or _manifest_in(self.spare_manifest)
        if manifest and (version := manifest["format_version"]) > FORMAT_VERSION:
            raise UsageError(
                f"{self.path} has format version {version}, and this paxsim reads up to "
                f"{FORMAT_VERSION}. Upgrade paxsim."
            )
        return manifest

    def read_manifest(self) -> dict[str, Any]:
        if manifest := self.find_manifest():
            return manifest
        if self.finished_points():
            raise UsageError(
                f"{self.manifest} is lost or damaged. Run `paxsim study` on this folder again, "
                "which rebuilds it."
            )
        if self.manifest.exists():
            raise UsageError(
                f"{self.manifest} is damaged, or is not paxsim's. Give another folder."
            )
        raise UsageError(
            f"{self.path} is not a results folder: it has no readable {self.manifest.name}. "
            "Give the folder that `paxsim study --out` wrote."
        )

    def write_manifest(self, manifest: dict[str, Any]) -> None:
        text = (json.dumps({"format_version": FORMAT_VERSION} | manifest, indent=1) + "\n").encode()
        if any(_content(file) != text for file in (self.manifest, self.spare_manifest)):
            self.discard_outputs()
            self._write_manifest(text)

    def outputs(self) -> Written:
        """The table, the report, and the files that it links to."""
        written = Written(self.path)
        if not self.spare_manifest.exists() and not written.digests:  # as paxsim 0.1.0 left it
            written.adopt([self.report.name])
            for home in (self.figures, self.tables):
                names = os.fsdecode(_content(home / ".published")).splitlines()
                written.adopt(f"{home.name}/{name}" for name in (*names, ".published"))
        return written

    def has_whole_outputs(self) -> bool:
        """A figure that the user has retouched counts as whole, and so stays where it is."""
        written = self.outputs()
        return all(written.is_intact(file.name) for file in (self.table, self.report)) and all(
            _content(self.path / name) for name in written.digests
        )

    def discard_outputs(self) -> None:
        """Remove the table and the report before what they are made from changes."""
        self.outputs().remove()

    def archive_outputs(self) -> Path:
        """Put study.json, the table and the report where no later run touches them."""
        homes = (self.earlier / str(number) for number in count(1))
        home = next(home for home in homes if not home.exists())
        home.mkdir(parents=True)
        for name in {self.table.name, self.report.name, *self.outputs().digests}:
            if (self.path / name).exists():
                os.renames(self.path / name, home / name)
        if self.manifest.exists():
            shutil.copy(self.manifest, home)
        return home

    def read_result(self, point: str) -> dict[str, Any] | None:
        record = _json_in(self.points / point / RESULT)
        return record if {"result", "spec"} <= set(record) else None

    def read_error(self, point: str) -> str | None:
        return _content(self.failed / point / ERROR).decode(errors="replace") or None

    def finished_points(self) -> list[str]:
        return [point.name for point in _points_in(self.points) if self.read_result(point.name)]

    def listed_points(self) -> set[str]:
        """The points that have a folder among the results or the failures."""
        return {point.name for home in (self.points, self.failed) for point in home.glob("*")}

    def keep_only(self, points: Collection[str]) -> int:
        """Set aside results that the study no longer asks for, and bring back those it does.

        Failures are cleared, to be tried again. Gives the number of results set aside.
        """
        unwanted = [point.name for point in _points_in(self.points) if point.name not in points]
        for name in unwanted:
            self._move(self.points / name, self.superseded / name)
        for point in _points_in(self.superseded):
            if point.name in points and not self.read_result(point.name):
                self._move(point, self.points / point.name)
        for point in _points_in(self.failed):
            Written(point).remove()
            if point.name in points and (point / ERROR).exists():
                set_aside(point / ERROR)
            _remove_if_empty(point)
        _remove_if_empty(self.failed)
        return len(unwanted)

    def withdraw_if_damaged(self, point: str) -> list[str]:
        """The point's data files that are lost or changed. If any is, its result is set aside."""
        home = self.points / point
        written = Written(home)
        data = [name for name in written.digests or _DATA[:1] if Path(name).name in _DATA]
        damaged = [
            name for name in data if not (written.is_intact(name) or (home / f"{name}.gz").exists())
        ]
        if not (damaged and self.read_result(point)):
            return []
        draft = self.new_scratch()
        (home / RESULT).rename(draft / RESULT)
        Written(self.superseded / f"{point}-incomplete").take(draft)
        return damaged

    def new_scratch(self) -> Path:
        folder = self.scratch / uuid.uuid4().hex
        folder.mkdir(parents=True)
        return folder

    def publish(self, finished: Path, destination: Path) -> None:
        """Make a scratch folder a point's result or its failure."""
        readdress_logs(finished, destination)
        written = Written(finished)
        written.adopt(files_in(finished))
        written.save()
        self._move(finished, destination)

    def _move(self, point: Path, destination: Path) -> None:
        destination.parent.mkdir(parents=True, exist_ok=True)
        if not destination.exists():
            point.rename(destination)
            return
        own, written = Written(point).digests, Written(destination)
        written.remove()
        written.take(point, last=RESULT)
        written.digests = own  # a note that came along is still the user's
        written.save()
        shutil.rmtree(point)

    def _write_manifest(self, text: bytes) -> None:
        drafts = self.new_scratch()
        for file in (self.manifest, self.spare_manifest):
            write_durably(drafts / file.name, text)
        spare = _content(self.spare_manifest)
        if spare and not spare.startswith(_content(self.manifest)):
            set_aside(self.manifest, drafts / self.manifest.name)
        for file in (self.manifest, self.spare_manifest):
            (drafts / file.name).replace(file)

    def _check_is_ours(self) -> None:
        if self.find_manifest() or self.finished_points():
            return
        if self.manifest.exists():
            self.read_manifest()
        ours = (self.table, self.report, self.figures, self.tables, self.points, self.failed)
        if taken := [path.name for path in ours if path.exists()]:
            raise UsageError(
                f"{self.path} is not a results folder, and a study would overwrite its "
                f"{', '.join(taken)}. Give --out a new folder."
            )

    def _acquire(self, lock: int) -> None:
        deadline = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while True:
            try:
                return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise UsageError(
                        f"another study is writing to {self.path}. "
                        "Wait for it, or give --out another folder."
                    ) from None
                time.sleep(0.05)


def write_durably(file: Path, content: bytes) -> None:
    with file.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _points_in(home: Path) -> list[Path]:
    return [path for path in home.glob("*") if _POINT_NAME.fullmatch(path.name) and path.is_dir()]


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


def _json_in(file: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        found = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def _manifest_in(file: Path) -> dict[str, Any] | None:
    manifest = _json_in(file)
    return manifest if isinstance(manifest.get("format_version"), int) else None
