"""What it costs to fill the scratchpad."""

import pytest

import paxsim

KERNEL = """
#include "kernel.h"
static uint8_t box[300] TABLE;
static uint8_t mask;
__attribute__((constructor)) static void fill(void) { for (int i = 0; i < 300; i++) box[i] = ~i; }
void kernel_set_encrypt_key(const uint8_t *key, size_t bytes) { mask = *key; }
void kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out)
{ while (blocks--) *out++ = box[*in++ ^ mask]; }
"""
MANIFEST = """
[workloads.flip]
title = "Flip"
block_bytes = 1
key_bytes = [1]
known_answer = {key = "01", input = "02", output = "fc", source = "its definition"}
[variants.base]
sources = ["flip.c"]
"""


def run(engine, workload, memory="scratchpad", **options):
    return paxsim.measure(workload, engine=engine.name, memory=memory, **options).iloc[0]


@pytest.mark.parametrize(
    ("op", "table_bytes"), [("encrypt", 4352), ("keysetup", 4352), ("decrypt", 4608)]
)
def test_the_copy_is_a_load_and_a_store_for_each_word_of_one_direction(model, op, table_bytes):
    result = run(model, "aes128", op=op, core="inorder-1x1")
    assert 1 < result.table_load_cycles / (2 * table_bytes / 8) < 1.12
    assert result.setup_cycles == result.table_load_cycles + result.key_setup_cycles


def test_a_cold_byte_costs_what_it_does_the_ptlu(engine):
    cold = {"core": "inorder", "cache_state": "cold"}
    copied, loaded = (
        run(engine, "aes128", **cold),
        run(engine, "aes128", "cache", isa="pax", **cold),
    )
    assert copied.table_load_cycles / 4352 == pytest.approx(
        loaded.table_load_cycles / 8192, rel=0.2
    )


def test_tables_that_the_key_makes_are_not_copied(model):
    assert run(model, "rc4", core="inorder").table_load_cycles == 0


def test_a_curve_pays_for_its_tables(model):
    assert run(model, "b163", op="field-square", core="inorder").setup_cycles > 0


def test_a_table_that_a_constructor_fills_survives_the_copy(model, tmp_path):
    (tmp_path / "flip.c").write_text(KERNEL)
    (tmp_path / "workload.toml").write_text(MANIFEST)
    result = run(model, "flip", core="inorder", kernel_paths=[tmp_path])
    assert result.output == "fc"
    assert result.table_load_cycles > 2 * 300 / 8
