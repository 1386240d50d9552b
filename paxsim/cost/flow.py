"""Chooses where syntheses come from: the recorded ones, or the tools that are installed."""

import functools
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paxsim.cost.synthesis import Library, Synthesis, library_of, synthesise
from paxsim.cost.tools import MissingTool
from paxsim.cost.verilog import Design
from paxsim.errors import UsageError

RECORD = Path(__file__).with_name("recorded.json")
DEFAULT_LIBERTY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")


@functools.cache
def record() -> dict[str, Any]:
    return dict(json.loads(RECORD.read_text(encoding="utf-8")))


@dataclass(frozen=True)
class Flow:
    """Figures compare only within one flow. With no `liberty`, it has just the recorded ones."""

    library: Library
    liberty: Path | None = None
    lack: str = "a tool"
    _known: dict[Design, Synthesis] = field(default_factory=dict, compare=False)

    def recorded(self, design: Design) -> Synthesis | None:
        if self.library.key != record()["library"]["key"]:
            return None
        entry = record()["designs"].get(design.digest())
        return Synthesis(**entry["synthesis"]) if entry else None

    def synthesis(self, design: Design) -> Synthesis:
        if design not in self._known:
            self._known[design] = self.recorded(design) or self._synthesise(design)
        return self._known[design]

    def _synthesise(self, design: Design) -> Synthesis:
        if not self.liberty:
            raise MissingTool(self.lack)
        return synthesise(design, self.liberty, self.library)


def recorded_flow(lack: str = "a tool") -> Flow:
    return Flow(Library(**record()["library"]), lack=lack)


def installed_flow(liberty: Path | None = None) -> Flow:
    """The recorded flow stands in for missing tools, unless the user has chosen a library."""
    chosen = liberty or _liberty_of_environment()
    if chosen and not chosen.is_file():
        raise UsageError(f"the Liberty file {chosen} does not exist.")
    liberty = (chosen or DEFAULT_LIBERTY).resolve()
    try:
        if not liberty.is_file():
            raise MissingTool(f"the Liberty file {liberty}")
        return Flow(library_of(liberty), liberty)
    except MissingTool as missing:
        if chosen:
            raise
        return recorded_flow(missing.what)


def flow_for(designs: Iterable[Design]) -> Flow:
    """One flow for all of them, which runs no tool if they are all recorded."""
    flow = recorded_flow()
    if _liberty_of_environment() or not all(d.file.is_file() and flow.recorded(d) for d in designs):
        return installed_flow()
    return flow


def _liberty_of_environment() -> Path | None:
    name = os.environ.get("PAXSIM_LIBERTY")
    return Path(name).expanduser() if name else None
