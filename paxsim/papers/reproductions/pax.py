"""The PAX paper's Tables 7 to 9 and 12 to 18, and its Figures 12 and 13."""

from paxsim.papers import symmetric
from paxsim.papers.comparison import Figure, Reproduction
from paxsim.papers.evidence import count, memory_accesses, speedup_cause, workload_of
from paxsim.papers.published import published_figure
from paxsim.papers.runs import NotMeasured, Runs
from paxsim.results.labels import Row

DEPARTURES = (
    *symmetric.DEPARTURES,
    "Curves run on the paper's Table 6 machine, `inorder-1x1` with `cache`, but L2's lines are 32 "
    "bytes, not 64: gem5 has one line size. The protocols of its Table 7 run on `ideal`.",
    "The paper names no curve or algorithm. Ours are NIST's B curves, the Lopez-Dahab ladder and "
    "Itoh-Tsujii inversion, with field arithmetic in generated assembly instead of C.",
    "A field operation's cycles include its operands' loads and stores, its call and a loop.",
    "eDH is a key generation and a shared secret. ElGamal includes no key generation.",
    "The paper does not list its handshake's operations. Ours are in [curves.md](curves.md).",
    "The `bfmul` and `bfmul-half` kernels also square and reduce with the multiplier.",
)

_PROTOCOLS = {
    "eDH": ("mul", "ecdh"),
    "eElGamal encrypt": ("elgamal-encrypt",),
    "eElGamal decrypt": ("elgamal-decrypt",),
    "eDSA sign": ("sign",),
    "eDSA verify": ("verify",),
}
_FIELD_OPS = {
    "addition": "field-add",
    "reduction": "field-reduce",
    "squaring, unreduced": "field-square-unreduced",
    "squaring": "field-square",
    "multiplication, unreduced": "field-mul-unreduced",
    "multiplication": "field-mul",
    "inversion": "field-invert",
}
_BLOCK_BITS = 128


def _curve_row(runs: Runs, bits: str, op: str = "mul", isa: str = "base") -> Row:
    return runs.one("curves", workload=workload_of(bits), op=op, isa=isa)


def _published_point(bits: str) -> float:
    return 1e6 * published_figure("pax", "Table 15", bits, "base million cycles")


def _field_pair(runs: Runs, bits: str, operation: str) -> tuple[float, float]:
    """A field operation's measured and published cycles."""
    measured = _curve_row(runs, bits, _FIELD_OPS[operation])["cycles_per_op"]
    return measured, published_figure("pax", "Table 9", operation, bits)


def _field_cause(runs: Runs, bits: str, operation: str) -> str | None:
    ours, theirs = _field_pair(runs, bits, operation)
    if ours >= theirs:
        return None
    return (
        f"A field {operation.partition(',')[0]} takes {count(ours)} cycles against "
        f"{count(theirs)}: its arithmetic is straight-line assembly that keeps words in "
        "registers, where the paper's is compiled C."
    )


def _protocol_rows(runs: Runs, name: str) -> list[Row]:
    bits, protocol = name.split(", ")
    return [runs.one("protocols", workload=workload_of(bits), op=op) for op in _PROTOCOLS[protocol]]


def _in_point_multiplication(rows: list[Row]) -> float:
    return float(sum(row["cycles_per_op"] * row["share_point_multiplication"] for row in rows))


def _measure_protocols(runs: Runs, name: str, column: str) -> float:
    rows = _protocol_rows(runs, name)
    cycles: float = sum(row["cycles_per_op"] for row in rows)
    if column == "million cycles":
        return cycles / 1e6
    return 100 * _in_point_multiplication(rows) / cycles


def _explain_protocols(runs: Runs, figure: Figure) -> str | None:
    if figure.column != "million cycles" or not figure.is_lower:
        return None
    bits = figure.row.split(", ")[0]
    ours, theirs = _curve_row(runs, bits)["cycles_per_op"], _published_point(bits)
    times = _in_point_multiplication(_protocol_rows(runs, figure.row)) / ours
    return (
        f"A point multiplication takes {ours / 1e6:.2f} million cycles against "
        f"{theirs / 1e6:.1f} (Tables 8 and 9); this operation has {times:.0f}, and the paper's "
        f"figure amounts to {1e6 * figure.published / theirs:.0f}."
    )


def _measure_shares(runs: Runs, name: str, column: str) -> float:
    if column == "calls":
        raise NotMeasured("A ladder step is one routine, with its field operations inlined.")
    bits, operation = name.split(", ")
    row = _curve_row(runs, bits)
    whole = 100 if column == "share (%)" else row["cycles_per_op"] / 1e6
    return float(whole * row[f"share_{operation}"])


def _explain_shares(runs: Runs, figure: Figure) -> str | None:
    bits, operation = figure.row.split(", ")
    if operation == "other":
        row = _curve_row(runs, bits)
        inlined = (
            "A ladder step is one routine, so it pays for no calls or copies between its field "
            f"operations: {count(row['share_other'] * row['cycles_per_op'])} cycles remain."
        )
        return inlined if figure.is_lower else None
    if figure.column == "million cycles":
        return _field_cause(runs, bits, operation) if figure.is_lower else None
    gain, main_gain = (
        theirs / ours
        for ours, theirs in (_field_pair(runs, bits, op) for op in (operation, "multiplication"))
    )
    if (gain > main_gain) != figure.is_lower:
        return None
    return (
        f"Multiplication, most of the whole, is {main_gain:.1f} times as fast as the paper's, and "
        f"{operation} {gain:.1f} times (Table 9)."
    )


