"""Observers on the core's other thread and on another core."""

import pytest
from leak_support import leak

from paxsim.errors import Unavailable, UsageError
from paxsim.leak import make_leak_spec

KEY = "8d2e60365f17c7df1040d7501b4a7b5a"


@pytest.mark.parametrize(("observer", "test"), [("smt", "prime-probe"), ("core", "flush-reload")])
def test_the_key_is_recovered_from_elsewhere(gem5, observer, test):
    result = leak(gem5, "aes128", test, observer=observer, key=KEY)
    assert (result["recovered_key"], result["control_passed"]) == (KEY, True)
    assert result["observer"] == observer


def test_the_other_thread_learns_nothing_from_the_ptlu(gem5):
    result = leak(gem5, "aes128", "prime-probe", isa="pax", observer="smt")
    assert result["verdict"] == "no-leak-found"
    assert "the other thread has no access to its tables" in result["by_construction"]


def test_another_core_is_blind_to_l1d_and_clears_nothing(gem5):
    result = leak(gem5, "aes128", "prime-probe", isa="pax", observer="core", samples=100)
    assert (result["verdict"], result["control_passed"]) == ("inconclusive", False)
    assert "flush-reload" in result["reason"]


@pytest.mark.parametrize(("banks", "verdict"), [(0, "no-leak-found"), (16, "leak")])
def test_two_threads_collide_in_a_scratchpads_banks(gem5, banks, verdict):
    machine = {"memory": "scratchpad", "settings": {"scratchpad.banks": banks}}
    result = leak(gem5, "aes128", "ttest", observer="smt", samples=200, **machine)
    assert (result["verdict"], result["control_passed"]) == (verdict, True)
    assert ("delays the other thread's loads" in result["reason"]) == bool(banks)
    assert ("unbanked scratchpad" in result["by_construction"]) == (not banks)


def test_the_model_refuses_an_observer_elsewhere(model):
    with pytest.raises(UsageError, match="Use --engine gem5"):
        leak(model, "aes128", "flush-reload", observer="core")


@pytest.mark.parametrize(
    ("test", "options", "cause"),
    [
        ("prime-probe", {"observer": "smt", "core": "inorder"}, "only O3 has a second thread"),
        ("ttest", {"observer": "core", "memory": "perfect"}, "needs a machine with caches"),
        ("taint", {"observer": "smt"}, "Leave out --observer"),
    ],
)
def test_an_observer_that_does_not_fit_is_refused(test, options, cause):
    with pytest.raises(Unavailable, match=cause):
        make_leak_spec("aes128", test, **options)
