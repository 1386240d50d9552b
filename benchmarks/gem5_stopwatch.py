"""Run by gem5 for gem5_host_cost.py: records the CPU time between a program's m5_exit calls."""

import argparse
import json
import sys
import time
from pathlib import Path


def main() -> None:
    import m5

    sys.path.append(str(Path(__file__).resolve().parents[1] / "configs"))
    from pax import build_system, resolve_machine

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("core")
    parser.add_argument("stops", type=int)
    parser.add_argument("instructions", nargs="*")
    arguments = parser.parse_args()

    # Serial writes would take O3 more cycles than the rival does, and cycles cost host time too.
    machine = resolve_machine(arguments.core, instructions=arguments.instructions)
    machine = machine.with_settings({"ptlu.writes": "speculative"})
    m5.objects.Root(full_system=False, system=build_system(machine, arguments.program))
    m5.instantiate()
    laps = []
    for _ in range(arguments.stops):
        started = time.process_time()
        m5.simulate()
        laps.append(time.process_time() - started)
    (Path(m5.options.outdir) / "laps.json").write_text(json.dumps(laps))


if __name__ == "__m5_main__":
    main()
