"""Fixed against random, where kernels leak, and what stays in the PTLU."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from leak_support import EXTRA_LINE, leak, own_kernel

from paxsim.errors import RunError
from paxsim.leak.observer import Observer
from paxsim.leak.statistics import welch_t
from paxsim.workload import catalog

PAX_CIPHERS = [
    name
    for name, workload in catalog.workloads().items()
    if workload.driver == "cipher" and "pax" in workload.isas
]


def test_t_tables_are_flagged_and_the_ptlu_is_not(engine):
    base = leak(engine, "aes128", "ttest", samples=60)
    assert (base["verdict"], base["constant_time"], base["engine"]) == ("leak", False, engine.name)
    assert base["mutual_information_bits"] > 0.4
    pax = leak(engine, "aes128", "ttest", isa="pax", samples=200, core="o3")
    assert (pax["verdict"], pax["control_passed"]) == ("no-leak-found", True)
    assert (pax["constant_time"], pax["t"], pax["mutual_information_bits"]) == (True, 0, 0)


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({"cache_state": "disturbed"}, "leak"),
        ({"vary": "key"}, "leak"),
        ({"op": "keysetup"}, "leak"),
        ({"cache_state": "warm", "settings": {"l1d.size": "2KiB"}}, "leak"),
        ({"cache_state": "warm"}, "inconclusive"),
        ({"memory": "scratchpad"}, "no-leak-found"),
        ({"isa": "pax", "cache_state": "disturbed"}, "no-leak-found"),
    ],
    ids=str,
)
def test_only_tables_that_can_miss_show_in_the_time(model, options, verdict):
    result = leak(model, "aes128", "ttest", samples=400, **options)
    assert (result["verdict"], result["control_passed"]) == (verdict, True)
    assert ("all from tables in the scratchpad" in result["reason"]) == ("memory" in options)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"core": "ideal"}, "perfect memory"),
        ({"memory": "perfect"}, "perfect memory"),
        ({"noise": 5000}, "the control failed"),
        ({"samples": 20}, "too few samples"),
    ],
    ids=str,
)
def test_a_test_that_could_not_see_is_inconclusive(model, options, reason):
    result = leak(model, "aes128", "ttest", isa="pax", **{"samples": 200} | options)
    assert result["verdict"] == "inconclusive"
    assert reason in result["reason"]


def test_a_stopped_clock_is_not_a_safe_cipher(model, monkeypatch):
    observe = Observer.observe

    def stopped(*arguments):
        seen = observe(*arguments)
        return replace(seen, cycles=0 * seen.cycles, exact_cycles=0 * seen.cycles)

    monkeypatch.setattr(Observer, "observe", stopped)
    assert leak(model, "aes128", "ttest", isa="pax", samples=200)["verdict"] == "inconclusive"


def test_noise_is_seeded_and_the_samples_are_saved(model, tmp_path):
    first, other, again = (
        leak(model, "aes128", "ttest", tmp_path, isa="pax", samples=200, noise=20, seed=seed)
        for seed in (1, 2, 1)
    )
    assert first["t"] == again["t"] != other["t"]
    assert (first["verdict"], first["constant_time"]) == ("no-leak-found", None)
    rows = list(csv.DictReader((tmp_path / "samples.csv").read_text().splitlines()))
    fixed, random = ([row for row in rows if row["class"] == c] for c in ("fixed", "random"))
    assert [
        len({row[name] for row in each}) for name in ("key", "input") for each in (fixed, random)
    ] == [1, 100] * 2
    cycles = [np.array([int(row["cycles"]) for row in each]) for each in (fixed, random)]
    assert welch_t(*cycles) == pytest.approx(first["t"], abs=1e-3)
    assert cycles[0].std() == pytest.approx(20, rel=0.25)


@pytest.mark.parametrize("workload", PAX_CIPHERS)
def test_every_pax_cipher_takes_one_time(model, workload):
    result = leak(model, workload, "ttest", isa="pax", vary="key", samples=20)
    assert (result["constant_time"], result["sites"]) == (True, [])


def test_a_stream_cipher_starts_afresh_for_each_sample(model):
    result = leak(model, "rc4", "ttest", vary="key", samples=200)
    assert result["verdict"] == "leak"
    assert np.count_nonzero(result["histograms"][0]["counts"]) == 1
    assert {site["kind"] for site in result["sites"]} == {"load", "store"}


def test_curves(model):
    pax = leak(model, "b163", "ttest", isa="pax")
    assert (pax["verdict"], pax["constant_time"], pax["sites"]) == ("no-leak-found", True, [])
    base = leak(model, "b163", "ttest", op="field-square", samples=200)
    assert base["verdict"] == "leak"
    assert {site["kind"] for site in base["sites"]} == {"load"}


def test_sites_cover_every_lookup_and_the_key_set_up(model):
    copies = {}
    for site in leak(model, "aes128", "ttest", samples=20)["sites"]:
        assert site["source"].startswith("workloads/aes/")
        place = site["phase"], site["reaches"]
        copies[place] = copies.get(place, 0) + len(site["pcs"])
    assert copies == {
        ("keysetup", "aes_sbox"): 40,
        ("encrypt", "aes_te"): 144,
        ("encrypt", "aes_sbox"): 16,
    }


@pytest.mark.parametrize(
    ("extra", "kind"),
    [("", None), ("(void)table[out[i] & -i]", "load"), ("if (out[i] & 1) calls++", "branch")],
)
def test_a_kernel_of_ones_own(model, tmp_path, extra, kind):
    result = leak(model, "flip", "ttest", kernel_paths=own_kernel(tmp_path, extra), samples=400)
    assert result["verdict"] == ("leak" if kind else "no-leak-found")
    expected = {(kind, f"{tmp_path}/flip.c:{EXTRA_LINE}")} if kind else set()
    assert {(site["kind"], site["source"]) for site in result["sites"]} == expected


def test_a_wrong_output_gets_no_verdict(model, tmp_path):
    # Right for the known answer and the long runs of `paxsim run`, wrong after 200 single blocks.
    kernels = own_kernel(tmp_path, "if (blocks == 1 && i == 0 && ++calls > 200) out[i]++")
    with pytest.raises(RunError, match="wrong output"):
        leak(model, "flip", "ttest", kernel_paths=kernels, samples=200)


@pytest.mark.parametrize(("workload", "entries"), [("rc4", 256), ("aes128", 0)])
def test_keyed_tables_stay_in_the_ptlu_until_cleared(engine, workload, entries):
    result = leak(engine, workload, "residue", isa="pax")
    assert result["verdict"] == ("leak" if entries else "no-leak-found")
    assert (result["key_dependent_entries"], result["entries_after_clearing"]) == (entries, 0)
    assert 256 < result["clear_cycles"] < 3 * 256
