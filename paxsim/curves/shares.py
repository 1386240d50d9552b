"""Splits an operation's cycles by kind of field arithmetic, from the model's profile."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from paxsim.guest.harness import Call, job_for
from paxsim.util.outfolder import folder_or_scratch
from paxsim.spec import RunSpec
from paxsim.build.toolchain import Program

KINDS = ("multiplication", "squaring", "inversion", "other")


def _kind(symbol: str) -> str:
    """The generated code carries labels work.KIND.*. The rest is known by function."""
    if symbol.startswith("work."):
        return symbol.split(".")[1]
    return "inversion" if symbol == "field_invert" else "other"


def field_shares(spec: RunSpec, program: Program, calls: Sequence[Call]) -> dict[str, float | str]:
    """Fractions of the call marked `stats`. A product or square includes its reduction."""
    from paxsim.engines.model import ModelEngine

    model = ModelEngine()
    with folder_or_scratch(None) as folder:
        profile = model.profile(job_for(program, calls, spec.machine, spec.max_cycles), folder)
    # Where a function and a label share an address, the label sorts last and so wins.
    symbols = sorted((at, name.startswith("work."), name) for name, at in program.symbols.items())
    addresses = [address for address, _, _ in symbols]
    spent: Counter[str] = Counter()
    for pc, (_, cycles) in profile.items():
        spent[_kind(symbols[bisect_right(addresses, pc) - 1][2])] += cycles
    shares = {f"share_{kind}": round(spent[kind] / spent.total(), 4) for kind in KINDS}
    return {**shares, "share_engine": model.name}
