"""The options of a run on the fabric."""

from dataclasses import MISSING, dataclass

from paxsim.machine.options import ProgramOptions
from paxsim.util.options import option


@dataclass(frozen=True, kw_only=True)
class FabricOptions(ProgramOptions):
    workload: str = option(
        *(
            MISSING,
            "Fabric",
            "idea, rc6, crypton or twofish; or twofish-q0 or -q1, as an instruction.",
        ),
        metavar="CIPHER",
        column=True,
    )
    # A study has these two as the parameters fabric.stripes and fabric.ports.
    stripes: int | None = option(
        None, "Fabric", "Physical stripes; 28 by default.", int, axis=False, column=True
    )
    ports: int | None = option(
        None,
        "Fabric",
        "Scratchpad reads a clock: 0 (the default), 4, 16.",
        int,
        axis=False,
        column=True,
    )
    mapping: str = option("best", "Fabric", "best, compiled or template (IDEA only).", column=True)
    key: bytes | str | None = option(None, "Data", "The key.", metavar="HEX")
    input: bytes | str | None = option(None, "Data", "Whole blocks.", metavar="HEX")
