"""What a machine cannot run is refused with its cause, and only if it commits."""

import re

import pytest
from isa_programs import assemble, run, source_file, words

from paxsim.build.toolchain import build_program
from paxsim.errors import PaxsimError, RunError

RESERVED = ".insn r 0x0b, 2, 0x0f, a0, a0, a0"


@pytest.mark.parametrize(
    ("line", "xlen", "settings", "message"),
    [
        (RESERVED, 64, {}, "reserved encoding"),
        (".insn r 0x5b, 0, 0, a0, a0, a0", 32, {}, "reserved encoding"),
        (".insn r 0x0b, 0, 9, a0, a0, a0", 64, {}, "ptr.s.9 does not exist on RV64, which has 8"),
        (".insn r 0x0b, 2, 1, a0, a0, a0", 32, {}, "ptr.x.8 does not exist on RV32, which has 4"),
        (".insn r 0x0b, 3, 32, a0, a0, a0", 32, {}, "shrp has n = 32 on RV32; use at most 31"),
        (".insn r 0x2b, 6, 4, a0, a0, a0", 64, {}, "sbox4s does not exist on RV64"),
        (".insn r 0x2b, 4, 0, a0, a0, a0", 32, {}, "vbyteperm does not exist on RV32"),
        ("pti a0, 0(s0), 1", 64, {}, "pti names table set 1, .* set ptlu.sets to 2"),
        ("ptw.0 a0, a0", 64, {"ptlu.count": 0}, "needs the ptlu unit.*ptlu.count"),
        ("rev a0, a0", 32, {"spu.count": 0}, "needs the spu unit"),
        ("aes64es a0, a0, a0", 64, {"aes.count": 0}, "needs the aes unit"),
        ("clmulh a0, a0, a0", 64, {"clmul.count": 0}, "needs the clmul unit"),
        ("fabric.0 a0, a0, a0", 64, {}, "needs the fabric unit.*fabric.stripes"),
        ("bfmul.hi a0, a0, a0", 64, {"bfmul.half": True}, "needs the full multiplier"),
    ],
)
def test_an_illegal_instruction_names_its_cause(engine, line, xlen, settings, message, tmp_path):
    program = assemble(f"culprit: {line}", xlen)
    with pytest.raises(RunError, match=message) as caught:
        run(engine, program, tmp_path, settings=settings)
    assert f"{program.symbols['culprit']:#x}" in str(caught.value)


@pytest.mark.parametrize("core", ["inorder-2x1", "o3-8x2"])
def test_pipelines_refuse_only_what_commits(gem5, core, tmp_path):
    # The division keeps the branch unresolved, and a branch never seen before is not taken.
    skipped = f"""
        li a0, 1
        div a0, a0, a0
        bnez a0, 1f
        {RESERVED}
        rev a1, a0
        pti a0, 0(zero)
        lw.x a1, zero, zero
    1:  EMIT a0
    """
    settings = {"spu.count": 0, "ptlu.writes": "speculative"}
    assert words(run(gem5, assemble(skipped), tmp_path, core, settings=settings).stdout) == [1]
    with pytest.raises(RunError, match="needs the spu unit"):
        run(gem5, assemble("rev a0, a0"), tmp_path, core, settings=settings)


@pytest.mark.parametrize("line", ["pti a0, 0(t0)", "lw.x a0, t0, zero"])
def test_a_wild_address_is_a_bad_access(engine, line, tmp_path):
    with pytest.raises(RunError, match="bad memory access"):
        run(engine, assemble(f"li t0, 0x30000000\n {line}"), tmp_path)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("shrp a0, a1, a2, 32", "use 0 to 31"),
        ("shrp a0, a1, a2, -1", "use 0 to 31"),
        ("ptr.x.4 a0, a1, a2, 8", "use 0 to 7"),
        ("ptr.x.4 a0, v1, a2", "v1 is not one of the x registers"),
        ("ptr.x.4 a0, a1", "Missing value for required parameter"),
        ("ptr.x.8 a0, a1, a2", "unrecognized opcode"),
        ("pti a0, 8(a1)", "0 to 31 rows of 16 bytes"),
        ("pti a0, 512(a1)", "0 to 31 rows of 16 bytes"),
        ("pti a0, 16(q1)", "displacement(register)"),
    ],
)
def test_the_assembler_refuses_a_bad_operand(line, message):
    with pytest.raises(PaxsimError, match=re.escape(message)):
        assemble(line, 32)


@pytest.mark.parametrize(
    ("call", "message"),
    [("pax_shrp(1, 2, 64)", "out of range"), ("pax_pti(0, 8, 0)", "whole rows")],
)
def test_the_compiler_refuses_a_bad_operand(call, message):
    source = source_file("bad.c", f'#include "pax.h"\nint main(void) {{ {call}; }}')
    with pytest.raises(PaxsimError, match=message):
        build_program([source], 64)
