"""The cache-timing lab: a simulated observer measures what a simulated victim gives away.

Its names are imported on first use, so that the command line starts without NumPy.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paxsim.leak.result import LeakResult
    from paxsim.leak.run import run_leak
    from paxsim.leak.spec import LeakSpec, make_leak_spec

__all__ = ["LeakResult", "LeakSpec", "make_leak_spec", "run_leak"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from paxsim.leak import run, spec

    return (vars(spec) | vars(run))[name]
