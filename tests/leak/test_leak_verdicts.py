"""No kernel is cleared against the evidence of its traces or its times."""

from dataclasses import replace

import pytest
from leak_support import EXTRA_LINE, MANIFEST, leak, own_kernel

import paxsim
from paxsim.errors import UsageError
from paxsim.leak import aes, make_leak_spec, residue
from paxsim.leak.observer import Observer

SLOW = "for (int n = 0; n < 20; n++) calls++"
KEY_BRANCH = f"if (i == 0 && key[0] & 1) {SLOW}"
RARE_BRANCH = f"if (i == 0 && out[0] == 0xa5) {SLOW}"
IN_TEXT = r'__asm__(".pushsection .text; .balign 64; box: .zero 1024; .popsection"); '
IN_TEXT += "extern volatile uint32_t box[256];"
ON_HEAP = """
#include <stdlib.h>
static volatile uint32_t *box;
__attribute__((constructor)) static void allocate(void) { box = calloc(256, 4); }
"""
SPLIT_AES_MANIFEST = """
[workloads.aes128]
title = "AES-128"
block_bytes = 16
key_bytes = [16]
known_answer = { key = "000102030405060708090a0b0c0d0e0f", input = "00112233445566778899aabbccddeeff", output = "69c4e0d86a7b0430d8cdb78070b4c55a", source = "FIPS-197" }

[variants.split]
isa = "base"
sources = ["split.c"]
"""  # noqa: E501
SPLIT_AES = """#include "kernel.h"
static const volatile uint8_t last[256] TABLE = {SBOX}, rounds[256] = {SBOX};
static uint8_t keys[176];
static uint8_t twice(uint8_t x) { return x << 1 ^ (0x1b & -(x >> 7)); }
void kernel_set_encrypt_key(const uint8_t *key, size_t n) {
    uint8_t constant = 1;
    for (int i = 0; i < 176; i++) {
        if (i < 16) keys[i] = key[i];
        else keys[i] = keys[i - 16] ^ (i % 16 < 4 ? last[keys[(i & ~3) - 4 + (i + 1) % 4]] : keys[i - 4]);
        if (i && i % 16 == 0) keys[i] ^= constant, constant = twice(constant);
    }
}
void kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out) {
    for (; blocks--; in += 16, out += 16) {
        uint8_t s[16], t[16];
        for (int i = 0; i < 16; i++) s[i] = in[i] ^ keys[i];
        for (int r = 16; r < 160; r += 16) {
            for (int i = 0; i < 16; i++) t[i] = rounds[s[5 * i % 16]];
            for (int i = 0; i < 16; i++) {
                uint8_t b = t[(i & 12) | (i + 1) % 4];
                s[i] = twice(t[i] ^ b) ^ b ^ t[i ^ 2] ^ t[(i & 12) | (i + 3) % 4] ^ keys[r + i];
            }
        }
        for (int i = 0; i < 16; i++) out[i] = last[s[5 * i % 16]] ^ keys[160 + i];
    }
}
void kernel_decrypt(const uint8_t *in, size_t blocks, uint8_t *out) {}
"""  # noqa: E501


def risks(result):
    return {site["risk"] for site in result["sites"]}


def test_the_default_varies_the_key_too(model, tmp_path):
    kernels = own_kernel(tmp_path, KEY_BRANCH)
    result = leak(model, "flip", "ttest", kernel_paths=kernels, samples=200)
    assert (result["verdict"], result["constant_time"]) == ("leak", False)
    assert (result["vary"], result["random_keys"], result["random_inputs"]) == ("all", 100, 100)


def test_a_branch_that_the_test_left_alone_is_not_cleared(model, tmp_path):
    kernels = own_kernel(tmp_path, KEY_BRANCH)
    result = leak(model, "flip", "ttest", kernel_paths=kernels, samples=200, vary="input")
    assert (result["verdict"], result["constant_time"]) == ("inconclusive", None)
    assert f"a branch, at {tmp_path}/flip.c:{EXTRA_LINE}" in result["reason"]


def test_a_key_set_up_that_leaks_is_not_cleared(model, tmp_path):
    kernels, source = own_kernel(tmp_path, ""), tmp_path / "flip.c"
    source.write_text(source.read_text().replace("= bytes[n]", "= bytes[n] ^ table[bytes[n]]"))
    result = leak(model, "flip", "ttest", kernel_paths=kernels, samples=200, vary="input")
    assert result["verdict"] == "inconclusive"
    assert "in keysetup" in result["reason"]


def test_a_rare_slow_path_is_a_leak_and_its_branch_is_named(model, tmp_path):
    kernels = own_kernel(tmp_path, RARE_BRANCH)
    result = leak(model, "flip", "ttest", kernel_paths=kernels, samples=1500)
    assert abs(result["t"]) < 4.5
    assert (result["verdict"], risks(result)) == ("leak", {"branch"})


def test_noise_that_hides_a_slow_path_does_not_clear_it(model, tmp_path):
    result = leak(model, "flip", "ttest", kernel_paths=own_kernel(tmp_path, RARE_BRANCH), noise=20)
    assert result["verdict"] == "inconclusive"
    assert "the noise hides it" in result["reason"]


