"""The harness calls that make up a cipher's run (see workloads/harness/kernel.h)."""

import random
from dataclasses import replace

from paxsim.build.toolchain import Program
from paxsim.guest.harness import Call
from paxsim.guest.steady import Round
from paxsim.spec import RunSpec


def direction(spec: RunSpec) -> str:
    """The direction of the block cipher itself: CTR only ever encrypts."""
    return "decrypt" if spec.op == "decrypt" and spec.mode != "ctr" else "encrypt"


def key_of(spec: RunSpec) -> bytes:
    return spec.definition.known_answer.key if spec.key is None else spec.key


def key_for(spec: RunSpec, which: Round) -> bytes:
    """A fresh key for each round, unless the user gave the one to time."""
    if which.is_timed and spec.key is not None:
        return spec.key
    return random.Random(f"{spec.seed} key {which}").randbytes(len(key_of(spec)))


def load_tables_call(spec: RunSpec) -> Call:
    return Call(f"kernel_load_{direction(spec)}_tables")


def has_table_loader(spec: RunSpec, program: Program) -> bool:
    at = program.symbols
    return at[load_tables_call(spec).function] != at["kernel_has_no_tables"]


def set_key_call(spec: RunSpec, key: bytes) -> Call:
    return Call(f"kernel_set_{direction(spec)}_key", key, len(key))


def data_call(spec: RunSpec, data: bytes, iv: bytes = b"") -> Call:
    """With no `iv`, a mode goes on from the last call. ECB ignores it."""
    way = direction(spec)
    function = {"ecb": f"kernel_{way}", "cbc": f"kernel_cbc_{way}", "ctr": "kernel_ctr"}[spec.mode]
    blocks = len(data) // spec.definition.block_bytes
    return Call(function, data, blocks, len(data), iv=b"" if spec.mode == "ecb" else iv)


def known_answer_calls(spec: RunSpec) -> list[Call]:
    answer, way = spec.definition.known_answer, direction(spec)
    question = answer.output if way == "decrypt" else answer.input
    ecb = data_call(replace(spec, mode="ecb", op=way), question)
    return [load_tables_call(spec), set_key_call(spec, answer.key), ecb]
