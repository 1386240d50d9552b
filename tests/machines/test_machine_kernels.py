"""What the machines must show on real kernels, on both engines."""

import random
from dataclasses import replace

import pytest
from machine_probes import cycles_each, run_probes, walk
from pytest import approx

from paxsim.guest.harness import Call
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec
from paxsim.stats import read_dump
from paxsim.stats.stalls import instruction_mix, stall_breakdown

L1D_ACCESSES = "system.cpu.dcache.overallAccesses::total"


def run(engine, workload="aes128", outdir=None, **names):
    return run_workload(make_spec(workload, **names), engine, outdir)


@pytest.mark.parametrize("isa", ["base", "pax"])
def test_the_single_issue_core_is_within_5_percent_of_ideal(engine, isa):
    ideal, inorder = (run(engine, isa=isa, core=core) for core in ("ideal", "inorder"))
    assert ideal.cycles_per_op <= inorder.cycles_per_op <= 1.05 * ideal.cycles_per_op


def test_the_single_issue_core_has_the_documented_hazards(engine):
    expected = {
        "load_chain": 2,
        "load_then_store": 3,
        "multiply_then_adds": 5,
        "taken_branches": 2,
        "spaced_taken_branches": 3,
    }
    assert cycles_each(engine, expected, "inorder", tries=3) == approx(expected, abs=0.05)


@pytest.mark.parametrize("core", ["inorder-4x2", "o3-8x4"])
def test_a_scratchpad_is_as_fast_as_a_warm_cache(engine, core):
    cache, scratchpad = (run(engine, core=core, memory=m) for m in ("cache", "scratchpad"))
    assert scratchpad.cycles_per_op == approx(cache.cycles_per_op, rel=0.02)


def test_only_lookups_in_the_cache_reach_l1d(engine, tmp_path):
    def accesses_a_block(name, **names):
        result = run(engine, outdir=tmp_path, core="inorder", **names)
        stats = read_dump(tmp_path / "stats.txt").values
        return [stats.get(stat, 0) / result.stats_ops for stat in (L1D_ACCESSES, name)]

    cached, _ = accesses_a_block("", memory="cache")
    beside_scratchpad, lookups = accesses_a_block("system.scratchpad.reads", memory="scratchpad")
    assert lookups == approx(160, abs=0.5)
    assert cached - beside_scratchpad == approx(160, abs=0.5)

    beside_ptlu, reads = accesses_a_block("system.ptlu.reads", memory="cache", isa="pax")
    assert reads == 20
    # The block in and out, and at most 22 words of round keys.
    assert beside_ptlu < 4 + 22 + 1


@pytest.mark.parametrize("core", ["inorder", "o3"])
def test_scratchpad_and_ptlu_lookups_take_the_same_time_warm_or_cold(engine, core):
    def warm_and_cold(memory, function):
        calls = [Call(function, count=1, flush=flush) for flush in [False, True] * 12]
        return [reply.cycles for reply in run_probes(engine, calls, core, memory)[-2:]]

    for memory, function in (("scratchpad", "load_spread"), ("cache", "ptlu_chain")):
        warm, cold = warm_and_cold(memory, function)
        # The flush before the call can move its start by a cycle or two. A miss costs 110.
        assert cold == approx(warm, abs=2)
    warm, cold = warm_and_cold("cache", "load_spread")
    assert cold > warm + 90


@pytest.mark.parametrize(
    ("workload", "names"),
    [
        ("aes128", {"isa": "pax128", "machine": "server"}),
        ("aes256", {"isa": "ldexsc", "core": "inorder-2x2", "memory": "scratchpad", "xlen": 32}),
        ("des", {"isa": "pax", "core": "o3-1x1", "memory": "cache", "xlen": 32}),
        ("rc4", {"isa": "base", "core": "o3-4x2", "memory": "scratchpad"}),
        ("twofish", {"isa": "pax", "core": "inorder-8x2", "memory": "cache"}),
    ],
)
def test_a_cold_machine_gives_the_ideal_cores_output(engine, model, workload, names):
    key_and_input = {"input": random.Random(4).randbytes(32)}
    cold = run(engine, workload, cache_state="cold", **names, **key_and_input)
    assert cold.output == run(model, workload, **key_and_input).output


def test_a_disturbed_cache_lies_between_warm_and_cold(engine):
    machine = {"core": "inorder", "memory": "cache", "settings": {"l1d.size": "16KiB"}}
    warm, disturbed, cold = (
        run(engine, "blowfish", cache_state=state, disturb_bytes="16KiB", **machine).cycles_per_op
        for state in ("warm", "disturbed", "cold")
    )
    assert 1.5 * warm < disturbed < cold / 1.5


def test_a_repeated_run_takes_the_same_cycles(engine, tmp_path):
    settings = {"l1d.size": "2KiB", "l1d.replacement": "random", "l1d.prefetcher": "tagged"}
    first, second = (
        run(engine, outdir=tmp_path / name, core="o3", memory="cache", settings=settings)
        for name in ("a", "a-longer-folder-name")
    )
    assert (first.cycles_per_op, first.setup_cycles) == (second.cycles_per_op, second.setup_cycles)


def test_speculative_table_writes_speed_up_rc4_on_o3(engine):
    serial, speculative = (
        run(engine, "rc4", isa="pax", core="o3", settings={"ptlu.writes": writes})
        for writes in ("serial", "speculative")
    )
    assert speculative.output == serial.output
    assert speculative.cycles_per_op < 0.7 * serial.cycles_per_op


COIN_FLIPS = random.Random(1).randbytes(1024)


@pytest.mark.parametrize("core", ["inorder-2x1", "o3-4x1"])
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (walk("walk", 32, 256, stats=True), "data_miss"),
        (Call("long_code", count=1, stats=True), "instruction_miss"),
        (Call("branch_on_input", COIN_FLIPS, len(COIN_FLIPS), stats=True), "branch"),
        (Call("load_chain", count=32, stats=True), "load_store"),
        (Call("div_chain", count=4, stats=True), "execution"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_breakdown_names_the_cause(engine, tmp_path, core, call, cause):
    warm_up = [] if cause.endswith("miss") else [replace(call, stats=False)]
    run_probes(engine, [*warm_up, call], core, "cache", outdir=tmp_path)
    stalls = stall_breakdown(tmp_path / "stats.txt")
    cycles = read_dump(tmp_path / "stats.txt").values["system.cpu.numCycles"]
    assert sum(stalls.values()) == approx(cycles, rel=0.01)
    del stalls["retiring"]
    assert max(stalls, key=stalls.get) == cause


def test_the_mix_uses_our_unit_names(engine, tmp_path):
    result = run(engine, isa="pax", outdir=tmp_path)
    mix = instruction_mix(tmp_path / "stats.txt")
    assert mix["ptlu"] == 20 * result.stats_ops
    assert {"spu", "load", "store", "alu"} <= mix.keys()
    stalls = stall_breakdown(tmp_path / "stats.txt")
    assert stalls["retiring"] == sum(stalls.values()) == approx(sum(mix.values()), rel=0.01)
