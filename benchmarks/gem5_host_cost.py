"""Measures what a PAX instruction costs gem5's host, beside an ordinary one on the same registers.

One simulation a core runs a chain of each instruction in turn, many times over. The figure is the
median of the rounds' ratios of CPU time, so a slow spell on the host touches both sides alike.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from paxsim.build.toolchain import VECTOR_EXTENSION, build_program
from paxsim.engines.base import run_simulator
from paxsim.engines.gem5_binary import QUIET, find_gem5
from paxsim.errors import PaxsimError, RunError, UsageError
from paxsim.machine.plugins import NO_PLUGINS, Plugins

TARGET = 1.2
UNROLL, LOOPS = 128, 40
# Each ordinary instruction, and the PAX instructions that are held against it.
RIVALS = {
    "xor t0, t0, t1": [
        "ptr.s.0 t0, t0, t1",
        "ptr.x.4 t0, t0, t1",
        "ptrm.x.8 t0, t0, t1",
        "ptw.0 t0, t1",
        "byteperm t0, t0, t1",
        "shrp t0, t0, t1, 13",
        "rev t0, t0",
        "shuffle.lo t0, t0, t1",
        "bfmul.lo t0, t0, t1",
    ],
    "vxor.vv v1, v1, v2": [
        "vptr.x.4 v1, v1, v2",
        "vptrm.x.16 v1, v1, v2",
        "vbyteperm v1, v1, v2",
        "vshuffle.lo v1, v1, v2",
        "vbfmul.lo v1, v1, v2",
    ],
}
INSTRUCTIONS = [text for ordinary, rivals in RIVALS.items() for text in (ordinary, *rivals)]

_PROGRAM = """\
#include "kernel.h"
#include "pax.h"
.macro CHAIN code:vararg
    li t0, 0x243f6a8885a308d3
    li t1, 0x13198a2e03707345
    vmv.v.x v1, t0
    vmv.v.x v2, t1
    li t2, {loops}
1:  .rept {unroll}
    \\code
    .endr
    addi t2, t2, -1
    bnez t2, 1b
    li a0, 0
    .insn r 0x7b, 0, 0x21, x0, x0, x0  /* m5_exit */
.endm
FUNCTION main
{chains}
    j main
END main
"""


def build(folder: Path, instructions: Sequence[str], plugins: Plugins) -> Path:
    source = folder / "chains.S"
    chains = "\n".join(f"    CHAIN {text}" for text in instructions)
    source.write_text(_PROGRAM.format(loops=LOOPS, unroll=UNROLL, chains=chains))
    return build_program([source], 64, extensions=[VECTOR_EXTENSION], plugins=plugins).elf


def seconds_by_round(
    gem5: Path,
    core: str,
    rounds: int,
    instructions: Sequence[str] = INSTRUCTIONS,
    plugins: Plugins = NO_PLUGINS,
) -> dict[str, list[float]]:
    """The first round, in which gem5 decodes, is left out."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        script = Path(__file__).with_name("gem5_stopwatch.py")
        stops = str((rounds + 1) * len(instructions))
        command: list[str | Path] = [gem5, *QUIET, f"--outdir={folder}", script]
        command += [build(folder, instructions, plugins), core, stops, *plugins.files]
        child = run_simulator(command, capture_output=True)
        if child.returncode:
            raise RunError(f"gem5 failed:\n{child.stderr.decode(errors='replace')}")
        laps = json.loads((folder / "laps.json").read_text())
    count = len(instructions)
    return {text: laps[count + index :: count] for index, text in enumerate(instructions)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", nargs="+", default=["ideal", "inorder", "o3"], metavar="CORE")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--gem5", type=Path)
    arguments = parser.parse_args()
    gem5 = find_gem5(arguments.gem5)
    if gem5 is None:
        raise UsageError("no gem5 was found. Give --gem5, or set PAXSIM_GEM5.")

    cores = [seconds_by_round(gem5, core, arguments.rounds) for core in arguments.cores]
    rows, worst = [["Instruction", *arguments.cores], ["---"] * (len(cores) + 1)], 0.0
    for ordinary, rivals in RIVALS.items():
        nanoseconds = (median(core[ordinary]) / (UNROLL * LOOPS) * 1e9 for core in cores)
        rows.append([f"`{ordinary.split()[0]}`", *(f"{cost:.0f} ns" for cost in nanoseconds)])
        for rival in rivals:
            ratios = [
                median(ours / theirs for ours, theirs in zip(c[rival], c[ordinary], strict=True))
                for c in cores
            ]
            worst = max(worst, *ratios)
            rows.append([f"`{rival.split()[0]}`", *(f"{ratio:.2f}" for ratio in ratios)])
    for row in rows:
        print("| " + " | ".join(row) + " |")
    print(f"\nworst ratio {worst:.2f}; the target is {TARGET}")
    return 0 if worst <= TARGET else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PaxsimError as error:
        sys.exit(str(error))
