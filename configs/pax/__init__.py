"""PAX for gem5 configuration scripts.

    sys.path.append("/path/to/paxsim/configs")
    from pax import add_pax
    add_pax(system, system.cpu)

gem5's Python runs this package, so it uses only gem5 and the standard library.
"""

# In this order: the check imports paxsim, and the rest the extension's SimObjects.
import pax.find_paxsim  # isort: skip
import pax.check_gem5  # noqa: F401  # isort: skip
from pax.defences import add_defence
from pax.extension import add_pax
from pax.fabric import add_fabric
from pax.scratchpad import add_scratchpad
from pax.system import build_system
from paxsim.machine import resolve_machine

__all__ = [
    "add_defence",
    "add_fabric",
    "add_pax",
    "add_scratchpad",
    "build_system",
    "resolve_machine",
]
