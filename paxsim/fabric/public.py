"""The names that paxsim.fabric offers."""

from paxsim.fabric.checker import check_configuration
from paxsim.fabric.ciphers import FabricFunction, KnownAnswer, fabric_functions
from paxsim.fabric.compiler import compile_graph
from paxsim.fabric.configuration import Configuration
from paxsim.fabric.geometry import Geometry
from paxsim.fabric.graph import (
    Graph,
    Word,
    concat,
    constant,
    gate,
    less,
    logic_table,
    lookup,
    recurrence,
    select,
)
from paxsim.fabric.run import FabricResult, run_fabric
from paxsim.fabric.spec import FabricSpec, make_fabric_spec

__all__ = [
    "Configuration",
    "FabricFunction",
    "FabricResult",
    "FabricSpec",
    "Geometry",
    "Graph",
    "KnownAnswer",
    "Word",
    "check_configuration",
    "compile_graph",
    "concat",
    "constant",
    "fabric_functions",
    "gate",
    "less",
    "logic_table",
    "lookup",
    "make_fabric_spec",
    "recurrence",
    "run_fabric",
    "select",
]
