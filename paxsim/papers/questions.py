"""Five questions that the papers could not ask, each answered by a table and a chart."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from paxsim.cost.areas import SOURCE
from paxsim.cost.flow import recorded_flow
from paxsim.cost.parts import shipped_part
from paxsim.machine import resolve_machine
from paxsim.papers.runs import NotMeasured, Runs
from paxsim.report import charts
from paxsim.report.exhibit import Exhibit
from paxsim.results.labels import Row
from paxsim.results.table import Table

CORES = NARROW, WIDE = "inorder-1x1", "o3-8x2"
_WARM = "Caches are warm."
_AES_UNIT = "cycles per AES-128 block"


def design_of(row: Row) -> str:
    """The ISA with its word size, such as PAX-64 or zk RV32."""
    if row["isa"].startswith("pax"):
        return f"PAX-{row['word_bits']}"
    return f"{row['isa']} RV{row['xlen']}"


def _by_design(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row["isa"][:3], row["word_bits"], row["core"]))


def _times(value: float) -> str:
    return f"{value:.1f}x"


def wider(runs: Runs) -> Exhibit:
    titles = {row["workload"]: row["workload_title"] for row in runs.all("wider")}
    lines = []
    groups: dict[str, dict[str, float]] = {title: {} for title in titles.values()}
    for row in _by_design(runs.all("wider", workload="aes128")):
        same = {name: row[name] for name in ("isa", "xlen", "core")}
        speedups = [
            runs.cycles("wider", workload=workload, isa="base", core=NARROW)
            / runs.cycles("wider", workload=workload, **same)
            for workload in titles
        ]
        lines.append([design_of(row), row["core"], *speedups, row["area_um2"] / 1e6])
        if row["core"] == (WIDE if row["isa"] == "base" else NARROW):
            for title, speedup in zip(groups, speedups, strict=True):
                groups[title][f"{design_of(row)}, {row['core']}"] = speedup
    return Exhibit(
        "wider",
        "Does a wider word still beat a wider O3 core?",
        f"Speedups are over base RV32 on {NARROW}. {_WARM} Areas are published: {SOURCE}. They "
        "cover ALUs, shifters and PAX's units with one table set, but no out-of-order logic, "
        "registers or cache ports.",
        Table(["design", "core", *(f"{title} speedup" for title in groups), "units (mm²)"], lines),
        charts.bars(groups, f"speedup over base RV32 on {NARROW}", _times),
    )


def aes_gates(row: Row) -> int | None:
    """NAND2 equivalents of the unit that runs AES: the PTLU with one table set, or zk's."""
    if unit := {"pax": "ptlu", "pax128": "ptlu", "zk": "aes"}.get(row["isa"]):
        return shipped_part(unit, resolve_machine(), row["word_bits"]).cost(recorded_flow()).gates
    return None


def rivals(runs: Runs) -> Exhibit:
    titles = {row["workload"]: row["workload_title"] for row in runs.all("rivals")}
    pairs = [(workload, core) for workload in titles for core in CORES]
    lines, groups = [], {}
    for row in _by_design(runs.all("rivals", workload="aes128", core=NARROW)):
        same = {"isa": row["isa"], "xlen": row["xlen"]}
        cycles = [runs.cycles("rivals", workload=w, core=core, **same) for w, core in pairs]
        lines.append([design_of(row), *cycles, aes_gates(row)])
        name = design_of(row) + (" (T-tables)" if row["isa"] == "base" else "")
        groups[name] = dict(zip(CORES, cycles, strict=False))
    return Exhibit(
        "rivals",
        "How does PAX fare against zk, in cycles and in area?",
        f"Cycles are for a block or a point multiplication. {_WARM} Gates are the NAND2 "
        "equivalents of the PTLU or of zk's AES unit. The PTLU's tables are modelled, and all "
        f"logic is synthesised with {recorded_flow().library.name}.",
        Table(["design", *(f"{titles[w]}, {core}" for w, core in pairs), "gates"], lines),
        charts.bars(groups, _AES_UNIT, lambda cycles: f"{cycles:.0f}"),
    )