def _measure_field(runs: Runs, operation: str, bits: str) -> float:
    return float(_curve_row(runs, bits, _FIELD_OPS[operation])["cycles_per_op"])


def _explain_field(runs: Runs, figure: Figure) -> str | None:
    if figure.row != "addition" or figure.is_lower:
        return _field_cause(runs, figure.column, figure.row)
    row = _curve_row(runs, figure.column, "field-add")
    return (
        f"The paper's figure is about one XOR a word; ours includes {memory_accesses(row):.0f} "
        "loads and stores, the call and the loop."
    )


def _speedups(table: str, op: str, operation: str) -> Reproduction:
    """Tables 13 to 15: a column of base cycles, and then a speedup for each ISA."""

    def measure(runs: Runs, bits: str, column: str) -> float:
        base: float = _curve_row(runs, bits, op)["cycles_per_op"]
        if column.startswith("base"):
            return base / 1e6 if "million" in column else base
        return base / float(_curve_row(runs, bits, op, column.split()[0])["cycles_per_op"])

    def explain(runs: Runs, figure: Figure) -> str | None:
        bits = figure.row
        if figure.column.startswith("base"):
            return _field_cause(runs, bits, operation) if figure.is_lower else None
        base, faster = (_curve_row(runs, bits, op, i) for i in ("base", figure.column.split()[0]))
        if op != "mul":
            published = published_figure("pax", table, bits, "base cycles")
            return speedup_cause(figure, base, faster, published)
        shares = (
            published_figure("pax", "Table 8", f"{bits}, {kind}", "share (%)")
            for kind in ("multiplication", "squaring")
        )
        limit = 100 / (100 - sum(shares))
        cause = speedup_cause(figure, base, faster, _published_point(bits))
        if cause and figure.published > limit:
            cause += f" The paper's own Table 8 allows {limit:.1f} at most."
        return cause

    return Reproduction(measure, explain)


def _handshake_row(runs: Runs, grid: str, design: str) -> Row:
    return runs.one(grid, isa={"base": "base", "PAX-32": "pax", "PAX-128": "pax128"}[design])


def _measure_client(runs: Runs, design: str, _: str) -> float:
    return float(_handshake_row(runs, "client", design)["mhz_for_1s"])


def _explain_client(runs: Runs, figure: Figure) -> str | None:
    if not figure.is_lower:
        return None
    ours = symmetric.word_row(runs, "ECC", figure.row)["cycles_per_op"]
    theirs = _published_point("163")
    if figure.row != "base":
        theirs /= published_figure("pax", "Table 17", "ECC", figure.row)
    times = _in_point_multiplication([_handshake_row(runs, "client", figure.row)]) / ours
    return (
        f"Our handshake has {times:.0f} point multiplications of {count(ours)} cycles; the paper's "
        f"figure amounts to {1e6 * figure.published / theirs:.0f} of {count(theirs)}."
    )


def _megablocks(column: str) -> float:
    """Millions of blocks a second, for a column such as `MHz for 54 Mbps`."""
    return float(column.split()[2]) / _BLOCK_BITS


def _measure_throughput(runs: Runs, design: str, column: str) -> float:
    cycles: float = symmetric.word_row(runs, "AES-128", design)["cycles_per_op"]
    return cycles * _megablocks(column)


def _explain_throughput(runs: Runs, figure: Figure) -> str | None:
    if not figure.is_lower:
        return None
    row = symmetric.word_row(runs, "AES-128", figure.row)
    return (
        f"A block is {count(row['instructions_per_op'])} instructions, with round keys in "
        f"registers; the paper's rounded clock rate amounts to "
        f"{count(figure.published / _megablocks(figure.column))} cycles."
    )


def _measure_server(runs: Runs, design: str, column: str) -> float:
    rate: float = _handshake_row(runs, "server", design)["handshakes_per_second"]
    if column == "speedup":
        return rate / float(_handshake_row(runs, "server", "base")["handshakes_per_second"])
    return rate


def _explain_server(runs: Runs, figure: Figure) -> str | None:
    base, row = (_handshake_row(runs, "server", design) for design in ("base", figure.row))
    if figure.column == "speedup":
        bound = (
            f"The base kernel retires {base['instructions_per_op'] / base['cycles_per_op']:.1f} "
            f"instructions a cycle, while PAX's one multiplier is busy for "
            f"{row['mix_bfmul'] / row['cycles_per_op']:.0%} of its cycles."
        )
        return bound if figure.is_lower else None
    if figure.is_lower:
        return None
    return (
        f"Our whole handshake is {row['instructions_per_op'] / 1e6:.2f} million instructions; one "
        f"point multiplication of the paper's baseline is {_published_point('163') / 1e6:.1f} "
        "million cycles."
    )


TABLES = {
    "Table 7": Reproduction(_measure_protocols, _explain_protocols),
    "Table 8": Reproduction(_measure_shares, _explain_shares),
    "Table 9": Reproduction(_measure_field, _explain_field),
    "Table 12": symmetric.SUITE,
    "Table 13": _speedups("Table 13", "field-mul-unreduced", "multiplication, unreduced"),
    "Table 14": _speedups("Table 14", "field-square-unreduced", "squaring, unreduced"),
    "Table 15": _speedups("Table 15", "mul", "multiplication"),
    "Table 16": symmetric.SCALING,
    "Table 17": symmetric.SCALING,
    "Figure 12": Reproduction(_measure_client, _explain_client),
    "Figure 13": Reproduction(_measure_throughput, _explain_throughput),
    "Table 18": Reproduction(_measure_server, _explain_server),
}
