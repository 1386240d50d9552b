"""Compares a scratchpad with a warm cache of the same latency and ports, on every core.

The two should give the same cycles: any gap is the cost of the path to the scratchpad.
"""

import argparse
import sys
from pathlib import Path

from paxsim.engines import ENGINES, Engine, select_engine
from paxsim.errors import PaxsimError
from paxsim.machine.parameters import MAX_WIDTH
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec

TARGET_PERCENT = 2
CORES = [
    f"{kind}-{width}x{ports}"
    for kind in ("inorder", "o3")
    for width in range(1, MAX_WIDTH + 1)
    for ports in range(1, width + 1)
]


def cycles(engine: Engine, workload: str, core: str, memory: str, latency: int) -> float:
    settings = {"l1d.latency": latency}
    if memory == "scratchpad":
        settings["scratchpad.latency"] = latency
    spec = make_spec(workload, core=core, memory=memory, settings=settings)
    return run_workload(spec, engine).cycles_per_op


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workload", default="aes128", help="its base kernel runs")
    parser.add_argument("--cores", nargs="+", default=CORES, metavar="CORE")
    parser.add_argument("--latency", type=int, default=1, help="of L1D and of the scratchpad")
    parser.add_argument("--engine", choices=ENGINES, default="auto")
    parser.add_argument("--gem5", type=Path)
    arguments = parser.parse_args()
    engine = select_engine(arguments.engine, arguments.gem5)

    worst = 0.0
    for core in arguments.cores:
        cache, scratchpad = (
            cycles(engine, arguments.workload, core, memory, arguments.latency)
            for memory in ("cache", "scratchpad")
        )
        gap = 100 * (scratchpad / cache - 1)
        worst = max(worst, abs(gap))
        print(
            f"{core:12} cache {cache:7.1f}  scratchpad {scratchpad:7.1f}  {gap:+.2f}%", flush=True
        )
    print(f"{engine.name}: the largest gap is {worst:.2f}%; the target is {TARGET_PERCENT}%")
    return 0 if worst <= TARGET_PERCENT else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PaxsimError as error:
        sys.exit(str(error))