def loading(runs: Runs) -> Exhibit:
    lines, groups = [], {}
    for base in runs.all("loading", isa="base"):
        workload = base["workload"]
        ways = {
            way: runs.one("loading", workload=workload, isa="pax", table_load=way)
            for way in ("pti", "ptw")
        }
        ways["pti, cold"] = runs.one("cold", workload=workload, isa="pax")
        lengths = {way: row.get("break_even_bytes") for way, row in ways.items()}
        setups = [row["setup_cycles"] for row in (base, *ways.values())]
        lines.append([base["workload_title"], *setups, *lengths.values()])
        groups[base["workload_title"]] = {way: length for way, length in lengths.items() if length}
    headings = [f"set-up: {way}" for way in ("base", *lengths)]
    headings += [f"bytes: {way}" for way in lengths]
    return Exhibit(
        "loading",
        "From what message length does loading the tables pay?",
        f"RV64 on {NARROW}. Set-up is table loading and key expansion, in cycles. From the length "
        "in bytes on, PAX-64's set-up and message together take fewer cycles than base's. Cold "
        "flushes the caches once before each message, for PAX and for base alike.",
        Table(["workload", *headings], lines),
        charts.bars(groups, "message length from which PAX-64 wins (bytes)"),
    )


def latency_cost(runs: Runs, **names: object) -> float:
    """The cycles that a second cycle of PTLU latency adds, in percent."""
    one, two = (runs.cycles("latency", **names, **{"ptlu.latency": n}) for n in (1, 2))
    return 100 * (two / one - 1)


def latency(runs: Runs) -> Exhibit:
    lines, groups = [], {}
    for row in runs.all("latency", core=NARROW, **{"ptlu.latency": 1}):
        same = {name: row[name] for name in ("workload", "isa", "mode")}
        name = ", ".join([row["workload_title"], design_of(row), *{row["mode"].upper()} - {"ECB"}])
        added = {core: latency_cost(runs, core=core, **same) for core in CORES}
        groups[name] = {core: 1 + percent / 100 for core, percent in added.items()}
        line: list[object] = [name]
        for core in CORES:
            line += [runs.cycles("latency", core=core, **same, **{"ptlu.latency": 1})]
            line += [round(added[core])]
        lines.append(line)
    headings = [f"{core} {what}" for core in CORES for what in ("cycles", "added (%)")]
    return Exhibit(
        "latency",
        "What does a two-cycle PTLU cost?",
        f"Cycles are a block's (a byte's for RC4) with a one-cycle PTLU. {_WARM} The two-cycle "
        "PTLU is pipelined, and runs the same kernels. A figure is the difference of two runs, "
        "good to about half a cycle on O3, so a short block may show a small gain.",
        Table(["kernel", *headings], lines),
        charts.bars(
            groups, "cycles with a two-cycle PTLU, over those with one", "{:.2f}x".format, 1
        ),
    )


def closing(runs: Runs) -> Exhibit:
    pairs = [(core, mode) for core in CORES for mode in ("ecb", "cbc")]
    headings = [f"{core}, {mode.upper()}" for core, mode in pairs]
    tests = ("ttest", "prime-probe")
    lines, groups = [], {}
    for row in runs.all("closing", core=NARROW, mode="ecb"):
        same = {"isa": row["isa"], "memory": row["memory"]}
        name = f"T-tables in {row['memory']}" if row["isa"] == "base" else design_of(row)
        cycles = [runs.cycles("closing", core=core, mode=mode, **same) for core, mode in pairs]
        verdicts = [runs.one("leaks", test=test, **same)["verdict"] for test in tests]
        lines.append([name, *cycles, row["setup_cycles"], *verdicts])
        groups[name] = dict(zip(headings, cycles, strict=True))
    samples = runs.all("leaks")[0]["samples"]
    return Exhibit(
        "closing",
        "What does each way of closing the leak cost?",
        f"Cycles an AES-128 block on RV64. {_WARM} Set-up and the verdicts are on {NARROW}, each "
        f"from {samples} samples; no leak found is no proof.",
        Table(["way", *headings, "setup_cycles", *tests], lines),
        charts.bars(groups, _AES_UNIT, lambda cycles: f"{cycles:,.0f}"),
    )


QUESTIONS: tuple[Callable[[Runs], Exhibit], ...] = (wider, rivals, loading, latency, closing)


def answers(runs: Runs) -> Iterator[Exhibit]:
    """A question is left out if any of its points has not finished."""
    for question in QUESTIONS:
        with suppress(NotMeasured):
            yield question(runs)
