"""div.timing=operands: a divider that ends early."""

import math
import struct

import pytest
from leak.leak_support import leak, own_kernel
from model.bare_programs import bare_job

from paxsim.errors import UsageError
from paxsim.machine import resolve_machine

EARLY = {"div.timing": "operands"}
# The instruction, its operands, and by how far the dividend's top bit lies above the divisor's.
BOTH_SIZES = [
    ("divu", 5, 7, 0),
    ("divu", 8, 7, 1),
    ("divu", 3, 1 << 20, 0),
    ("remu", 1 << 20, 3, 19),
    ("div", -(1 << 20), 2, 19),
    ("rem", 1 << 20, -1024, 10),
    ("div", -1, 1, 0),
    ("div", None, 1, 0),
    ("divu", 1 << 12, None, 12),
]
CASES = {
    32: [*BOTH_SIZES, ("divu", -1, 1, 31), ("div", 1 << 31, 1, 31)],
    64: [
        *BOTH_SIZES,
        *(("divu", -1, 1, 63), ("div", 1 << 63, 1, 63), ("divuw", -1, 1, 31)),
        *(("divw", 0xFFFF_FFFF, 1, 0), ("remuw", 1 << 40 | 16, 1 << 50 | 2, 3)),
    ],
}


def timed(instruction, dividend, divisor):
    """None stands for x0."""
    operands = ["x0" if v is None else r for v, r in ((dividend, "t0"), (divisor, "t1"))]
    return f"""
        li t0, {dividend or 0}; li t1, {divisor or 0}; fence
        .balign 32
        rdcycle t2; {instruction} t3, {", ".join(operands)}; rdcycle t4
        sub t4, t4, t2; sw t4, 0(s0); addi s0, s0, 4
    """


@pytest.mark.parametrize(("xlen", "core"), [(32, "inorder-1x1"), (64, "inorder-2x1")])
def test_the_time_follows_the_quotients_length(engine, tmp_path, xlen, core):
    if engine.name == "gem5" and engine.version < "25.1":
        pytest.skip("an older gem5 cannot tell one division from another")
    cases = CASES[xlen]
    body = "la s0, times\n" + "".join(timed(*case[:3]) for case in cases)
    body += f"fence; emit times, {4 * len(cases)}\n.data\ntimes: .zero 256"
    job = bare_job(tmp_path, body, xlen, core, settings={"div.latency": 35, **EARLY})
    cycles = struct.unpack(f"<{len(cases)}I", engine.run(job, tmp_path).stdout)
    extra = [math.ceil(32 * places / (xlen - 1)) for *_, places in cases]
    assert [each - cycles[0] for each in cycles] == extra


def test_a_secret_division_then_shows_in_the_time(model, tmp_path):
    kernels = own_kernel(tmp_path, "calls = (out[i] << 4) / divisor", "volatile int divisor = 7;")
    result = leak(model, "flip", "ttest", kernel_paths=kernels, samples=200, settings=EARLY)
    assert (result["verdict"], result["sites"][0]["kind"]) == ("leak", "divide")


def test_only_the_in_order_core_has_it():
    with pytest.raises(UsageError, match="only the in-order core"):
        resolve_machine("o3", None, EARLY)
