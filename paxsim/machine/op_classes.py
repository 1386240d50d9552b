"""Which of the machine's units runs each of gem5's op classes."""

from paxsim.machine.generator import OP_CLASSES

ALU_CLASSES = (
    "IntAlu",
    "SimdAdd",
    "SimdAlu",
    "SimdCmp",
    "SimdConfig",
    "SimdMisc",
    "SimdShift",
)
_UNITS = {
    **dict.fromkeys(ALU_CLASSES, "alu"),
    "IntMult": "mul",
    "IntDiv": "div",
    **{op_class: unit for unit, op_class in OP_CLASSES.items()},
}


def is_load_class(op_class: str) -> bool:
    return op_class.endswith(("MemRead", "Load", "Prefetch"))


def is_store_class(op_class: str) -> bool:
    return op_class.endswith(("MemWrite", "Store"))


def is_memory_class(op_class: str) -> bool:
    return is_load_class(op_class) or is_store_class(op_class)


def unit_of(op_class: str) -> str:
    """The unit's name, with loads and stores told apart."""
    if is_load_class(op_class) or op_class == OP_CLASSES["ldexsc"]:
        return "load"
    if is_store_class(op_class):
        return "store"
    return _UNITS.get(op_class, "other")
