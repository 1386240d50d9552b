"""paxsim export, a gem5 script, then paxsim collect."""

import json
import subprocess

import pytest
from cli_support import refusal, run_cli

from paxsim.engines import Job
from paxsim.engines.gem5_binary import QUIET
from paxsim.machine import resolve_machine
from paxsim.util.paths import CONFIGS, ROOT

STARTER = ["--kernels", ROOT / "examples" / "starter", "--size", "length=64"]


def result_of(capfd, *arguments):
    done = run_cli(capfd, *arguments, "--json")
    assert done.status == 0, done.err
    return json.loads(done.out) | {"host_seconds": None, "engine": None}


def run_on_model(model, folder, machine=None):
    machine = machine or resolve_machine(machine=folder / "machine.json")
    job = Job(folder / "program.elf", 64, machine, (folder / "stdin").read_bytes())
    (folder / "output").write_bytes(model.run(job, folder / "mine").stdout)
    return folder / "output"


def test_gem5_by_itself_gives_exactly_what_run_gives(gem5, capfd, tmp_path):
    options = ["aes128", "--isa", "pax", "--core", "o3-4x2", "--memory", "cache"]
    assert run_cli(capfd, "export", *options, "--out", tmp_path).status == 0
    script = [CONFIGS / "run.py", *options[3:], tmp_path / "program.elf"]
    with (tmp_path / "stdin").open() as stdin, (tmp_path / "output").open("w") as stdout:
        command = [gem5.info.path, *QUIET[1:], *script]  # with gem5's banner
        subprocess.run(command, cwd=tmp_path, stdin=stdin, stdout=stdout, check=True)
    capfd.readouterr()
    collected = result_of(capfd, "collect", tmp_path, "--stdout", tmp_path / "output")
    assert collected == result_of(capfd, "run", *options)


@pytest.mark.parametrize(
    "options",
    [
        ["aes128", "--isa", "pax"],
        ["aes128", "--core", "o3", "--memory", "cache", "--cache-state", "cold"],
        ["starter", *STARTER, "--core", "o3", "--memory", "cache"],
        ["b163", "--isa", "pax"],
    ],
    ids=["cipher", "cold", "function", "curve"],
)
def test_every_kind_comes_back_as_run_gives_it(model, capfd, tmp_path, options):
    options = [*options, "--engine", "model"]
    assert run_cli(capfd, "export", *options, "--out", tmp_path).status == 0
    collected = result_of(capfd, "collect", tmp_path, "--stdout", run_on_model(model, tmp_path))
    assert collected == result_of(capfd, "run", *options)


@pytest.fixture
def exported(capfd, tmp_path):
    run_cli(capfd, "export", "aes128", "--isa", "pax", "--engine", "model", "--out", tmp_path)
    return tmp_path


def test_another_machine_gets_its_own_figure_and_no_label(model, capfd, exported):
    output = run_on_model(model, exported, resolve_machine("o3", "cache", {"ptlu.latency": 4}))
    collected = result_of(capfd, "collect", exported, "--stdout", output)
    machine = ["--core", "o3", "--memory", "cache", "--set", "ptlu.latency=4", "--engine", "model"]
    direct = result_of(capfd, "run", "aes128", "--isa", "pax", *machine)
    assert collected["cycles_per_op"] == pytest.approx(direct["cycles_per_op"], rel=0.02)
    assert (collected["core"], collected["stall_retiring"]) == (None, None)

    stats = ["--stats", exported / "mine" / "stats.txt"]
    assert result_of(capfd, "collect", exported, "--stdout", output, *stats)["stall_execution"] > 0
    assert "your own machine" in run_cli(capfd, "collect", exported, "--stdout", output).out


def flipped_answer(output):
    return output.replace(bytes.fromhex("69c4e0d86a7b0430"), bytes.fromhex("69c4e0d86a7b0431"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda output: output[:-1], "is cut"),
        (lambda output: b"", "holds no output"),
        (lambda output: output.decode("latin-1").encode(), "holds no output"),
        (lambda output: output + output, "holds more than"),
        (flipped_answer, "wrong output"),
    ],
)
def test_a_wrong_or_cut_output_is_refused(model, capfd, exported, damage, message):
    output = run_on_model(model, exported)
    output.write_bytes(damage(output.read_bytes()))
    assert message in refusal(capfd, "collect", exported, "--stdout", output, status=1)


def test_a_folder_that_is_no_export_is_refused(capfd, tmp_path):
    assert "has no export.json" in refusal(capfd, "collect", tmp_path, "--stdout", tmp_path / "x")
