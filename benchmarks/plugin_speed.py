"""Measures how soon a new instruction file gives cycles on gem5, and what its instructions cost
the host on both engines, beside an ordinary one on the same registers.
"""

import argparse
import itertools
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from gem5_host_cost import UNROLL, seconds_by_round

from paxsim.build.toolchain import build_program
from paxsim.engines import Job, select_engine
from paxsim.engines.gem5_binary import find_gem5
from paxsim.errors import PaxsimError, UsageError
from paxsim.machine import resolve_machine
from paxsim.machine.plugins import read_plugins

TARGET_SECONDS, TARGET_RATIO = 10, 1.3
ENGINES = ("gem5", "model")
MODEL_LOOPS = 40_000
# The unit takes one cycle, as xor does, because cycles cost host time too.
_FILE = """\
[unit mac]
state = uint64_t sum;

[mac.add]
encoding = 0000001 rs2 rs1 000 rd custom-2
unit = mac
semantics = state.sum += uint64_t(rs1) * rs2; return state.sum;

[sumdiff]
encoding = 0000010 rs2 rs1 000 rd custom-2
unit = mac
writes = rd rs1
semantics = const Word a = rd, b = rs1; rd = a + b * rs2; rs1 = a - b * rs2;

[mix]
encoding = 0000011 rs2 rs1 000 rd custom-2
unit = mac
semantics = return rotateRight(rs1, 8) + rs2;
"""
INSTRUCTIONS = ["xor t0, t0, t1", "mix t0, t0, t1", "mac.add t0, t0, t1", "sumdiff t0, t3, t1"]

_MANIFEST = """\
sources = ["dot.c"]
headers = ["dot.h"]
[workloads.dot.ops.dot]
call = "dot(sum, a, b);"
secret = { a = 64, b = 64 }
outputs = { sum = 8 }
[variants.base]
"""
_PROTOTYPE = "void dot(void *sum, const void *a, const void *b)"
_KERNEL = f"""\
#include "pax.h"
{_PROTOTYPE}
{{
    const pax_word before = pax_mac_add(0, 0);
    for (int i = 0; i < 16; i++)
        *(pax_word *)sum = pax_mac_add(((int *)a)[i], ((int *)b)[i]) - before;
}}
"""
_LOOP = """\
#include "kernel.h"
#include "pax.h"
FUNCTION main
    li t2, {loops}
1:  .rept {unroll}
    {code}
    .endr
    addi t2, t2, -1
    bnez t2, 1b
    li a0, 0
    ret
END main
"""


def seconds_to_cycles(command: list[str], gem5: Path, core: str) -> float:
    """Wall time of one `paxsim run`, on a kernel and an instruction file that no cache has seen."""
    with tempfile.TemporaryDirectory() as name:
        novelty = f"[new.{time.time_ns()}]\nalias = mix\n"
        text = _FILE.replace("return state.sum;", f"return state.sum; // {time.time_ns()}")
        files = {"workload.toml": _MANIFEST, "dot.c": _KERNEL, "dot.h": _PROTOTYPE + ";\n"}
        for file, content in (files | {"mac.ini": text + novelty}).items():
            Path(name, file).write_text(content)
        started = time.perf_counter()
        options = ["--kernels", name, "--engine", "gem5", "--gem5", str(gem5), "--core", core]
        subprocess.run([*command, "run", "dot", *options], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - started


def seconds_on_model(file: Path, core: str, rounds: int) -> dict[str, list[float]]:
    engine, machine = select_engine("model"), resolve_machine(core, instructions=file)
    jobs = {}
    for number, code in enumerate(INSTRUCTIONS):
        source = file.with_name(f"loop{number}.S")
        source.write_text(_LOOP.format(loops=MODEL_LOOPS, unroll=UNROLL, code=code))
        jobs[code] = Job(build_program([source], 64, plugins=machine.plugins).elf, 64, machine)

    def cpu_seconds(job: Job) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        engine.run(job, file.parent / "out")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    laps = [{code: cpu_seconds(job) for code, job in jobs.items()} for _ in range(rounds)]
    return {code: [lap[code] for lap in laps] for code in jobs}


def print_ratios(title: str, seconds: dict[str, list[float]]) -> float:
    ordinary, *rivals = seconds.values()
    ratios = [median(a / b for a, b in zip(rival, ordinary, strict=True)) for rival in rivals]
    print(f"| {title} | " + " | ".join(f"{ratio:.2f}" for ratio in ratios) + " |", flush=True)
    return max(ratios)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", nargs="+", default=["ideal", "inorder", "o3"], metavar="CORE")
    parser.add_argument("--engines", nargs="+", default=ENGINES, choices=ENGINES)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--gem5", type=Path)
    parser.add_argument("--paxsim", help="the command to time, such as one that pip installed")
    arguments = parser.parse_args()
    gem5 = find_gem5(arguments.gem5) if "gem5" in arguments.engines else None
    if "gem5" in arguments.engines and gem5 is None:
        raise UsageError("no gem5 was found. Give --gem5, or set PAXSIM_GEM5.")

    worst = slowest = 0.0
    print("| Engine, core | " + " | ".join(f"`{i.split()[0]}`" for i in INSTRUCTIONS[1:]) + " |")
    print("|---" * len(INSTRUCTIONS) + "|")
    with tempfile.TemporaryDirectory() as name:
        file = Path(name, "mac.ini")
        file.write_text(_FILE)
        for engine, core in itertools.product(arguments.engines, arguments.cores):
            if engine == "gem5" and gem5:
                laps = seconds_by_round(
                    gem5, core, arguments.rounds, INSTRUCTIONS, read_plugins(file)
                )
            else:
                laps = seconds_on_model(file, core, arguments.rounds)
            worst = max(worst, print_ratios(f"{engine}, `{core}`", laps))
    print(f"\nworst ratio {worst:.2f}; the target is {TARGET_RATIO}")

    command = [arguments.paxsim] if arguments.paxsim else [sys.executable, "-m", "paxsim"]
    if gem5:
        for core in arguments.cores:
            slowest = max(slowest, seconds := seconds_to_cycles(command, gem5, core))
            print(f"{seconds:.1f} s to cycles on gem5, {core}; the target is {TARGET_SECONDS}")
    return 0 if worst <= TARGET_RATIO and slowest < TARGET_SECONDS else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PaxsimError as error:
        sys.exit(str(error))
