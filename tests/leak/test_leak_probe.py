"""Prime+Probe over every set."""

import pytest
from leak_support import leak, own_kernel

SMALL = {"l1d.size": "2KiB"}
BOX = "static const volatile uint8_t box[64] __attribute__((aligned(64))) = {1};"


def test_one_secret_bit_shows_in_two_sets(engine, tmp_path):
    kernels = own_kernel(tmp_path, "if (i == 0) (void)box[out[0] & 32]", BOX)
    result = leak(engine, "flip", "probe", kernel_paths=kernels, samples=40, settings=SMALL)
    assert (result["verdict"], result["control_passed"]) == ("leak", True)
    (owner,) = result["sets_by_symbol"]
    assert (owner["symbol"], owner["sets"][1] - owner["sets"][0]) == ("box", 1)
    # Each set gives the same bit away.
    assert result["bits_per_op"] == pytest.approx(2, abs=0.3)


def test_the_ptlu_shows_in_none(model):
    pax = leak(model, "aes128", "probe", isa="pax", samples=200, settings=SMALL)
    assert (pax["verdict"], pax["watched_sets"], pax["bits_per_op"]) == ("no-leak-found", 32, 0)


def test_every_line_of_the_tables_is_named(model, tmp_path):
    result = leak(model, "aes128", "probe", tmp_path, samples=60)
    lines = {each["symbol"]: len(each["sets"]) for each in result["sets_by_symbol"]}
    assert (result["verdict"], lines) == ("leak", {"aes_te": 128, "aes_sbox": 8})
    assert "set_1023" in (tmp_path / "samples.csv").read_text().partition("\n")[0]


@pytest.mark.parametrize(
    ("isa", "noise", "verdict"),
    [("base", 3, "leak"), ("pax", 3, "no-leak-found"), ("pax", 500, "inconclusive")],
)
def test_noise_raises_no_alarm_and_clears_nothing(model, isa, noise, verdict):
    options = {"isa": isa, "noise": noise, "samples": 200, "settings": {"l1d.size": "16KiB"}}
    result = leak(model, "aes128", "probe", core="o3", **options)
    assert (result["verdict"], result["t_threshold"] > 5.5) == (verdict, True)
