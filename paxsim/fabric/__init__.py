"""The PipeRench fabric: its dataflow language, compiler and checker, and runs on either engine.

The names of public.py are imported on first use, so that the command line starts without them.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paxsim.fabric.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        import paxsim.fabric.public as public

        return getattr(public, name)
