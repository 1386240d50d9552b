"""Defended caches and a banked scratchpad, as the leakage tests see them."""

import csv

import pytest
from leak_support import leak

import paxsim
from paxsim.errors import UsageError
from paxsim.leak import make_leak_spec

KEY = "8d2e60365f17c7df1040d7501b4a7b5a"
STUDY = """
measure = "leak"
sections = ["verdicts"]
axes = {workload = "aes128", test = ["prime-probe", "flush-reload"]}
points = [{isa = "base", l1d.defence = ["none", "lock"]}, {isa = "pax"}]
"""
each_defence = pytest.mark.parametrize("defence", ["partition", "lock", "random-index"])


@each_defence
def test_a_blinded_observer_clears_nothing(engine, defence):
    result = leak(engine, "aes128", "prime-probe", samples=100, settings={"l1d.defence": defence})
    assert (result["verdict"], result["control_passed"]) == ("inconclusive", False)
    assert (result["entropy_bits"] > 120, f"={defence}" in result["reason"]) == (True, True)


@each_defence
def test_a_flush_passes_every_defence(engine, defence):
    result = leak(engine, "aes128", "flush-reload", key=KEY, settings={"l1d.defence": defence})
    assert result["recovered_key"] == KEY


def test_a_blinded_observer_does_not_clear_the_ptlu_either(model):
    result = leak(
        model, "aes128", "prime-probe", isa="pax", settings={"l1d.defence": "random-index"}
    )
    assert result["verdict"] == "inconclusive"


def test_locked_tables_are_not_cleared_by_an_observer_that_sees_other_data(model):
    result = leak(model, "aes128", "probe", samples=200, settings={"l1d.defence": "lock"})
    assert (result["verdict"], result["control_passed"]) == ("inconclusive", True)
    assert {site["risk"] for site in result["sites"]} == {"defended table"}


@pytest.mark.parametrize(("banks", "risk"), [(0, "none"), (4, "banked table")])
def test_only_an_unbanked_scratchpad_is_cleared(model, banks, risk):
    result = leak(
        model, "aes128", "taint", memory="scratchpad", settings={"scratchpad.banks": banks}
    )
    assert {site["risk"] for site in result["sites"]} == {risk}
    assert result["verdict"] == ("leak" if banks else "no-leak-found")


def test_a_study_sets_cycles_gates_and_verdicts_in_one_table(tmp_path):
    (tmp_path / "own.toml").write_text(STUDY)
    paxsim.run_study(tmp_path / "own.toml", tmp_path / "out", engine="model", jobs=1)
    (table,) = (tmp_path / "out" / "tables").glob("*-verdicts.csv")
    plain, locked, pax = csv.DictReader(table.read_text().splitlines())
    assert [row["prime-probe"] for row in (plain, locked)] == ["leak", "inconclusive"]
    assert (locked["flush-reload"], pax["flush-reload"]) == ("leak", "no-leak-found")
    assert (
        0 == float(plain["added gates"]) < float(locked["added gates"]) < float(pax["added gates"])
    )
    assert float(pax["warm cycles/op"]) < float(plain["warm cycles/op"])


def test_tables_that_would_lock_a_whole_set_are_refused(engine):
    with pytest.raises(UsageError, match="can lock 2048"):
        leak(engine, "aes128", "ttest", settings={"l1d.defence": "lock", "l1d.size": "4KiB"})


def test_one_way_cannot_be_partitioned():
    with pytest.raises(UsageError, match=r"Set l2\.assoc to 2 or more"):
        make_leak_spec("aes128", "ttest", settings={"l2.defence": "partition", "l2.assoc": 1})
