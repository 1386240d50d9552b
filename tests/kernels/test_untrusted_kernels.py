"""Small kernels that are wrong, partial or unusual, and what a run makes of each."""

import pytest
from pytest import approx

from paxsim.errors import RunError, Unavailable
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec

MANIFEST = """
[workloads.toy]
title = "Toy"
block_bytes = 8
key_bytes = 8
known_answer.key = "ff00ff00ff00ff00"
known_answer.input = "0123456789abcdef"
known_answer.output = "fe23ba6776ab32ef"
known_answer.source = "an XOR"

[variants.base]
sources = ["toy.c"]
"""

SOURCE = """
#include <stdlib.h>
#include "kernel.h"
typedef uint64_t block;
static block key;
{above}
void kernel_set_{way}_key(const uint8_t *k, size_t bytes) {{ key = *(block *)k; {keyed} }}
void kernel_{way}(const uint8_t *from, size_t blocks, uint8_t *to)
{{
    block *in = (block *)from, *out = (block *)to;
    for (size_t i = 0; i < blocks; i++) {{
        block x = in[i] ^ key;
        {each}
        out[i] = x;
    }}
    {after}
}}
"""

LOOKUP = "x ^= boxes[x & 255];"
COLD = {"core": "inorder", "memory": "cache", "cache_state": "cold"}
TABLES = {
    "data": {"above": 'uint32_t boxes[256] __attribute__((section(".data"), aligned(64)));'},
    "bss": {"above": "_Alignas(64) uint32_t boxes[256];"},
    "text": {
        "above": "extern uint32_t boxes[];"
        r'asm(".text\n .balign 64\n boxes: .zero 1024");'
    },
    "own section": {
        "above": "extern uint32_t boxes[];"
        r'asm(".section .mine, \"aw\", @nobits\n .balign 64\n boxes: .zero 1024\n .text");'
    },
}


@pytest.fixture
def run(tmp_path, model):
    def run(above="", keyed="", each="", after="", way="encrypt", engine=model, **options):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        folder.mkdir()
        (folder / "workload.toml").write_text(MANIFEST)
        parts = {"above": above, "keyed": keyed, "each": each, "after": after, "way": way}
        (folder / "toy.c").write_text(SOURCE.format(**parts))
        return run_workload(make_spec("toy", kernel_paths=[folder], **options), engine)

    return run


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ('asm volatile("li s8, 0");', "kernel_encrypt changed s8,"),
        (r'asm volatile("sext.w s0, s0\n li gp, 0\n li tp, 0");', "changed s0, gp, tp,"),
        ('asm volatile("addi sp, sp, -16");', "changed sp,"),
        ('asm volatile("sd zero, 40(sp)");', "above its stack frame"),
        ("if (blocks == 7) to[56] = 0;", "past the end of its output .* count of 7"),
        ("to[-1] = 0;", "before the start of its output"),
        ("in[blocks] = 0;", "past the end of its input"),
        ("in[0] = out[0];", "changed its input"),
        ("if (blocks > 3) out[2] ^= 1;", "block 2 .* on 4 disagrees .* one block at a time"),
    ],
)
def test_a_kernel_that_breaks_the_rules_gets_no_cycles(run, fault, message):
    with pytest.raises(RunError, match=message):
        run(after=fault)


def mode(name, body, after=""):
    return f"""
    void kernel_{name}(const uint8_t *from, size_t blocks, uint8_t *to, uint8_t *iv) {{
        block *in = (block *)from, *out = (block *)to, chain = *(block *)iv;
        for (size_t i = 0; i < blocks; i++) {{ {body} }}
        {after}
    }}"""


def counter_mode(top_byte):
    count = f"for (int n = 7; n >= {top_byte} && !++iv[n]; n--) {{}}"
    return mode("ctr", f"out[i] = in[i] ^ key ^ *(block *)iv; {count}")


@pytest.mark.parametrize("top_byte", [1, 4, 7])
def test_the_counter_must_carry_through_every_byte(run, top_byte):
    with pytest.raises(RunError, match=r"kernel_ctr .* from the IV"):
        run(counter_mode(top_byte), mode="ctr")


def test_a_mode_must_leave_the_next_calls_iv(run):
    chained = "out[i] = chain ^= in[i] ^ key;"
    assert run(counter_mode(0), mode="ctr").cycles_per_op > 0
    assert run(mode("cbc_encrypt", chained, "*(block *)iv = chain;"), mode="cbc").cycles_per_op > 0
    with pytest.raises(RunError, match="that the last call left"):
        run(mode("cbc_encrypt", chained), mode="cbc")
    with pytest.raises(RunError, match="past the end of its IV"):
        run(mode("cbc_encrypt", chained, "*(block *)iv = chain; iv[8] = 0;"), mode="cbc")


@pytest.mark.parametrize(("way", "other"), [("encrypt", "decrypt"), ("decrypt", "encrypt")])
def test_a_kernel_may_have_one_direction(run, way, other):
    assert run(way=way, op=way, mode="cbc").cycles_per_op > 0
    with pytest.raises(Unavailable, match=f"--op {other} .* not define .* kernel_{other}"):
        run(way=way, op=other)


@pytest.mark.parametrize("place", TABLES)
def test_a_table_is_found_and_flushed_wherever_it_lies(run, engine, place):
    result = run(each=LOOKUP, **TABLES[place], engine=engine, **COLD)
    assert result.table_bytes == 1024
    assert result.code_bytes < 1024
    marked = run("uint32_t boxes[256] TABLE;", each=LOOKUP, **COLD)
    assert result.cycles_per_op == approx(marked.cycles_per_op, abs=30)


def test_a_table_on_the_heap_is_found_and_flushed(run, engine):
    heap = {"above": "uint32_t *boxes;", "keyed": "if (!boxes) boxes = calloc(256, 4);"}
    result = run(each=LOOKUP, **heap, engine=engine, **COLD)
    assert result.table_bytes == approx(1024, abs=128)
    assert result.cycles_per_op > run(**COLD).cycles_per_op + 90


def test_a_table_outside_the_scratchpad_is_named(run, caplog):
    run("uint32_t boxes[256] TABLE;", each=LOOKUP, core="inorder", memory="scratchpad")
    assert not caplog.text
    run(each=LOOKUP, **TABLES["bss"], core="inorder", memory="scratchpad")
    assert "looks up boxes through the cache" in caplog.text


def test_warm_up_goes_on_until_a_large_table_has_settled(run):
    """A quarter of the table fits L1D. The rest comes from L2, ten cycles later."""
    large = {"above": "uint32_t boxes[1 << 16];", "core": "inorder"}
    large["each"] = "for (int n = 0; n < 48; n += 12) x ^= boxes[x >> n & 0xffff];"
    perfect, cached = (run(**large, memory=m).cycles_per_op for m in ("perfect", "cache"))
    assert cached == approx(perfect + 4 * 0.75 * 10, rel=0.05)
