"""The in-order core: gem5's Minor, set up as a classic scoreboarded pipeline."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from m5.objects import (
    BaseCPU,
    MinorFU,
    MinorFUPool,
    MinorFUTiming,
    MinorOpClassSet,
    minorMakeOpClassSet,
)

from pax.units import (
    LDEXSC_CLASS,
    Unit,
    compute_units,
    copy_of,
    crypto_units,
    memory_unit,
    op_classes_of,
)
from paxsim.machine import Machine

MAX_STAGE_WIDTH = 15  # gem5 asserts at 16
STORE_BUFFER_ENTRIES = 8
# Minor sizes its queue of instructions in flight by the sum of its units' latencies.
SPARE_SLOTS = 64


def configure_minor(cpu: BaseCPU, machine: Machine) -> None:
    width, ports = machine["core.width"], machine["core.ports"]
    # Fetching and committing faster than issuing hides the bubble of a predicted branch,
    # and lets a load retire in the same cycle as the instructions behind it.
    outer_width = min(2 * width, MAX_STAGE_WIDTH)
    accesses = 4 * ports

    # Under the default policy no access starts while the oldest load waits, so none overlap.
    cpu.threadPolicy = "SingleThreaded"
    cpu.enableIdling = False
    cpu.fetch1FetchLimit = 2
    cpu.fetch1ToFetch2BackwardDelay = 0
    cpu.decodeInputWidth = cpu.executeInputWidth = outer_width
    cpu.executeIssueLimit = width
    # Reaching this limit would end the cycle's issue, so the memory units are the port limit.
    cpu.executeMemoryIssueLimit = width
    cpu.executeCommitLimit = cpu.executeMemoryCommitLimit = outer_width
    cpu.executeMaxAccessesInMemory = accesses
    cpu.executeLSQRequestsQueueSize = cpu.executeLSQTransfersQueueSize = accesses
    cpu.executeLSQStoreBufferSize = STORE_BUFFER_ENTRIES
    cpu.executeLSQMaxStoreBufferStoresPerCycle = ports

    # A unit holds its result until it commits. On a wide core the results issued beside a load
    # need a memory stage to wait in, or they would block their units.
    forwarding_stages = 0 if width == 1 else 1
    units = _make_units(compute_units(machine), forwarding_stages, forwarding_stages)
    units += _make_units(_memory_units(cpu, machine), 0, forwarding_stages)
    cpu.executeFuncUnits = MinorFUPool(funcUnits=[*units, _unused_unit()])


def _memory_units(cpu: BaseCPU, machine: Machine) -> list[Unit]:
    ports = memory_unit(machine)
    if machine["ldexsc.latency"] == 1:
        return [replace(ports, op_classes=(*ports.op_classes, LDEXSC_CLASS))]
    # A Minor unit has one latency. With two kinds of memory unit, commit is the port limit.
    cpu.executeMemoryCommitLimit = ports.count
    return [ports, Unit("ldexsc", (LDEXSC_CLASS,), ports.count, machine["ldexsc.latency"])]


def add_minor_units(cpu: BaseCPU, machine: Machine) -> None:
    """Gives a user's own Minor the crypto units, which forward results as its ALUs do."""
    added = crypto_units(machine)
    taken = {LDEXSC_CLASS, *op_classes_of(added)}
    existing = list(cpu.executeFuncUnits.funcUnits)
    kept = [_copy(unit, [c for c in _op_classes(unit) if c not in taken]) for unit in existing]

    ldexsc_units = [_copy(unit, [LDEXSC_CLASS]) for unit in _serving("MemRead", existing)]
    for unit in ldexsc_units:
        unit.opLat = int(unit.opLat) + machine["ldexsc.latency"] - 1

    stages = min(int(alu.opLat) for alu in _serving("IntAlu", existing)) - 1
    # The user's units keep their places, which cantForwardFromFUIndices refers to.
    cpu.executeFuncUnits = MinorFUPool(
        funcUnits=[*kept, *ldexsc_units, *_make_units(added, stages, stages), _unused_unit()]
    )


def minor_units(cpu: BaseCPU) -> Iterator[Unit]:
    """As o3_units. A latency leaves out the stages that forwarding hides."""
    for unit in cpu.executeFuncUnits.funcUnits:
        classes = tuple(_op_classes(unit))
        hidden = [int(cycles) for timing in unit.timings for cycles in timing.srcRegsRelativeLats]
        is_memory = "MemRead" in classes or LDEXSC_CLASS in classes
        latency = int(unit.opLat) - (0 if is_memory else max(hidden, default=0))
        yield from (Unit(name, classes, 1, latency, int(unit.issueLat) == 1) for name in classes)


def _op_classes(unit: MinorFU) -> list[str]:
    return [str(boxed.opClass) for boxed in unit.opClasses.opClasses]


def _serving(op_class: str, units: Iterable[MinorFU]) -> list[MinorFU]:
    return [unit for unit in units if op_class in _op_classes(unit)]


def _copy(unit: MinorFU, op_classes: Sequence[str]) -> MinorFU:
    return copy_of(unit, opClasses=_class_set(op_classes))


def _class_set(op_classes: Sequence[str]) -> MinorOpClassSet:
    """To gem5 an empty set means every class. No_OpClass never asks for a unit."""
    return minorMakeOpClassSet(op_classes or ["No_OpClass"])


def _make_units(units: Iterable[Unit], extra_stages: int, forwarding_stages: int) -> list[MinorFU]:
    """With no extraAssumedLat, a load's consumers wait for its data, whatever memory holds it."""
    made = []
    for unit in units:
        # The copies share these, because every SimObject slows gem5's start.
        classes = _class_set(unit.op_classes)
        timing = MinorFUTiming(description=unit.name, srcRegsRelativeLats=[forwarding_stages])
        made += [
            MinorFU(
                opClasses=classes,
                opLat=unit.latency + extra_stages,
                issueLat=1 if unit.pipelined else unit.latency,
                timings=[timing],
            )
            for _ in range(unit.count)
        ]
    return made


def _unused_unit() -> MinorFU:
    """Issuing to the pool's last unit ends the cycle's issue, so the last one runs nothing."""
    return MinorFU(opClasses=_class_set([]), opLat=SPARE_SLOTS)
