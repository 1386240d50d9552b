"""Finds the workloads and ISAs: the built-in ones, and those in users' own folders."""

import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from paxsim.errors import Unavailable, UsageError, unknown_name
from paxsim.util.names import match_name
from paxsim.util.paths import WORKLOADS
from paxsim.workload import manifest
from paxsim.workload.manifest import Isa, KnownAnswer, Manifest, VariantEntry, WorkloadEntry

MANIFEST = "workload.toml"


@dataclass(frozen=True)
class Variant:
    """One workload on one ISA at one word size."""

    name: str
    xlen: int
    isa_name: str
    isa: Isa
    folder: Path
    sources: list[str]
    generated: dict[str, str]
    defines: dict[str, int | str]
    flags: list[str]
    key_schedules: list[str]
    table_sets: int
    blocks_in_flight: int
    note: str


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    driver: str
    block_bytes: int
    key_bytes: list[int]
    known_answer: KnownAnswer
    unavailable: dict[str, str]
    manifest: Path
    variants: dict[tuple[str, int], Variant] = field(default_factory=dict)

    @property
    def isas(self) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self.variants))

    def variant(self, isa: str, xlen: int) -> Variant:
        if (isa, xlen) in self.variants:
            return self.variants[isa, xlen]
        reason = f" ({self.unavailable[isa].rstrip('.')})" if isa in self.unavailable else ""
        existing = [
            f"on RV{bits} {', '.join(names)}"
            for bits in (64, 32)
            if (names := [name for name, size in self.variants if size == bits])
        ]
        raise Unavailable(
            f"{self.name} has no {isa} variant on RV{xlen}{reason}. It has: {'; '.join(existing)}."
        )


@functools.cache
def isas() -> dict[str, Isa]:
    return {p.stem: manifest.load(Isa, p) for p in sorted((WORKLOADS / "isas").glob("*.toml"))}


def workloads(kernel_paths: Sequence[Path] = ()) -> dict[str, Workload]:
    """Every workload. A user's folder may add workloads, or variants of built-in ones."""
    from_environment = os.environ.get("PAXSIM_KERNELS", "").split(os.pathsep)
    named = [*kernel_paths, *(Path(name) for name in from_environment if name)]
    folders = [Path(folder).resolve() for folder in named]
    own = dict.fromkeys(path for folder in folders for path in _manifests(folder))
    return _load(tuple((path, path.stat().st_mtime_ns) for path in own))


def find_workload(name: str, kernel_paths: Sequence[Path] = ()) -> Workload:
    known = workloads(kernel_paths)
    return known[match_name("workload", name, known)]


def parse_xlen(value: int | str) -> int:
    return int(match_name("word size", str(value).lower().removeprefix("rv"), ("64", "32")))


def _manifests(folder: Path) -> list[Path]:
    found = [*folder.glob(MANIFEST), *sorted(folder.glob(f"*/{MANIFEST}"))]
    if not found:
        raise UsageError(f"{folder} holds no kernel: there is no {MANIFEST} in it or just below.")
    return found


@functools.lru_cache(maxsize=16)
def _load(own: tuple[tuple[Path, int], ...]) -> dict[str, Workload]:
    found: dict[str, Workload] = {}
    for path in [*sorted(WORKLOADS.glob(f"*/{MANIFEST}")), *(path for path, _ in own)]:
        listed = manifest.load(Manifest, path)
        for name, entry in listed.workloads.items():
            workload = found.setdefault(name, _workload(name, entry, listed, path))
            for variant_name, described in listed.variants.items():
                for xlen in described.xlens:
                    if (variant_name, xlen) in workload.variants:
                        raise UsageError(
                            f"{path}: {name} has a variant {variant_name} already. Give yours "
                            f'another name, with isa = "{variant_name}".'
                        )
                    workload.variants[variant_name, xlen] = _variant(
                        variant_name, xlen, described, entry, listed, path
                    )
    return found


def _workload(name: str, entry: WorkloadEntry, listed: Manifest, path: Path) -> Workload:
    return Workload(
        name,
        entry.title,
        listed.driver,
        entry.block_bytes,
        entry.key_bytes,
        entry.known_answer,
        listed.unavailable,
        path,
    )


def _variant(
    name: str, xlen: int, variant: VariantEntry, entry: WorkloadEntry, listed: Manifest, path: Path
) -> Variant:
    isa_name = variant.isa or name
    if isa_name not in isas():
        raise UsageError(
            f"{path}, at variants.{name}: {unknown_name('ISA', isa_name, isas())} "
            'A variant of another name says what it builds on, such as isa = "base".'
        )
    return Variant(
        name=name,
        xlen=xlen,
        isa_name=isa_name,
        isa=isas()[isa_name],
        folder=path.parent,
        sources=listed.sources + manifest.for_xlen(variant.sources, xlen),
        generated=listed.generated | variant.generated,
        defines=entry.defines,
        flags=variant.flags,
        key_schedules=variant.key_schedules,
        table_sets=manifest.for_xlen(variant.table_sets, xlen),
        blocks_in_flight=manifest.for_xlen(variant.blocks_in_flight, xlen),
        note=variant.note,
    )
