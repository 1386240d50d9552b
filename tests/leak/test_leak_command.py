"""paxsim leak, and leakage tests in studies."""

import json

import pytest
from cli.cli_support import refusal, run_cli

import paxsim
from paxsim.errors import UsageError
from paxsim.leak import make_leak_spec

STUDY = """
measure = "leak"
axes.workload = ["aes128", "des"]
axes.test = "prime-probe"
axes.isa = ["base", "pax"]
axes."l1d.assoc" = 4
"""


def test_json_and_plots(capfd, tmp_path):
    arguments = "leak aes128 --test prime-probe --engine model --json --out".split()  # noqa: SIM905
    done = run_cli(capfd, *arguments, tmp_path)
    result = json.loads(done.out, parse_constant=pytest.fail)
    assert (done.status, result["engine"], result["samples"]) == (0, "model", 200)
    assert (result["core"], result["memory"]) == ("inorder-1x1", "cache")
    assert result["recovered_key"] == result["key"]
    assert {"samples.csv", "heat-map.svg", "entropy.pdf"} <= {p.name for p in tmp_path.iterdir()}


def test_text_gives_the_verdict_and_the_lines(capfd, tmp_path):
    done = run_cli(capfd, "leak", "aes128", "--engine", "model", "--out", tmp_path)
    assert done.out.splitlines()[1].startswith("leak: ")
    assert "workloads/aes/" in done.out
    assert "random" in (tmp_path / "histograms.svg").read_text()
    run_cli(capfd, "run", "aes128", "--engine", "model", "--out", tmp_path)
    assert not list(tmp_path.glob("histograms.*"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("aes128 --samples 5", "too few samples"),
        ("aes128 --test collision --samples -1", "too few samples"),
        ("aes128 --samples 1000000000", "at most"),
        ("aes128 --samples 10000000", "GiB of memory"),
        ("rc4 --isa pax --test residue --samples 10000000", "at most"),
        ("aes128 --test prime-probe --keys 1000000000", "at most"),
        ("aes128 --test prime", "Did you mean 'prime-probe'"),
        ("des --test prime-probe", "does not fit des"),
        ("b163 --test collision", "does not fit b163"),
        ("aes128 --test evict-time --op decrypt", "does not fit aes128 decrypt"),
        ("aes128 --test flush-reload --memory perfect", "does not fit a machine"),
        ("aes128 --test prime-probe --core ideal", "does not fit a machine"),
        ("aes128 --test prime-probe --set l1d.size=4MiB", "eviction sets"),
        ("aes128 --test prime-probe --vary key", "only ttest"),
        ("aes128 --test probe --memory perfect", "does not fit a machine"),
        ("aes128 --test probe --set l1d.size=1MiB --set l1d.assoc=1", "fewer sets"),
        ("aes128 --test taint --noise 1", "no noise"),
        ("aes128 --test prime-probe --input " + "00" * 16, "makes up its inputs"),
        ("aes128 --test prime-probe --keys 2 --key " + "00" * 16, "either one --key"),
        ("aes128 --test prime-probe --keys 0", "at least 1"),
        ("aes128 --keys 3", "recovers no keys"),
        ("aes128 --test residue", "does not use"),
        ("aes128 --input " + "00" * 32, "has 16 bytes"),
        ("aes128 --key 00", "key of 16 bytes"),
        ("aes128 --noise nan", "standard deviation"),
        ("aes128 --table-offset 3", "multiple of 4"),
        ("aes128 --isa pax --table-offset 4", "has none"),
        ("aes128 --isa ldexsc --last-round word-table", "base or zb"),
        ("aes128 --op keysetup --vary input", "--vary key"),
        ("b163 --op verify", "no secret"),
    ],
)
def test_refusals(capfd, arguments, message):
    assert message in refusal(capfd, "leak", *arguments.split())


def test_the_defaults_yield_to_a_machine_file(tmp_path):
    def machine(text, **options):
        (tmp_path / "m.toml").write_text(text)
        found = make_leak_spec("aes128", machine=tmp_path / "m.toml", **options).run.machine
        return found.core, found.memory

    assert machine("l1d.assoc = 4") == ("inorder-1x1", "cache")
    assert machine('core = "o3"') == ("o3-8x2", "cache")
    assert machine('memory = "scratchpad"') == ("inorder-1x1", "scratchpad")
    assert machine('core = "ideal"') == ("ideal", "perfect")
    assert machine('core = "ideal"', core="o3") == ("o3-8x2", "cache")


def test_a_machine_file_is_judged_only_with_the_defaults_in_place(tmp_path, caplog):
    (tmp_path / "m.toml").write_text('l2.mshrs = 4\ndiv.timing = "operands"')
    found = make_leak_spec("aes128", machine=tmp_path / "m.toml").run.machine
    assert (found["div.timing"], found["l2.mshrs"], caplog.text) == ("operands", 4, "")
    (tmp_path / "m.toml").write_text("core.width = 4")
    with pytest.raises(UsageError, match="Use inorder-AxB"):
        make_leak_spec("aes128", machine=tmp_path / "m.toml")


def test_a_study_reports_leakage_beside_cycles(tmp_path):
    (tmp_path / "own.toml").write_text(STUDY)
    rows = paxsim.run_study(tmp_path / "own.toml", tmp_path / "out", engine="model", jobs=1)
    assert rows[["isa", "verdict"]].values.tolist() == [["base", "leak"], ["pax", "no-leak-found"]]
    assert rows["cycles_per_op"].is_monotonic_decreasing
    page = (tmp_path / "out" / "report.html").read_text()
    for words in ("key entropy left", "L1D set watched", "aes_sbox", "does not fit des"):
        assert words in page


def test_the_built_in_study_compares_five_designs_on_two_cores():
    points = paxsim.plan("leakage")
    for grid in ("recovery", "timing"):
        assert len(points[points["grid"] == grid].groupby(["isa", "memory", "core"])) == 10
