"""Chooses between gem5 and the built-in model."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from paxsim.engines.base import Engine, Job, Outcome
from paxsim.errors import UsageError
from paxsim.util.names import match_name

if TYPE_CHECKING:
    from paxsim.engines.gem5 import Gem5Engine

__all__ = ["ENGINES", "Engine", "Job", "Outcome", "select_engine", "usable_gem5"]

ENGINES = ("auto", "gem5", "model")


class _NoGem5(UsageError):
    pass


class _UnfitGem5(UsageError):
    pass


def select_engine(choice: str = "auto", gem5: Path | None = None) -> Engine:
    """`auto` takes a usable gem5, and otherwise the model."""
    choice = match_name("engine", choice, ENGINES)
    if choice == "gem5" or (choice == "auto" and gem5):
        return usable_gem5(gem5)
    if choice == "auto":
        try:
            return usable_gem5()
        except _UnfitGem5 as problem:
            logging.getLogger("paxsim").warning("using the built-in model, because %s", problem)
        except _NoGem5:
            pass
    from paxsim.engines.model import ModelEngine

    return ModelEngine()


def usable_gem5(path: Path | None = None, needed_for: str = "") -> "Gem5Engine":
    from paxsim.engines.gem5 import Gem5Engine, find_gem5, inspect_gem5

    need = f"{needed_for} needs gem5, and " if needed_for else ""
    found = find_gem5(path)
    if found is None:
        raise _NoGem5(
            f"{need}no gem5 was found. Give --gem5, set PAXSIM_GEM5, "
            + (
                "or put gem5.opt on PATH."
                if need
                else "put gem5.opt on PATH, or use --engine model."
            )
        )
    info = inspect_gem5(found)
    if info.state != "fresh":
        raise _UnfitGem5(f"{need}the gem5 at {info.path} is {info.state}. {info.remedy}")
    return Gem5Engine(info)
