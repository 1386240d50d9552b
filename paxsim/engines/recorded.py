"""Engines that keep a measurement's timed simulations, and that play them back."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from paxsim.engines.base import Engine, Job, Outcome, Wrapper
from paxsim.errors import UsageError
from paxsim.util.cache import digest

_FILES = ("stats.txt", "profile.bin")


@dataclass(frozen=True)
class Simulation:
    """One that is not settled was repeated with more rounds."""

    input_digest: str
    output_digest: str
    output_bytes: int
    is_settled: bool = True


class RecordingEngine(Wrapper):
    def __init__(self, engine: Engine, folder: Path) -> None:
        super().__init__(engine)
        self.folder = folder
        self.simulations: list[Simulation] = []
        self._inputs: dict[Path, bytes] = {}

    @property
    def settled_input(self) -> bytes:
        """The harness takes the calls of several simulations as one stream."""
        return b"".join(self._inputs.values())

    def run(self, job: Job, outdir: Path) -> Outcome:
        outcome = self.engine.run(job, outdir)
        if job.untimed:
            return outcome
        # A repeat uses its first attempt's folder.
        if outdir in self._inputs:
            self.simulations[-1] = replace(self.simulations[-1], is_settled=False)
        self._inputs[outdir] = job.stdin
        kept = self.folder / str(len(self.simulations))
        _copy_files(outdir, kept)
        (kept / "stdout").write_bytes(outcome.stdout)
        printed = outcome.stdout
        self.simulations.append(Simulation(digest(job.stdin), digest(printed), len(printed)))
        return outcome


class ReplayEngine(Wrapper):
    """Gives `output`, which another gem5 run printed, for the settled simulations.

    With None it plays the recording back as it is.
    """

    def __init__(
        self, engine: Engine, folder: Path, simulations: Sequence[Simulation], output: bytes | None
    ) -> None:
        super().__init__(engine)
        self.name, self.folder, self._unread = "gem5", folder, output
        self._remaining = list(enumerate(simulations))
        self.wanted_more = self._was_settled = False

    def can_run_again(self) -> bool:
        self.wanted_more |= self._was_settled
        return not self._was_settled

    def run(self, job: Job, outdir: Path) -> Outcome:
        if job.untimed:
            return self.engine.run(job, outdir)
        if not self._remaining or self._remaining[0][1].input_digest != digest(job.stdin):
            raise UsageError("the workload has changed since it was exported. Export it again.")
        number, simulation = self._remaining.pop(0)
        kept = self.folder / str(number)
        _copy_files(kept, outdir)
        printed = (kept / "stdout").read_bytes()
        if digest(printed) != simulation.output_digest:
            raise UsageError(f"{kept / 'stdout'} is damaged. Export it again.")
        self._was_settled = simulation.is_settled
        if simulation.is_settled and self._unread is not None:
            printed, self._unread = self._unread[: len(printed)], self._unread[len(printed) :]
            (outdir / "profile.bin").write_bytes(b"")
        return Outcome(printed, b"", 0, outdir / "stats.txt", 0)


def _copy_files(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for name in _FILES:
        if (source / name).is_file():
            shutil.copy(source / name, target)
