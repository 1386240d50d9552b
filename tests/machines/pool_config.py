"""Run by gem5: a program on seeded random unit pools, each without add_pax and with it."""

import random
import sys

import m5
from m5 import objects

configs, program, *seeds = sys.argv[1:]
sys.path.append(configs)
from pax import add_pax  # noqa: E402
from pax.gem5_versions import issue_queues  # noqa: E402

MEMORY = ["MemRead", "MemWrite"]


def kinds_of_unit(dice):
    groups = [["IntAlu"]] * dice.randint(1, 4) + [MEMORY] * dice.randint(1, 2)
    groups += dice.choice([[["IntMult"], ["IntDiv"]], [["IntMult", "IntDiv", "IntAlu"]]])
    rest = [c for c in objects.OpClass.vals if not any(c in group for group in groups)]
    groups.append(rest)
    dice.shuffle(groups)
    return groups


def minor(dice):
    width, groups = dice.choice([1, 2, 4]), kinds_of_unit(dice)
    cpu = objects.RiscvMinorCPU(executeIssueLimit=width, executeCommitLimit=width)
    cpu.decodeInputWidth = cpu.executeInputWidth = max(width, 2)
    cpu.executeMemoryIssueLimit = cpu.executeMemoryCommitLimit = min(dice.randint(1, 4), width)
    units = [
        objects.MinorFU(
            opClasses=objects.minorMakeOpClassSet(group),
            opLat=dice.randint(1, 3),
            timings=[objects.MinorFUTiming(srcRegsRelativeLats=[dice.randint(0, 1)])],
            cantForwardFromFUIndices=dice.sample(range(len(groups)), dice.randint(0, 2)),
        )
        for group in groups
    ]
    cpu.executeFuncUnits = objects.MinorFUPool(funcUnits=units)
    return cpu


def o3(dice):
    cpu = objects.RiscvO3CPU(issueWidth=dice.choice([2, 4, 8]))
    units = [
        objects.FUDesc(
            count=dice.randint(1, 2),
            opList=[objects.OpDesc(opClass=name, opLat=dice.randint(1, 3)) for name in group],
        )
        for group in kinds_of_unit(dice)
    ]
    issue_queues(cpu)[0].fuPool = objects.FUPool(FUList=units)
    return cpu


def system_of(seed, has_pax):
    dice = random.Random(seed)
    system = objects.System(mem_mode="timing", mem_ranges=[objects.AddrRange("64MiB")])
    system.clk_domain = objects.SrcClockDomain(clock="1GHz", voltage_domain=objects.VoltageDomain())
    system.memory = objects.PortedSram(range=system.mem_ranges[0], ports=0)
    system.system_port = system.memory.cpu_side
    system.workload = objects.SEWorkload.init_compatible(program)
    system.cpu = (o3 if seed % 2 else minor)(dice)
    system.cpu.workload = objects.Process(cmd=[program], output=f"cycles-{seed}-{has_pax}")
    system.cpu.connectCachedPorts(system.memory.cpu_side)
    system.cpu.createInterruptController()
    system.cpu.createThreads()
    if has_pax:
        add_pax(system, system.cpu, {"ldexsc.latency": dice.randint(1, 2)})
    return system


systems = [system_of(int(seed), has_pax) for seed in seeds for has_pax in (False, True)]
root = objects.Root(full_system=False, system=systems)
m5.instantiate()
m5.simulate()
