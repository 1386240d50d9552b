"""paxsim list"""

from typing import TYPE_CHECKING, Annotated

import typer

from paxsim.commands import _options as option
from paxsim.commands._output import print_rows

if TYPE_CHECKING:
    from paxsim.workload.catalog import Workload

_CORES = [
    ("ideal", "one cycle an instruction (gem5's Atomic CPU), with perfect memory only"),
    ("", "and one more for an instruction that straddles two 32-bit words, in compressed code"),
    ("inorder-AxB", "in order (Minor), A wide with B memory ports; inorder is inorder-1x1"),
    ("o3-AxB", "out of order (O3), A wide with B memory ports; o3 is o3-8x2"),
]
_MEMORIES = [
    ("perfect", "every access takes one cycle"),
    ("cache", "L1I, L1D and L2"),
    ("scratchpad", "as cache, with the cipher's tables in an SRAM beside L1D"),
]


def command(
    workload: Annotated[str | None, typer.Argument(help="Show this one's variants.")] = None,
    kernels: option.Kernels = None,
) -> None:
    """List the workloads, ISAs, cores, memories, machines and studies."""
    from paxsim.machine import named_machines
    from paxsim.study.file import built_in_studies
    from paxsim.util.tomlfile import read_toml
    from paxsim.workload import catalog

    if workload:
        _show(catalog.find_workload(workload, kernels or ()))
        return
    studies = built_in_studies()
    print("Workloads (`paxsim list NAME` for more)")
    print_rows(
        [(w.name, w.title, " ".join(w.isas)) for w in catalog.workloads(kernels or ()).values()]
    )
    print("\nISAs")
    print_rows([(name, isa.description) for name, isa in catalog.isas_with(kernels or ()).items()])
    print("\nCores")
    print_rows(_CORES)
    print("\nMemories")
    print_rows(_MEMORIES)
    for title, files in (("Named machines", named_machines()), ("Studies", studies)):
        print(f"\n{title}")
        tables = {name: read_toml(path) for name, path in files.items()}
        print_rows(
            [(name, t.get("title") or t.get("description", "")) for name, t in tables.items()]
        )


def _show(workload: "Workload") -> None:
    from paxsim.run.request import kind_of

    print(f"{workload.title}: {kind_of(workload).summary(workload)}")
    print(f"Operations: {', '.join(kind_of(workload).ops(workload))}\n")
    print_rows(
        [
            ("isa", "xlen", "blocks in flight", "table sets", "method"),
            *(
                (v.name, v.xlen, v.blocks_in_flight, v.table_sets, v.note)
                for v in workload.variants.values()
            ),
        ]
    )
    for isa, reason in workload.unavailable.items():
        print(f"No {isa}: {reason}")