def test_an_odd_sample_that_no_secret_caused_is_cleared(engine, tmp_path):
    kernels = own_kernel(tmp_path, f"static int seen; if (i == 0 && ++seen == 150) {SLOW}")
    result = leak(engine, "flip", "ttest", kernel_paths=kernels, samples=200, core="o3")
    assert (result["verdict"], result["constant_time"]) == ("no-leak-found", True)
    assert "the times vary" in result["reason"]


def test_key_recovery_does_not_clear_a_time_that_the_plaintext_changes(model, monkeypatch):
    observe = Observer.observe

    def slow_for_some(observer, subject, *arguments):
        seen = observe(observer, subject, *arguments)
        return replace(seen, exact_cycles=seen.exact_cycles + (subject.records[:, 0] < 16))

    monkeypatch.setattr(Observer, "observe", slow_for_some)
    result = leak(model, "aes128", "prime-probe", isa="pax")
    assert result["verdict"] == "inconclusive"
    assert "the time depends on the secret" in result["reason"]


@pytest.mark.parametrize(
    "declaration",
    [
        IN_TEXT,
        ON_HEAP,
        'static volatile uint32_t box[256] __attribute__((section(".mine")));',
    ],
    ids=["text", "heap", "own section"],
)
def test_a_cold_sample_flushes_a_table_wherever_it_lies(engine, tmp_path, declaration):
    kernels = own_kernel(tmp_path, "(void)box[out[i]]", declaration)
    result = leak(engine, "flip", "ttest", kernel_paths=kernels, samples=200)
    assert (result["verdict"], risks(result)) == ("leak", {"cached table"})
    # Most of the eight lookups miss.
    assert result["random_cycles"] > 600


@pytest.mark.parametrize(
    ("extra", "risk"),
    [
        ("(void)box[out[i]]", "none"),
        ("box[i] = box[out[i]]", "written table"),
        ("box[out[i]] = 0", "store"),
    ],
)
def test_a_scratchpad_clears_only_loads_from_unwritten_tables(model, tmp_path, extra, risk):
    kernels = own_kernel(tmp_path, extra, "static volatile uint8_t box[256] KEYED_TABLE;")
    options = {"core": "o3", "memory": "scratchpad", "samples": 200}
    result = leak(model, "flip", "ttest", kernel_paths=kernels, **options)
    assert risks(result) == {risk}
    assert (result["verdict"] == "no-leak-found") == (risk == "none")


@pytest.mark.parametrize("test", ["prime-probe", "flush-reload"])
def test_watching_the_last_round_does_not_clear_the_others(model, tmp_path, test):
    (tmp_path / "workload.toml").write_text(SPLIT_AES_MANIFEST)
    (tmp_path / "split.c").write_text(SPLIT_AES.replace("SBOX", ",".join(map(str, aes.SBOX))))
    result = leak(model, "aes128", test, isa="split", memory="scratchpad", kernel_paths=[tmp_path])
    assert (result["verdict"], "scratchpad" in result["watched"]) == ("inconclusive", True)
    assert "(rounds)" in result["reason"]


def test_a_costly_key_set_up_gets_fewer_keys(model):
    result = leak(model, "blowfish", "ttest", isa="pax", samples=1000)
    assert (result["verdict"], result["random_inputs"]) == ("no-leak-found", 500)
    assert 70 < result["random_keys"] < 130


def test_a_workload_with_no_key(model, tmp_path):
    kernels = own_kernel(tmp_path, "")
    manifest = MANIFEST.replace("[8]", "[0]").replace("0101010101010101", "")
    (tmp_path / "workload.toml").write_text(
        manifest.replace("0100030205040706", "0001020304050607")
    )
    result = leak(model, "flip", "ttest", kernel_paths=kernels, samples=200)
    assert (result["verdict"], result["vary"]) == ("no-leak-found", "input")
    for options in ({"vary": "key"}, {"op": "keysetup"}):
        with pytest.raises(UsageError, match="has no key"):
            make_leak_spec("flip", kernel_paths=kernels, **options)


def test_watched_lines_count_towards_the_memory_limit(model):
    with pytest.raises(UsageError, match="GiB of memory"):
        leak(model, "aes128", "prime-probe", last_round="round-tables", samples=1_000_000)


def test_residue_in_several_runs_is_as_in_one(model, tmp_path, monkeypatch):
    def found(name):
        result = leak(model, "rc4", "residue", tmp_path / name, isa="pax", samples=3)
        return result["key_dependent_entries"], (tmp_path / name / "samples.csv").read_text()

    whole = found("whole")
    monkeypatch.setattr(residue, "_KEYS_A_RUN", 1)
    assert found("parts") == whole


def test_a_study_says_why_it_cleared_nothing(model, tmp_path):
    axes = 'workload = "aes128", samples = 200, cache_state = "warm"'
    (tmp_path / "own.toml").write_text(f'measure = "leak"\naxes = {{{axes}}}')
    rows = paxsim.run_study(tmp_path / "own.toml", tmp_path / "out", engine="model", jobs=1)
    assert rows["verdict"].tolist() == ["inconclusive"]
    assert not rows.get("constant_time", rows["verdict"] == "").any()
    assert "the secret steers an address" in (tmp_path / "out" / "report.html").read_text()
