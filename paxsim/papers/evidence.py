"""Causes that several papers' tables share, worded from the measured rows."""

from paxsim.papers.comparison import Figure
from paxsim.results.labels import Row, number
from paxsim.stats.stalls import CYCLE_USES
from paxsim.workload import catalog

_STALLED_ON = {
    "instruction_miss": "instruction misses",
    "data_miss": "data misses",
    "branch": "branches",
    "load_store": "loads and stores",
    "execution": "operands and units",
}


def workload_of(name: str) -> str:
    """The workload for a cipher or key size as the papers print it."""
    if name.isdecimal():
        return f"b{name}"
    return "b163" if name == "ECC" else name.lower().replace("-", "")


def count(value: float) -> str:
    """Cycles or instructions: fractions matter only in small counts."""
    return number(round(value, 0 if value >= 20 else 1))


def method_of(row: Row) -> str:
    """How the row's kernel works, in its manifest's words."""
    note = catalog.find_workload(row["workload"], ()).variant(row["isa"], row["xlen"]).note
    other_size = f"on RV{32 if row['xlen'] == 64 else 64}"
    return "; ".join(part for part in note.split("; ") if not part.startswith(other_size))


def memory_accesses(row: Row) -> float:
    return float((row.get("mix_load") or 0) + (row.get("mix_store") or 0))


def main_stall(row: Row) -> str:
    stalls = {use: row[f"stall_{use}"] for use in CYCLE_USES if use != "retiring"}
    use = max(stalls, key=stalls.__getitem__)
    return f"{stalls[use] / row['cycles_per_op']:.0%} of its cycles wait for {_STALLED_ON[use]}"


def speedup_cause(figure: Figure, base: Row, faster: Row, published_base: float) -> str | None:
    """Which of a speedup's two kernels has gained more on the paper's."""
    published = {"base": published_base, "faster": published_base / figure.published}
    rows = {"base": base, "faster": faster}
    cause, other = ("base", "faster") if figure.is_lower else ("faster", "base")

    def against(side: str) -> str:
        return f"{count(rows[side]['cycles_per_op'])} against {count(published[side])}"

    if rows[cause]["cycles_per_op"] >= published[cause]:
        return None
    return (
        f"The {rows[cause]['isa']} kernel ({method_of(rows[cause])}) has gained more on the "
        f"paper's, at {against(cause)} cycles, than {rows[other]['isa']}, at {against(other)}."
    )
