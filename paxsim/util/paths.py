"""Where the sources that paxsim compiles and hands to gem5 are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the checkout's layout under paxsim/data.
ROOT = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
SRC = ROOT / "src"
TABLE_SOURCES = SRC / "arch" / "riscv" / "pax"
CONFIGS = ROOT / "configs"
WORKLOADS = ROOT / "workloads"
HARNESS = WORKLOADS / "harness"
MODEL = ROOT / "model"
