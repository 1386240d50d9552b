"""Run by gem5: two programs on two cores, on two threads of one, or on cores that are switched."""

import sys

import m5
from m5 import objects

configs, program, arrangement = sys.argv[1:]
threads = 2 if arrangement == "threads" else 1

system = objects.System(mem_mode="timing", mem_ranges=[objects.AddrRange("256MiB")])
system.multi_thread = threads > 1
system.clk_domain = objects.SrcClockDomain(clock="1GHz", voltage_domain=objects.VoltageDomain())
system.memory = objects.PortedSram(range=system.mem_ranges[0], ports=0)
system.system_port = system.memory.cpu_side
system.workload = objects.SEWorkload.init_compatible(program)

processes = [
    objects.Process(cmd=[program], pid=100 + n, input="input", output=f"output{n}")
    for n in range(2)
]
system.cpu = [objects.RiscvO3CPU(cpu_id=n, numThreads=threads) for n in range(2 // threads)]
for n, cpu in enumerate(system.cpu):
    cpu.workload = processes[n * threads : (n + 1) * threads]
    cpu.connectCachedPorts(system.memory.cpu_side)
    cpu.createInterruptController()
later = []
if arrangement == "switch":
    system.later = later = [
        objects.RiscvMinorCPU(cpu_id=n, switched_out=True, workload=[processes[n]])
        for n in range(2)
    ]
for cpu in [*system.cpu, *later]:
    cpu.createThreads()

sys.path.append(configs)
from pax import add_pax  # noqa: E402

if arrangement == "cores":
    for latency, cpu in zip((1, 9), system.cpu, strict=True):
        add_pax(system, cpu, {"ptlu.latency": latency})
else:
    add_pax(system, [*system.cpu, *later])

root = objects.Root(full_system=False, system=system)
m5.instantiate()
if later:
    m5.simulate(m5.ticks.fromSeconds(10e-6))
    m5.switchCpus(system, list(zip(system.cpu, later, strict=True)))
m5.simulate(m5.ticks.fromSeconds(1e-3))
