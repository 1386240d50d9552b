"""Key recovery on AES-128."""

import csv

import pytest
from leak_support import leak

from paxsim.leak import aes, make_leak_spec, traces
from paxsim.leak.observer import Observer
from paxsim.leak.victim import fixed_secrets

KEY = "8d2e60365f17c7df1040d7501b4a7b5a"
CORES = ("inorder", "o3")


@pytest.mark.parametrize("core", CORES)
def test_prime_probe_takes_the_key_from_t_tables(engine, core):
    result = leak(engine, "aes128", "prime-probe", core=core, samples=200, key=KEY)
    assert (result["verdict"], result["recovered_key"], result["entropy_bits"]) == ("leak", KEY, 0)
    assert result["control_passed"]


@pytest.mark.parametrize("core", CORES)
def test_prime_probe_learns_nothing_from_the_ptlu(engine, core):
    result = leak(engine, "aes128", "prime-probe", isa="pax", core=core, samples=8000)
    assert (result["verdict"], result["recovered_key"]) == ("no-leak-found", None)
    assert result["entropy_bits"] > 120


@pytest.mark.parametrize("test", ["flush-reload", "evict-time"])
def test_the_other_watchers(engine, test):
    result = leak(engine, "aes128", test, core="o3", key=KEY)
    assert (result["recovered_key"], result["control_passed"]) == (KEY, True)


def test_collisions(model):
    result = leak(model, "aes128", "collision", samples=20_000, key=KEY)
    assert (result["recovered_key"], result["control_passed"]) == (KEY, True)


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ({"last_round": "round-tables", "xlen": 32}, 128),
        ({"last_round": "word-table", "table_offset": 20}, 33),
        ({"settings": {"l1d.assoc": 8, "l1d.replacement": "fifo"}}, 8),
        ({"noise": 3}, 8),
    ],
    ids=str,
)
def test_the_observer_finds_any_table_on_any_cache(model, options, lines):
    result = leak(model, "aes128", "prime-probe", samples=400, key=KEY, **options)
    assert (result["recovered_key"], result["control_passed"]) == (KEY, True)
    assert len(result["cache_sets"]) == lines


@pytest.mark.parametrize("test", ["prime-probe", "flush-reload", "evict-time"])
def test_a_scratchpad_hides_the_tables(model, test):
    result = leak(model, "aes128", test, memory="scratchpad")
    assert (result["verdict"], result["recovered_key"]) == ("no-leak-found", None)
    assert "scratchpad" in result["watched"]


@pytest.mark.parametrize("isa", ["base", "pax"])
def test_eviction_sets_that_evict_nothing_are_inconclusive(model, monkeypatch, isa):
    monkeypatch.setattr(Observer, "_eviction_shape", (1, 32 << 10))
    result = leak(model, "aes128", "prime-probe", isa=isa)
    assert (result["verdict"], result["control_passed"]) == ("inconclusive", False)


def test_a_table_that_every_round_fills_is_not_cleared_by_a_failure(model):
    result = leak(model, "aes128", "prime-probe", isa="calc", xlen=32)
    assert (result["verdict"], result["control_passed"]) == ("inconclusive", True)
    assert "does index a table" in result["reason"]


def test_too_few_samples_clear_nothing(model):
    result = leak(model, "aes128", "prime-probe", samples=1)
    assert (result["verdict"], result["recovered_key"]) == ("inconclusive", None)
    assert "too few samples" in result["reason"]


def test_part_of_a_key_is_a_leak(model):
    result = leak(model, "aes128", "prime-probe", samples=30)
    assert (result["verdict"], result["recovered_key"]) == ("leak", None)
    assert 10 < result["entropy_bits"] < 100


def test_many_keys_give_a_rate_and_every_sample_is_saved(model, tmp_path):
    result = leak(model, "aes128", "prime-probe", tmp_path, samples=70, keys=10)
    assert 0 < result["success_low"] < result["success_rate"] < result["success_high"] < 1
    curve = [point["entropy_bits"] for point in result["entropy_curve"]]
    assert (curve[0] > 120, curve[-1] < 5) == (True, True)
    rows = list(csv.DictReader((tmp_path / "samples.csv").read_text().splitlines()))
    assert [int(row["key_number"]) for row in rows] == [n // 70 for n in range(700)]
    key, plain = bytes.fromhex(result["key"]), bytes.fromhex(rows[69]["plaintext"])
    assert aes.encrypt(key, plain).hex() == rows[69]["ciphertext"]


def test_the_traces_that_find_the_table_never_use_the_victims_key():
    spec = make_leak_spec("aes128", "prime-probe")
    used = {key for key, _ in traces.usual_secrets(spec)}
    assert len(used) > 8
    assert fixed_secrets(spec)[0] not in used
