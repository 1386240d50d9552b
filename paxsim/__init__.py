"""paxsim: crypto instruction-set studies on RISC-V, in gem5.

The pandas API is imported on first use: gem5's Python imports this package and has no pandas.
"""

from typing import TYPE_CHECKING

from paxsim.util.version import __version__ as __version__

if TYPE_CHECKING:
    from paxsim.api import load_results, load_stats, measure, plan, run_study

__all__ = ["load_results", "load_stats", "measure", "plan", "run_study"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from paxsim import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
