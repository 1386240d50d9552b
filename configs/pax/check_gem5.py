"""Stops the script, with the remedy, in a gem5 that lacks the extension or has an old one."""

import sys

from paxsim.errors import UsageError
from paxsim.isa import source_digest
from paxsim.util.paths import SRC


def _problem() -> str:
    try:
        from m5.paxsim_build import SOURCE_DIGEST
    except ImportError:
        return "lacks the PAX extension. Build it for RISC-V"
    return "" if source_digest() == SOURCE_DIGEST else "is stale: src/ has changed. Rebuild it"


if problem := _problem():
    # gem5 aborts if sys.exit is given the message.
    print(f"paxsim: this gem5 {problem} with EXTRAS={SRC}.", file=sys.stderr)
    sys.exit(UsageError.exit_status)
