"""Finds the user's gem5, and says whether it carries today's extension."""

import functools
import json
import logging
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from paxsim.engines.base import run_simulator
from paxsim.errors import UsageError
from paxsim.isa import source_digest
from paxsim.util.cache import cached_folder, digest, file_digest
from paxsim.util.paths import SRC

# Without the listener option, gem5 may open a debugger port.
QUIET = ("--quiet", "--listener-mode=off")

_NAMES = ("gem5.opt", "gem5.fast")
_PROBE = Path(__file__).with_name("gem5_probe.py")
_PROBE_SECONDS = 120
_GIVEN: ContextVar[Path | str | None] = ContextVar("gem5", default=None)

State = Literal["fresh", "stale", "stock", "broken"]


@dataclass(frozen=True)
class Gem5Info:
    path: Path
    version: str
    state: State
    remedy: str = ""


class _NotGem5(Exception):
    """The probe gave no answer. This is never cached: the cure may leave the binary as it is."""


@contextmanager
def using_gem5(path: Path | str | None) -> Iterator[None]:
    """Makes --gem5 known where no engine has been chosen yet: a request may need gem5 too."""
    token = _GIVEN.set(path)
    try:
        yield
    finally:
        _GIVEN.reset(token)


def find_gem5(path: Path | str | None = None) -> Path | None:
    """`path`, else $PAXSIM_GEM5, else gem5.opt or gem5.fast on PATH."""
    path = path or _GIVEN.get()
    origin, named = ("--gem5", path) if path else ("PAXSIM_GEM5", os.environ.get("PAXSIM_GEM5"))
    if not named:
        found = next(filter(None, map(shutil.which, _NAMES)), None)
        return Path(found).absolute() if found else None
    binary = Path(named).expanduser()
    if binary.is_file():
        return binary.absolute()
    if found := shutil.which(named):
        return Path(found).absolute()
    problem = "is a folder" if binary.is_dir() else "does not exist"
    raise UsageError(
        f"{origin} names {binary}, which {problem}. Name the binary, such as build/RISCV/gem5.opt."
    )


def inspect_gem5(path: Path) -> Gem5Info:
    try:
        facts = _facts(path)
    except _NotGem5 as failure:
        remedy = f"It does not run as gem5 ({failure}). Repair it, or name another with --gem5."
        return Gem5Info(path, "unknown", "broken", remedy)

    version = facts["version"]
    build = f"with EXTRAS={SRC}"
    if not facts["riscv"]:
        return Gem5Info(path, version, "stock", f"It lacks RISC-V: build RISCV/gem5.opt {build}.")
    if "digest" not in facts:
        return Gem5Info(path, version, "stock", f"It lacks the extension: rebuild it {build}.")
    if facts["digest"] != source_digest():
        remedy = f"It was built from other sources than this paxsim's: rebuild it {build}."
        return Gem5Info(path, version, "stale", remedy)
    if version not in facts["tested"]:
        _warn_untested(version, ", ".join(facts["tested"]))
    return Gem5Info(path, version, "fresh")


def binary_digest(path: Path) -> str:
    """A hash of the whole binary, which is too large to read on every run."""

    def fill(draft: Path) -> None:
        (draft / "digest").write_text(file_digest(path))

    return (cached_folder("gem5-digests", _identity(path), fill) / "digest").read_text()


@functools.cache
def _warn_untested(version: str, tested: str) -> None:
    logging.getLogger("paxsim").warning(
        "gem5 %s is untested (tested: %s). Run paxsim's tests on it before you trust its figures.",
        version,
        tested,
    )


def _identity(path: Path) -> str:
    status = path.stat()
    return digest(path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _facts(path: Path) -> dict[str, Any]:
    def fill(draft: Path) -> None:
        (draft / "facts.json").write_text(_probe(path, draft))

    try:
        key = digest(_identity(path), file_digest(_PROBE))
    except OSError as error:
        raise _NotGem5(error.strerror) from None
    if not os.access(path, os.X_OK):
        raise _NotGem5("it is not executable")
    facts: dict[str, Any] = json.loads(
        (cached_folder("gem5", key, fill) / "facts.json").read_text()
    )
    return facts


def _probe(path: Path, outdir: Path) -> str:
    try:
        child = run_simulator(
            [path, *QUIET, f"--outdir={outdir}", _PROBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PROBE_SECONDS,
        )
    except OSError as error:
        raise _NotGem5(error.strerror) from None
    except subprocess.TimeoutExpired:
        raise _NotGem5(f"no answer in {_PROBE_SECONDS} seconds") from None
    if answer := re.search(r"^paxsim-probe (.*)$", child.stdout, re.MULTILINE):
        return answer[1]
    complaints = child.stderr.strip().splitlines()
    raise _NotGem5(complaints[-1][:200] if complaints else f"exit status {child.returncode}")
