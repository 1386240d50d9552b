"""Whole messages, with and without their set-up."""

import pytest

import paxsim
from paxsim.errors import RunError, Unavailable, UsageError
from paxsim.run.request import make_spec

CACHED = {"core": "inorder", "memory": "cache"}
# Wrong on one length, which the checks before a run do not try.
KERNEL = """
#include "kernel.h"
static uint8_t mask;
void kernel_set_encrypt_key(const uint8_t *key, size_t bytes) { mask = *key; }
void kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out)
{ for (size_t i = 0; i < blocks; i++) out[i] = in[i] ^ mask ^ (i == 999); }
"""
MANIFEST = """
[workloads.mask]
title = "Mask"
block_bytes = 1
key_bytes = [1]
known_answer = {key = "01", input = "02", output = "03", source = "its definition"}
[variants.base]
sources = ["mask.c"]
"""


def run(engine, workload="aes128", **options):
    return paxsim.measure(workload, engine=engine.name, **options).iloc[0]


def test_a_long_warm_message_costs_its_blocks(model):
    blocks, message = run(model, **CACHED), run(model, message_bytes="16KiB", **CACHED)
    assert message.cycles_per_message == pytest.approx(1024 * blocks.cycles_per_op, rel=0.02)
    assert message.cycles_per_byte == pytest.approx(message.cycles_per_message / 16384, abs=1e-4)
    assert message.output == blocks.output


def test_a_cold_message_is_flushed_once(engine):
    warm, cold = (
        run(engine, message_bytes=4096, cache_state=state, **CACHED).cycles_per_message
        for state in ("warm", "cold")
    )
    assert 1.05 * warm < cold < 1.5 * warm


@pytest.mark.parametrize(
    ("workload", "options"),
    [
        ("aes128", {"isa": "pax", "mode": "ctr"}),
        ("aes128", {"memory": "scratchpad", "core": "inorder", "op": "decrypt", "xlen": 32}),
        ("des", {"isa": "pax", "mode": "cbc", "op": "decrypt", "table_load": "ptw"}),
        ("twofish", {"mode": "cbc", "key": "5a" * 24}),
        ("rc4", {"isa": "pax"}),
    ],
)
def test_rekey_adds_the_set_up(model, workload, options):
    kept, rekeyed = (
        run(model, workload, message_bytes=64, rekey=rekey, **options) for rekey in (False, True)
    )
    added = rekeyed.cycles_per_message - kept.cycles_per_message
    assert added == pytest.approx(kept.setup_cycles, rel=0.02, abs=40)


def test_a_last_part_of_a_block_costs_a_whole_one(model):
    part, whole = (run(model, mode="ctr", message_bytes=length) for length in (17, 32))
    assert part.cycles_per_message == whole.cycles_per_message
    assert part.cycles_per_byte == pytest.approx(part.cycles_per_message / 17, abs=1e-4)


@pytest.mark.parametrize("rekey", [False, True])
def test_the_timed_messages_are_checked(model, tmp_path, rekey):
    (tmp_path / "mask.c").write_text(KERNEL)
    (tmp_path / "workload.toml").write_text(MANIFEST)
    options = {"rekey": rekey, "kernel_paths": [tmp_path]}
    assert run(model, "mask", message_bytes=999, **options).cycles_per_message > 999
    with pytest.raises(RunError, match="block 999"):
        run(model, "mask", message_bytes=65536, **options)


@pytest.mark.parametrize(
    ("workload", "options", "error", "words"),
    [
        ("aes128", {"rekey": True}, UsageError, "Add --message-bytes"),
        ("aes128", {"message_bytes": 0}, UsageError, "from 1 to 65536"),
        ("aes128", {"message_bytes": 65537}, UsageError, "from 1 to 65536"),
        ("aes128", {"message_bytes": 16, "op": "keysetup"}, Unavailable, "no message"),
        ("b163", {"message_bytes": 16}, Unavailable, "no messages"),
        ("b163", {"rekey": True}, Unavailable, "no messages"),
    ],
)
def test_what_is_no_message_is_refused(workload, options, error, words):
    with pytest.raises(error, match=words):
        make_spec(workload, **options)
