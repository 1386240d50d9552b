"""The tables that the PTLU paper and the PAX paper both have: the suite, and the two scalings."""

from paxsim.papers.comparison import Figure, Reproduction
from paxsim.papers.evidence import (
    count,
    main_stall,
    memory_accesses,
    method_of,
    speedup_cause,
    workload_of,
)
from paxsim.papers.published import published_figure
from paxsim.papers.runs import Runs
from paxsim.results.labels import Row

# The papers' kinds of work, and those of paxsim.guest.work that make up each.
WORK = {
    **{kind: (kind,) for kind in ("lookup", "arithmetic", "logic", "multiply", "shift")},
    "permutation": ("permutation",),
    "other": ("load_store", "control"),
}
_WORDS = {"32": ("pax", 32), "64": ("pax", 64), "128": ("pax128", 64)}

DEPARTURES = (
    "The base ISA is RV32IM or RV64IM, not PLX or PISA: it has no `shrp`, no subword "
    "arithmetic and 12-bit immediates.",
    "Measured cycles include loading and storing the block, and the loop.",
    "Kernels are tuned and unrolled assembly. On RV64, Blowfish and Twofish take two blocks at a "
    "time, with and without PAX, and 3DES takes four on PAX-128.",
    "The 64-bit suite runs on `ideal`, whose multiplication takes one cycle, not three.",
    "Word sizes and superscalar cores have warm caches. 1/1 is `inorder-1x1`, and A/B is "
    "`o3-AxB` with a 192-entry reorder buffer; the papers do not give their window.",
    "PAX-128 is PAX on the 128-bit vector registers of an RV64 core.",
)


def suite_row(runs: Runs, cipher: str, isa: str = "base") -> Row:
    return runs.one("suite", workload=workload_of(cipher), isa=isa)


def word_row(runs: Runs, cipher: str, design: str) -> Row:
    """`design` is base, or a name that ends in its word size, such as PAX-64."""
    isa, xlen = ("base", 32) if design == "base" else _WORDS[design.partition("-")[2]]
    return runs.one("words", workload=workload_of(cipher), isa=isa, xlen=xlen)


def measured_work(row: Row, kind: str) -> float:
    return float(sum(row[f"work_{part}"] for part in WORK[kind]))


def published_work(cipher: str, kind: str) -> float:
    share = published_figure("ptlu", "Table 3", cipher, f"{kind} (%)")
    return share / 100 * published_base(cipher)


def published_base(cipher: str) -> float:
    """The papers give one baseline for each cipher, whatever the word size."""
    if cipher == "ECC":
        return 1e6 * published_figure("pax", "Table 15", "163", "base million cycles")
    return published_figure("ptlu", "Table 3", cipher, "cycles")


def base_cycles_cause(runs: Runs, figure: Figure) -> str | None:
    if not figure.is_lower:
        return None
    row = suite_row(runs, figure.row)
    pairs = {kind: (measured_work(row, kind), published_work(figure.row, kind)) for kind in WORK}
    largest = sorted(pairs, key=lambda kind: pairs[kind][0] - pairs[kind][1])[:2]
    savings = (f"{k} ({count(pairs[k][0])} against {count(pairs[k][1])} cycles)" for k in largest)
    return f"The tuned kernel ({method_of(row)}) saves most in {' and '.join(savings)}."


def _measure_suite(runs: Runs, cipher: str, column: str) -> float:
    base: float = suite_row(runs, cipher)["cycles_per_op"]
    if column == "base cycles":
        return base
    return base / float(suite_row(runs, cipher, "pax")["cycles_per_op"])


def _explain_suite(runs: Runs, figure: Figure) -> str | None:
    if figure.column == "base cycles":
        return base_cycles_cause(runs, figure)
    base, pax = (suite_row(runs, figure.row, isa) for isa in ("base", "pax"))
    return speedup_cause(figure, base, pax, published_base(figure.row))


def _scaled_pair(runs: Runs, cipher: str, column: str) -> tuple[Row, Row]:
    """The single-issue baseline, and the wider core or word that the column names."""
    if "/" not in column:
        return word_row(runs, cipher, "base"), word_row(runs, cipher, column)
    base, wide = (
        runs.one("superscalar", workload=workload_of(cipher), core=core)
        for core in ("inorder-1x1", f"o3-{column.replace('/', 'x')}")
    )
    return base, wide


def _measure_scaling(runs: Runs, cipher: str, column: str) -> float:
    base, wide = _scaled_pair(runs, cipher, column)
    return float(base["cycles_per_op"] / wide["cycles_per_op"])


def _explain_scaling(runs: Runs, figure: Figure) -> str | None:
    base, wide = _scaled_pair(runs, figure.row, figure.column)
    if "/" not in figure.column:
        return speedup_cause(figure, base, wide, published_base(figure.row))
    if figure.is_lower:
        return f"On {wide['core']}, {main_stall(wide)}."
    instructions = wide["instructions_per_op"]
    return (
        f"The unrolled kernel has almost no branches and only "
        f"{memory_accesses(wide) / instructions:.0%} loads and stores, so {wide['core']} retires "
        f"{instructions / wide['cycles_per_op']:.2f} instructions a cycle, against "
        f"{instructions / base['cycles_per_op']:.2f} on {base['core']}."
    )


SUITE = Reproduction(_measure_suite, _explain_suite)
SCALING = Reproduction(_measure_scaling, _explain_scaling)
