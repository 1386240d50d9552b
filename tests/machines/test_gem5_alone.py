"""gem5 needs no model: it checks, traces and profiles a kernel itself."""

import pytest

from paxsim.cipher.calls import key_of
from paxsim.engines.model import ModelEngine
from paxsim.errors import RunError
from paxsim.leak import make_leak_spec, run_leak
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec

# The model has no floating point. The table index goes through it, so the kernel leaks.
FLOATING = """\
#include "kernel.h"
static const uint8_t box[256] TABLE = {7, 9};
static uint8_t secret;
void kernel_set_encrypt_key(const uint8_t *key, size_t bytes) { secret = key[0]; }
void kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out)
{
    for (size_t i = 0; i < 4 * blocks; i++) {
        unsigned long index = in[i] ^ secret;
        __asm__(".insn r 0x53, 0, 0x78, x0, %0, x0\\n .insn r 0x53, 0, 0x70, %0, x0, x0"
                : "+r"(index));
        out[i] = box[index] ^ in[i];
    }
}
"""
MANIFEST = """\
sources = "floating.c"
[workloads.floating]
title = "Floating"
block_bytes = 4
key_bytes = 1
known_answer = { key = "01", input = "00010203", output = "09060203", source = "by hand" }
[variants.base]
"""


@pytest.fixture
def floating(tmp_path):
    (tmp_path / "floating.c").write_text(FLOATING)
    (tmp_path / "workload.toml").write_text(MANIFEST)
    return {"workload": "floating", "kernel_paths": [tmp_path]}


def test_a_kernel_that_the_model_cannot_run_is_measured(gem5, model, floating):
    spec = make_spec(**floating, core="inorder", memory="scratchpad")
    with pytest.raises(RunError, match="the model lacks"):
        run_workload(spec, model)
    result = run_workload(spec, gem5).as_dict()
    assert (result["output"], result["table_bytes"]) == ("09060203", 256)
    assert result["traced_on"] == "gem5"
    work = sum(count for name, count in result.items() if name.startswith("work_"))
    assert work == pytest.approx(result["instructions_per_op"])
    assert result["work_custom"] == 8


def test_a_kernel_that_the_model_cannot_run_is_still_checked(gem5, floating, tmp_path):
    wrong = FLOATING.replace("^ in[i];\n    }", "^ in[i] ^ (i == 40);\n    }")
    (tmp_path / "floating.c").write_text(wrong)
    with pytest.raises(RunError, match="wrong output on gem5"):
        run_workload(make_spec(**floating), gem5)


def test_a_leak_is_found_with_no_model_at_all(gem5, floating, monkeypatch):
    def no_compiler(_):
        raise RunError("the built-in model needs a C++17 compiler")

    monkeypatch.setattr(ModelEngine, "binary", property(no_compiler))
    result = run_leak(make_leak_spec(**floating, samples=200), gem5).as_dict()
    assert (result["verdict"], result["traced_on"]) == ("leak", "gem5")
    assert [(site["instruction"], site["reaches"]) for site in result["sites"]] == [("lbu", "box")]


@pytest.mark.parametrize(
    ("isa", "xlen", "memory"), [("base", 32, "scratchpad"), ("pax128", 64, "cache")]
)
def test_both_engines_give_the_same_trace(gem5, model, isa, xlen, memory):
    spec = make_spec("aes128", isa=isa, xlen=xlen, core="o3", memory=memory)
    probe = spec.kind.probe(spec, key_of(spec), bytes(range(16)))
    phases = dict(zip("abc", [*probe.preparation, probe.operation], strict=True))
    ours, theirs = (spec.bench(engine).trace(phases) for engine in (model, gem5))
    assert len(ours["c"]) > 20
    assert {n: r.tolist() for n, r in ours.items()} == {n: r.tolist() for n, r in theirs.items()}


def test_a_curves_shares_come_from_the_engine_that_timed_it(gem5, model):
    spec = make_spec("b163", isa="pax", core="inorder")
    ours, theirs = (run_workload(spec, engine).extra for engine in (model, gem5))
    assert (ours["share_engine"], theirs["share_engine"]) == ("model", "gem5")
    for kind in ("multiplication", "squaring", "inversion", "other"):
        assert theirs[f"share_{kind}"] == pytest.approx(ours[f"share_{kind}"], abs=0.01)
