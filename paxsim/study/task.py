"""One point's work, and what it leaves in the results folder."""

import json
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Protocol

from paxsim.build.toolchain import Program
from paxsim.engines.base import Engine, Job, Outcome, Wrapper
from paxsim.errors import PaxsimError, RunError
from paxsim.results.folder import ERROR, FORMAT_VERSION, LOG, RESULT, Folder, write_durably
from paxsim.study.measures import load_measure
from paxsim.study.provenance import content_key, provenance_of
from paxsim.util.outfolder import as_scratch


class Method(Protocol):
    """The part of a Measure that a task needs."""

    def describe(self, spec: Any) -> dict[str, Any]: ...

    def programs(self, spec: Any) -> Sequence[Program]: ...

    def measure(self, spec: Any, engine: Engine, outdir: Path) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Task:
    """All that a worker needs, here or on a cluster's node."""

    name: str
    key: str  # the digest of all that decides the result
    measure: str
    spec: Any
    engine: Engine
    provenance: dict[str, Any]
    folder: Folder

    @property
    def method(self) -> Method:
        return load_measure(self.measure)

    def perform(self, scratch: Path) -> None:
        """Measure the point in `scratch`, then move that among the results or the failures."""
        measure = self.method
        engine = _TimedEngine(self.engine)
        try:
            self._check_unchanged()
            with as_scratch(scratch):
                result = measure.measure(self.spec, engine, scratch)
            self._check_unchanged()
            record = {
                "format_version": FORMAT_VERSION,
                "measure": self.measure,
                "result": result,
                "engine_seconds": round(engine.seconds, 3),
                "spec": measure.describe(self.spec),
                "made_by": self.provenance,
                "finished": datetime.now(UTC).isoformat(timespec="seconds"),
            }
            text = json.dumps(record, indent=1) + "\n"
        except PaxsimError as error:
            record_failure(self.folder, self.name, str(error), scratch)
        except Exception as error:
            traceback.print_exc()
            record_failure(self.folder, self.name, f"{type(error).__name__}: {error}", scratch)
        else:
            write_durably(scratch / RESULT, text.encode())
            self.folder.publish(scratch, self.folder.points / self.name)

    @property
    def ended(self) -> bool:
        return bool(self.folder.read_result(self.name) or self.folder.read_error(self.name))

    def _check_unchanged(self) -> None:
        """A result must not be filed under the key of a kernel or a gem5 that it did not use."""
        measure = self.method
        now = provenance_of(self.measure, measure.programs(self.spec), self.engine)
        if content_key(self.measure, measure.describe(self.spec), now) != self.key:
            raise RunError(
                "its kernel, its machine, the engine or paxsim changed after the study started. "
                "Run the study again."
            )


class _TimedEngine(Wrapper):
    """Adds up the time spent in the simulator itself."""

    seconds = 0.0

    def run(self, job: Job, outdir: Path) -> Outcome:
        outcome = self.engine.run(job, outdir)
        self.seconds += outcome.host_seconds
        return outcome


def record_failure(folder: Folder, point: str, error: str, scratch: Path | None = None) -> None:
    """Keep what the point had written, with the cause at the end of its log."""
    scratch = scratch or folder.new_scratch()
    summary = error.partition("\n")[0] or "it failed."
    (scratch / ERROR).write_text(summary, encoding="utf-8", errors="surrogateescape")
    with (scratch / LOG).open("a", encoding="utf-8", errors="surrogateescape") as log:
        print(error, file=log)
    folder.publish(scratch, folder.failed / point)
