"""`paxsim fabric`, and the fabric in studies and reports."""

import json
import pickle
import re

import pytest
from cli.cli_support import refusal, run_cli
from references import reference_ecb

import paxsim
from paxsim.errors import RunError
from paxsim.fabric import (
    FabricFunction,
    Graph,
    KnownAnswer,
    compile_graph,
    fabric_functions,
    make_fabric_spec,
    run_fabric,
)
from paxsim.util.paths import ROOT


def test_json_gives_the_ciphertext_and_out_keeps_the_files(capfd, tmp_path):
    key, data = bytes(range(16)), bytes(range(24))
    options = ["--key", key.hex(), "--input", data.hex(), "--stripes", 16, "--out", tmp_path]
    done = run_cli(
        capfd, "fabric", "IDEA", "--mapping=template", "--engine=model", "--json", *options
    )
    result = json.loads(done.out)
    assert (result["engine"], result["cycles_per_op"]) == ("model", 150 / 15)
    assert result["output"] == reference_ecb("idea", key, data).hex()
    assert (tmp_path / "configuration.bin").stat().st_size == result["configuration_bytes"]
    assert "system.fabric.clocksPerBlock" in (tmp_path / "stats.txt").read_text()


def test_text_names_the_engine_and_the_core(capfd):
    done = run_cli(capfd, "fabric", "twofish-q0", "--engine=model", "--set", "fabric.latency=20")
    assert "inorder-1x1 core, perfect memory, engine model" in done.out
    assert "no effect" not in done.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("aes128", "unknown fabric cipher"),
        ("twofish", "--ports 4"),
        ("twofish --ports 4 --set fabric.scratchpad=512", "raise fabric.scratchpad"),
        ("idea --set fabric.virtual_stripes=100", "fabric.virtual_stripes"),
        ("idea --set fabric.pes=2", "fabric.pes"),
        ("rc6 --mapping template", "no template"),
        ("idea --stripes 1", "at least 2 stripes"),
        ("idea --ports -1", "fabric.ports"),
        ("idea --key 00", "16 bytes"),
        ("idea --input 001122", "whole blocks of 8"),
        ("twofish-q0 --key 00", "no key"),
        ("twofish-q0 --stripes 4", "Raise --stripes"),
        ("twofish-q0 --set core.mhz=1000", "as fast as the core"),
        ("twofish-q0 --set fabric.latency=2", "Raise fabric.latency"),
    ],
)
def test_a_bad_request_is_refused(capfd, words, message):
    assert message in refusal(capfd, "fabric", *words.split(), "--engine=model")


def test_the_manuals_function_runs_from_the_manuals_program(engine, capfd, tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "fabric.md").read_text()
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", manual, re.MULTILINE | re.DOTALL))
    monkeypatch.chdir(tmp_path)
    exec(blocks["python"], {})
    expected = capfd.readouterr().out.strip()
    (tmp_path / "mix.c").write_text(blocks["c"])
    done = run_cli(capfd, *blocks["console"].split()[2:], "--engine", engine.name)
    assert (done.status, done.out, len(expected)) == (0, expected, 16)


def plus(amount):
    return lambda key, geometry: Graph(lambda x: x + amount, 1)


def test_a_wrong_answer_reports_no_cycles(model):
    def wrong_template(key, geometry):
        return compile_graph(plus(2)(key, geometry), geometry)

    known = KnownAnswer("", "00", "01")
    with pytest.raises(RunError, match="does not give its known answer"):
        run_fabric(make_fabric_spec(FabricFunction("next", (0,), known, plus(2))), model)
    function = FabricFunction("next", (0,), known, plus(1), wrong_template)
    with pytest.raises(RunError, match="differs from its description"):
        run_fabric(make_fabric_spec(function, mapping="template"), model)


@pytest.mark.parametrize("name", fabric_functions())
def test_a_spec_can_be_sent_to_a_worker(name):
    spec = make_fabric_spec(name, ports=4)
    assert pickle.loads(pickle.dumps(spec)).machine == spec.machine


def test_the_built_in_study_has_processors_for_every_stream():
    points = paxsim.plan("fabric")
    streams = {name for name, each in fabric_functions().items() if not each.as_instruction}
    for grid in "fabrics", "processors":
        assert set(points[points.grid == grid].workload) == streams


STUDY = """
[grids.fabrics]
measure = "fabric"
axes = {workload = "twofish", fabric.ports = [0, 16]}

[grids.stripes]
measure = "fabric"
axes = {workload = "idea", mapping = "template", fabric.stripes = [16, 31]}
baseline = {fabric.stripes = 16}

[grids.cores]
axes = {workload = "twofish", core.mhz = 450}
"""


def test_a_study_sets_the_fabric_beside_a_processor(tmp_path):
    (tmp_path / "both.toml").write_text(STUDY)
    out = tmp_path / "out"
    rows = paxsim.run_study(tmp_path / "both.toml", out, engine="model", jobs=1, quiet=True)
    assert list(rows.status) == ["ok"] * 4  # Twofish without ports is left out
    assert list(rows[rows.grid == "stripes"].speedup) == [1, 2]
    fabric, core = rows[rows.workload == "twofish"].cycles_per_op
    lines = (out / "tables" / "fabrics-and-processors.csv").read_text().splitlines()
    figures = [[float(cell) for cell in line.split(",")[-3:]] for line in lines[1:]]
    assert figures[0] == pytest.approx([1, 100, 16 * 100 / fabric], rel=1e-3)
    assert figures[1] == pytest.approx([core / fabric, 450, 16 * 450 / core])
    assert (out / "figures" / "stripes-fabric.svg").is_file()
