"""The out-of-order core: gem5's O3."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from m5.objects import BaseCPU, FUDesc, FUPool, OpDesc

from pax.gem5_versions import adopt_ignored_pool, issue_queues, size_parameter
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

SPARE_REGISTERS = 64
WIDTH_PARAMETERS = (
    "decodeWidth",
    "renameWidth",
    "dispatchWidth",
    "issueWidth",
    "wbWidth",
    "commitWidth",
)


def configure_o3(cpu: BaseCPU, machine: Machine) -> None:
    width, rob = machine["core.width"], machine["core.rob"]
    for parameter in WIDTH_PARAMETERS:
        setattr(cpu, parameter, width)
    # Fetch stops at the end of a line, so any width but a power of two would starve the core.
    cpu.fetchWidth = 1 << (width - 1).bit_length()
    cpu.fetchBufferSize = machine["cache.line"]

    cpu.numROBEntries = rob
    (queue,) = issue_queues(cpu)
    setattr(queue, size_parameter(queue), machine["core.iq"])
    cpu.LQEntries = machine["core.lq"]
    cpu.SQEntries = machine["core.sq"]
    # Enough registers that the ROB is the limit.
    cpu.numPhysIntRegs = 2 * rob + SPARE_REGISTERS
    cpu.numPhysFloatRegs = cpu.numPhysVecRegs = rob + SPARE_REGISTERS
    cpu.cacheStorePorts = machine["core.ports"]
    # Compare exact addresses: by default a load beside a store waits for it.
    cpu.LSQDepCheckShift = 0
    # Results that finish together queue here for writeback; gem5 aborts if it overflows.
    cpu.forwardComSize = max(64, machine["core.iq"] // width + 8)

    ports = FUDesc(count=machine["core.ports"])
    ports.opList = [*_operations(memory_unit(machine)), _ldexsc(machine, load_latency=1)]
    queue.fuPool = FUPool(FUList=[*_make_units(compute_units(machine)), ports])


def add_o3_units(cpu: BaseCPU, machine: Machine) -> None:
    """Gives a user's own O3 the crypto units, behind the first issue queue that has an ALU."""
    adopt_ignored_pool(cpu)
    added = crypto_units(machine)
    taken = {LDEXSC_CLASS, *op_classes_of(added)}
    for queue in issue_queues(cpu):
        units = []
        for unit in queue.fuPool.FUList:
            operations = [copy_of(op) for op in unit.opList if str(op.opClass) not in taken]
            loads = [op for op in operations if str(op.opClass) == "MemRead"]
            operations += [_ldexsc(machine, int(load.opLat)) for load in loads]
            units.append(FUDesc(count=unit.count, opList=operations))
        if any(str(op.opClass) == "IntAlu" for unit in units for op in unit.opList):
            units += _make_units(added)
            added = []
        queue.fuPool = FUPool(FUList=units)


def o3_units(cpu: BaseCPU) -> Iterator[Unit]:
    """Each unit that the CPU has, once under the name of each op class that it runs."""
    for queue in issue_queues(cpu):
        for unit in queue.fuPool.FUList:
            classes = tuple(str(op.opClass) for op in unit.opList)
            for name, op in zip(classes, unit.opList):  # noqa: B905 (gem5's Python may be 3.8)
                yield Unit(name, classes, int(unit.count), int(op.opLat), bool(op.pipelined))


def _ldexsc(machine: Machine, load_latency: int) -> OpDesc:
    return OpDesc(opClass=LDEXSC_CLASS, opLat=load_latency + machine["ldexsc.latency"] - 1)


def _operations(unit: Unit) -> list[OpDesc]:
    return [
        OpDesc(opClass=name, opLat=unit.latency, pipelined=unit.pipelined)
        for name in unit.op_classes
    ]


def _make_units(units: Iterable[Unit]) -> list[FUDesc]:
    parts: dict[str, list[Unit]] = {}
    for unit in units:
        parts.setdefault(unit.part_of or unit.name, []).append(unit)
    return [
        FUDesc(count=whole[0].count, opList=[op for part in whole for op in _operations(part)])
        for whole in parts.values()
    ]
