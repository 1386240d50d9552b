"""Cycle targets, constant time, and the same results on gem5."""

import random

import pytest
from curve_bench import Bench

from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec

CONSTANT_TIME = [("pax", 32), ("pax", 64), ("pax128", 64), ("zk", 32), ("zk", 64)]


def cycles(engine, **names):
    return run_workload(make_spec("b163", **names), engine).cycles_per_op


@pytest.mark.parametrize(
    ("isa", "xlen", "most"),
    [("base", 32, 1_050_000), ("pax", 32, 220_000), ("pax", 64, 80_000), ("pax128", 64, 39_000)],
)
def test_point_multiplication_stays_tuned(engine, isa, xlen, most):
    assert cycles(engine, isa=isa, xlen=xlen) <= most


@pytest.mark.parametrize(
    ("isa", "xlen"), [("base", 32), ("base", 64), ("shuffle", 32), ("pax", 32)]
)
def test_no_variant_is_handicapped_by_stalls(model, isa, xlen):
    result = run_workload(make_spec("b163", isa=isa, xlen=xlen, core="inorder"), model)
    assert result.cycles_per_op < 1.015 * result.instructions_per_op


def test_each_instruction_helps(model):
    order = ("base", "shuffle", "bfmul-half", "pax-half", "bfmul", "pax")
    counts = [cycles(model, isa=isa, xlen=32) for isa in order]
    assert counts == sorted(set(counts), reverse=True)


def cycles_of_multiples(bench, scalars):
    curve = bench.curve
    replies = bench.replies([bench.guest.call("mul", (k, *curve.generator)) for k in scalars])
    products = [bench.guest.results("mul", reply)[1] for reply in replies]
    assert products == [curve.times(k) for k in scalars]
    return [reply.cycles for reply in replies]


def telling_scalars(curve):
    n, bits = curve.order, curve.field.bits
    return [0, 1, n - 1, (1 << bits) - 1, random.Random(0).getrandbits(bits), n]


@pytest.mark.parametrize(("isa", "xlen"), CONSTANT_TIME)
def test_every_scalar_takes_the_same_cycles(model, isa, xlen):
    bench = Bench(model, "b163", isa, xlen)
    assert len(set(cycles_of_multiples(bench, telling_scalars(bench.curve)))) == 1


def assert_pipeline_hides_the_scalar(engine, isa, xlen, core):
    """Caches and predictors warm up from call to call, so two runs are compared place by place."""
    bench = Bench(engine, "b163", isa, xlen, core=core, memory="cache")
    scalars = telling_scalars(bench.curve)
    assert cycles_of_multiples(bench, scalars[:3]) == cycles_of_multiples(bench, scalars[3:])


@pytest.mark.parametrize("core", ["inorder", "o3"])
@pytest.mark.parametrize(("isa", "xlen"), CONSTANT_TIME)
def test_a_pipeline_with_caches_hides_the_scalar(model, isa, xlen, core):
    assert_pipeline_hides_the_scalar(model, isa, xlen, core)


@pytest.mark.parametrize(
    ("isa", "core"), [("pax", "inorder"), ("pax", "o3"), ("zk", "inorder"), ("zk", "o3")]
)
def test_a_pipeline_with_caches_hides_the_scalar_on_gem5(gem5, isa, core):
    assert_pipeline_hides_the_scalar(gem5, isa, 64, core)


def test_the_combs_tables_show_the_scalar_in_a_small_cache(model):
    bench = Bench(
        model, "b163", "base", core="inorder", memory="cache", settings={"l1d.size": 4096}
    )
    assert cycles_of_multiples(bench, [1]) != cycles_of_multiples(bench, [bench.curve.order - 1])


@pytest.mark.parametrize("op", ["field-add", "field-square-unreduced"])
def test_a_short_operation_is_timed_to_the_cycle(engine, op):
    """The end of the timing loop must cost the long run and the short run alike."""
    result = run_workload(make_spec("b163", op=op, isa="pax", core="inorder"), engine)
    assert result.instructions_per_op <= result.cycles_per_op == round(result.cycles_per_op)


@pytest.mark.parametrize("op", ["mul", "ecdh", "sign", "handshake-server", "field-invert"])
def test_probes_vary_the_secret_but_not_the_cycles(model, op):
    bench, source = Bench(model, "b163", "pax", 32, op=op), random.Random(0)
    spec = bench.spec
    keys = [source.randbytes(spec.kind.secrets(spec).key_bytes) for _ in range(3)]
    replies = bench.replies([spec.kind.probe(spec, key, b"").operation for key in keys])
    assert len({reply.output for reply in replies}) == 3
    assert len({reply.cycles for reply in replies}) == 1


@pytest.mark.parametrize(
    ("name", "op", "isa", "xlen", "core"),
    [
        ("b163", "mul", "bfmul-half", 32, "ideal"),
        ("b163", "field-square", "shuffle", 64, "ideal"),
        ("b163", "sign", "zk", 32, "inorder"),
        ("k283", "elgamal-decrypt", "pax128", 64, "inorder"),
        ("b163", "ecdh", "pax", 32, "o3"),
        ("b163", "handshake-server", "pax", 64, "o3"),
    ],
)
def test_sample_on_gem5(gem5, model, name, op, isa, xlen, core):
    spec = make_spec(name, op=op, isa=isa, xlen=xlen, core=core)
    on_gem5, on_model = run_workload(spec, gem5), run_workload(spec, model)
    assert on_gem5.output == on_model.output
    assert on_gem5.instructions_per_op == on_model.instructions_per_op
    if core == "ideal":
        assert on_gem5.cycles_per_op == on_model.cycles_per_op
