"""A small PAX program, and scripts for gem5 to run it with."""

import functools
from pathlib import Path

from paxsim.build.toolchain import build_program
from paxsim.util.paths import CONFIGS, HARNESS

INPUT = b"checkpoint"


@functools.cache
def table_sum(xlen=64):
    source = Path(__file__).with_name("table_sum.c")
    return build_program([source], xlen, plain_sources=[HARNESS / "stdio.c"]).elf


def expected_sum():
    total = 0
    for byte in INPUT:
        for step in range(1000):
            total = ((total + step) % 256 * 0x01010101 + 7) % 2**32 ^ byte
    return f"sum {total:08x}"


def script_that(tmp_path, change, before):
    """The classic example, with `change` put above the line that starts with `before`."""
    text = (CONFIGS / "examples" / "classic.py").read_text()
    text = text.replace("Path(__file__).resolve().parents[1]", repr(str(CONFIGS)))
    (tmp_path / "mine.py").write_text(text.replace(f"\n{before}", f"\n{change}\n{before}"))
    return tmp_path / "mine.py"
