"""A program that uses own.ini behind unpredictable branches, and what it must print."""

import functools
from pathlib import Path

from isa_programs import assemble

from paxsim.machine.plugins import read_plugins

FILE = Path(__file__).with_name("own.ini")
PLUGINS = read_plugins(FILE)
SEED = 0x2545F491

# A divide delays each branch, so that O3 goes far down the wrong path. There `quotient` divides
# by zero and `box.swap` is out of bounds, which must do no harm.
_LOOP = """
    li s2, {seed}
    li s3, {branches}
    li s4, 1
    li s5, 2
    li s6, 0
    li s7, 1
    li s8, 1664525
1:  mul s2, s2, s8
    addi s2, s2, 1013
    srli t0, s2, 29
    andi t0, t0, 7
    divu t1, t0, s7
    andi t2, t0, 4
    andi t1, t1, 4
    beqz t1, 2f
    mac.add t3, s2, s4
    sumdiff s4, s5, t3
    ptw1.0 t0, s5
    quotient t3, s5, t2
    j 3f
2:  box.swap t3, t0, s4
    mac.peek t3, t3
    sumdiff s5, s4, s2
    ori t0, t0, 4
    ptr.first t3, t0, t3
3:  add s6, s6, t3
    xor s4, s4, s2
    add s5, s5, s6
    addi s3, s3, -1
    bnez s3, 1b
    mac.peek t3, zero
    .irp register, t3, s4, s5, s6
    EMIT \\register
    .endr
    fence
    lw t0, -4(s1)  /* or Minor's system call would overtake a store that misses */
"""


@functools.cache
def branching_program(xlen, branches):
    return assemble(_LOOP.format(seed=SEED, branches=branches), xlen, plugins=PLUGINS)


def expected(xlen, branches):
    """The words printed, and how often mac.add ran."""
    mask = (1 << xlen) - 1
    random, a, b, check = SEED, 1, 2, 0
    total, adds, swaps, cells, table = 0, 0, 0, [0] * 4, [0] * 8
    for _ in range(branches):
        random = (random * 1664525 + 1013) & mask
        choice = random >> 29 & 7
        if choice & 4:
            total, adds = (total + random * a) % 2**64, adds + 1
            a, b = (a + b * total) & mask, (a - b * total) & mask
            table[choice] = b % 2**32
            check += b // 4
        else:
            old, cells[choice] = cells[choice], a % 2**32
            check += ((old + swaps) ^ total) + table[choice | 4]
            swaps += 1
            b, a = (b + a * random) & mask, (b - a * random) & mask
        a, b = a ^ random, (b + check) & mask
    return [total & mask, a, b, check & mask], adds
