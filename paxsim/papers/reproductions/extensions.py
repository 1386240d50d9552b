"""The AES-extension paper's Tables 2, 3, 5 and 6."""

from dataclasses import dataclass

from paxsim.papers.comparison import Figure, Reproduction
from paxsim.papers.evidence import count, method_of, speedup_cause
from paxsim.papers.published import published_figure
from paxsim.papers.runs import NotMeasured, Runs
from paxsim.results.labels import Row

DEPARTURES = (
    "The paper's SPARC V8 Leon2 is `inorder-1x1` on RV32IM, with the same 16 KiB L1 caches. Ours "
    "has an integer multiplier, which the kernels that calculate MixColumns use.",
    "Each combination has one kernel, in unrolled assembly, which stands beside each of the "
    "paper's C, assembly and unrolled rows for it. `calc` is its pure software.",
    "Round keys that fit stay in registers from one block to the next.",
    "`base` stands beside the 4 KB T lookup with a precomputed key schedule. Its last round reads "
    "a 256-byte S-box.",
    "Bytes are code and tables, with key set-up; the paper's on-the-fly decryption is given its "
    "last round key. The paper's relative changes of size follow from the bytes and are left out.",
)

_STYLES = {"ASM": "assembly with a loop", "unrolled": "unrolled assembly"}
_INSTRUCTION_BYTES = 4
_ROUNDS = 10
_ROUND_TABLE_BYTES = 4096


@dataclass(frozen=True)
class _Table:
    name: str
    op: str
    key_schedule: str

    def row(self, runs: Runs, name: str) -> Row:
        isa = name.split(", ")[0]
        if isa == "T lookup":
            if (name, self.key_schedule) != ("T lookup, 4 KB", "precomputed"):
                raise NotMeasured("Our one T lookup has 4 KB and a precomputed key schedule.")
            isa = "base"
        return runs.one("extensions", isa=isa, op=self.op, key_schedule=self.key_schedule)

    def measure(self, runs: Runs, name: str, column: str) -> float:
        row = self.row(runs, name)
        figures = {
            "key expansion cycles": row["key_setup_cycles"],
            "cycles": row["cycles_per_op"],
            "speedup": self.row(runs, "calc")["cycles_per_op"] / row["cycles_per_op"],
            "bytes": row["code_bytes"] + row["table_bytes"],
        }
        return float(figures[column])

    def explain(self, runs: Runs, figure: Figure) -> str | None:
        row = self.row(runs, figure.row)
        style = _STYLES.get(figure.row.partition(", ")[2], "compiled C")
        if figure.column == "speedup":
            published_calc = published_figure("extensions", self.name, "calc", "cycles")
            return speedup_cause(figure, self.row(runs, "calc"), row, published_calc)
        if figure.column == "bytes" and figure.is_lower and row["isa"] == "base":
            return (
                f"Our assembly is {count(row['code_bytes'])} bytes, and its tables "
                f"{count(row['table_bytes'])}; the paper's compiled C takes "
                f"{count(figure.published - _ROUND_TABLE_BYTES)} beside its round tables."
            )
        if figure.column == "bytes":
            block = _INSTRUCTION_BYTES * row["instructions_per_op"]
            unrolled = (
                f"Our unrolled block takes {count(block)} bytes, unrolled key set-up and the "
                f"saving of registers {count(row['code_bytes'] - block)}, and tables "
                f"{count(row['table_bytes'])}; the paper's row is {style}."
            )
            return None if figure.is_lower else unrolled
        if not figure.is_lower:
            return None
        if figure.column == "cycles":
            return (
                f"The unrolled kernel ({method_of(row)}) is {count(row['instructions_per_op'])} "
                f"instructions, only {count(row['work_load_store'])} of them loads and stores of "
                f"keys and data; the paper's row is {style}."
            )
        return (
            "Our expansion is unrolled and keeps its words in registers: "
            f"{row['key_setup_cycles'] / _ROUNDS:.0f} cycles a round key."
        )


TABLES = {
    table.name: Reproduction(table.measure, table.explain)
    for table in (
        _Table("Table 2", "encrypt", "precomputed"),
        _Table("Table 3", "encrypt", "on-the-fly"),
        _Table("Table 5", "decrypt", "precomputed"),
        _Table("Table 6", "decrypt", "on-the-fly"),
    )
}
