"""The addressing-mode paper's Tables 1 and 2."""

from paxsim.papers.comparison import Figure, Reproduction
from paxsim.papers.evidence import count, main_stall, memory_accesses, workload_of
from paxsim.papers.runs import Runs
from paxsim.results.labels import Row

DEPARTURES = (
    "The paper's EPIC processor with A ALUs and B memory ports is `inorder-AxB` on RV32, with "
    "perfect memory.",
    "Its compiler schedules C for each width. Ours is assembly with one schedule for all widths.",
    "`indexed`, the baseline, uses the three-instruction lookup of the paper's section 3.1.",
    "`load.ex.sc` takes one cycle.",
)


def _pair(runs: Runs, name: str, isa: str) -> tuple[Row, Row]:
    """The indexed baseline and `isa`, for a row such as `MARS, 8G_2M`."""
    cipher, machine = name.split(", ")
    core = f"inorder-{machine.replace('G_', 'x').removesuffix('M')}"
    indexed, row = (
        runs.one("addressing", workload=workload_of(cipher), core=core, isa=each)
        for each in ("indexed", isa)
    )
    return indexed, row


def _measure(runs: Runs, name: str, isa: str) -> float:
    indexed, row = _pair(runs, name, isa)
    return float(indexed["cycles_per_op"] / row["cycles_per_op"])


def _explain(runs: Runs, figure: Figure) -> str | None:
    if not figure.is_lower:
        return None
    indexed, row = _pair(runs, figure.row, figure.column)
    return (
        "Our indexed lookup is already three instructions, so the mode cuts only "
        f"{count(indexed['instructions_per_op'])} instructions to "
        f"{count(row['instructions_per_op'])}, and {memory_accesses(row):.0f} loads and stores "
        f"remain: on {row['core']}, {main_stall(row)}."
    )


TABLES = dict.fromkeys(("Table 1", "Table 2"), Reproduction(_measure, _explain))
