"""Chooses between gem5 and the built-in model."""

import logging
from pathlib import Path

from paxsim.engines.base import Engine, Job, Outcome
from paxsim.errors import UsageError
from paxsim.util.names import match_name

__all__ = ["ENGINES", "Engine", "Job", "Outcome", "select_engine"]

ENGINES = ("auto", "gem5", "model")


def select_engine(choice: str = "auto", gem5: Path | None = None) -> Engine:
    """`auto` takes a usable gem5, and otherwise the model."""
    choice = match_name("engine", choice, ENGINES)
    if choice != "model" and (engine := _usable_gem5(gem5, choice == "gem5" or gem5 is not None)):
        return engine
    from paxsim.engines.model import ModelEngine

    return ModelEngine()


def _usable_gem5(path: Path | None, required: bool) -> Engine | None:
    from paxsim.engines.gem5 import Gem5Engine, find_gem5, inspect_gem5

    found = find_gem5(path)
    if found is None:
        if required:
            raise UsageError(
                "no gem5 was found. Give --gem5, set PAXSIM_GEM5, put gem5.opt on PATH, "
                "or use --engine model."
            )
        return None
    info = inspect_gem5(found)
    if info.state == "fresh":
        return Gem5Engine(info)
    problem = f"the gem5 at {info.path} is {info.state}. {info.remedy}"
    if required:
        raise UsageError(problem)
    logging.getLogger("paxsim").warning("using the built-in model, because %s", problem)
    return None
