"""Times `paxsim leak` on the model: 100,000 timed AES encryptions and their memory, or taint."""

import argparse
import os
import subprocess
import sys


def cost(*arguments: str) -> tuple[float, float]:
    """CPU seconds of the whole command, and the peak MiB of its largest process."""
    command = [sys.executable, "-m", "paxsim", "leak", "--engine=model", *arguments]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def time_ttests(samples: int) -> None:
    cost("aes128", "--samples=200")  # compiles the kernel and the model
    print("cache state  samples  CPU seconds  peak MiB")
    for state, count in [("cold", samples), *(("warm", samples * n) for n in (1, 2, 4))]:
        seconds, mebibytes = cost("aes128", f"--samples={count}", f"--cache-state={state}")
        print(f"{state:11}  {count:7}  {seconds:11.1f}  {mebibytes:8.0f}", flush=True)


def time_taint() -> None:
    print("workload  isa   CPU seconds  target")
    for workload, target in (("aes128", 3), ("b163", 10)):
        for isa in ("base", "pax"):
            arguments = workload, f"--isa={isa}", "--test=taint"
            cost(*arguments)  # compiles
            print(f"{workload:8}  {isa:4}  {cost(*arguments)[0]:11.1f}  {target:6}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=100_000)
    parser.add_argument("--taint", action="store_true", help="time --test taint instead")
    given = parser.parse_args()
    time_taint() if given.taint else time_ttests(given.samples)


if __name__ == "__main__":
    main()
