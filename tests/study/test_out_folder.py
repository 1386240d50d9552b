"""What `--out` keeps, replaces and refuses."""

import json
import shlex
import subprocess

import pytest
from study_support import TOY, contents

import paxsim
from paxsim.errors import RunError, UsageError
from paxsim.fabric import make_fabric_spec, run_fabric
from paxsim.stats import read_dump
from paxsim.util.outfolder import folder_or_scratch
from paxsim.util.written import INDEX


def write(out, files, error=None):
    with folder_or_scratch(out) as folder:
        for name, text in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        if error:
            raise error


def refuse(*_):
    raise RunError("wrong")


def toy(out, engine):
    return paxsim.measure("toy", kernel_paths=[TOY], engine=engine.name, out=out)


def test_a_run_replaces_all_of_the_last_and_nothing_else(tmp_path):
    write(tmp_path, {"stats.txt": "1", "plot.svg": "1", "edited.svg": "1", "control/log": "1"})
    for name in ("notes.txt", "edited.svg"):
        (tmp_path / name).write_text("mine")
    write(tmp_path, {"stats.txt": "2"})
    assert contents(tmp_path) == {"stats.txt": b"2", "notes.txt": b"mine", "edited.svg": b"mine"}
    assert not (tmp_path / "control").exists()


@pytest.mark.parametrize("name", ["stats.txt", "samples.csv", "control"])
def test_a_users_file_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(UsageError, match=f"would overwrite .*{name}"):
        write(tmp_path, {"stats.txt": "", "samples.csv": "", "control/stats.txt": ""})
    assert (tmp_path / name).read_text() == "mine"


def test_a_file_that_was_changed_is_the_users(tmp_path):
    write(tmp_path, {"stats.txt": "1"})
    (tmp_path / "stats.txt").write_text("mine")
    with pytest.raises(UsageError, match="changed since"):
        write(tmp_path, {"stats.txt": "2"})
    assert contents(tmp_path) == {"stats.txt": b"mine"}


def test_an_index_reaches_nothing_outside_its_folder(tmp_path):
    write(tmp_path, {"stats.txt": "1"})
    (digest,) = json.loads((tmp_path / INDEX).read_text()).values()
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / INDEX).write_text(json.dumps({"../stats.txt": digest}))
    write(tmp_path / "out", {"stats.txt": "2"})
    assert (tmp_path / "stats.txt").read_text() == "1"


@pytest.mark.parametrize("error", [RunError("no"), KeyboardInterrupt()])
def test_a_failure_replaces_only_a_failure(tmp_path, error):
    def fail(log):
        with pytest.raises(type(error)):
            write(tmp_path, {"log": log}, error)
        return {name: text for name, text in contents(tmp_path).items() if name.endswith("log")}

    assert fail("1") == {"log": b"1"}
    assert fail("2") == {"log": b"2"}
    write(tmp_path, {"log": "good"})
    assert fail("3") == {"log": b"good", "failed-run/log": b"3"}
    write(tmp_path, {"log": "better"})
    assert contents(tmp_path) == {"log": b"better"}


def test_a_run_that_fails_late_leaves_the_good_run(tmp_path, engine, monkeypatch):
    toy(tmp_path, engine)
    good = contents(tmp_path)
    monkeypatch.setattr("paxsim.run.measure.stall_breakdown", refuse)
    with pytest.raises(RunError, match=r"wrong\n.*are in .*failed-run"):
        toy(tmp_path, engine)
    assert good.items() < contents(tmp_path).items()
    assert set(paxsim.load_stats(tmp_path, "simTicks")["file"]) == {str(tmp_path / "stats.txt")}


def test_a_wrong_output_of_the_fabric_leaves_the_good_run(tmp_path, model, monkeypatch):
    write(tmp_path, {"stats.txt": "good"})
    monkeypatch.setattr("paxsim.fabric.run._check_outputs", refuse)
    with pytest.raises(RunError):
        run_fabric(make_fabric_spec("twofish-q0"), model, tmp_path)
    assert (tmp_path / "stats.txt").read_text() == "good"


def test_runs_within_a_run_share_its_folder(tmp_path):
    with folder_or_scratch(tmp_path) as folder:
        (folder / "stats.txt").write_text("1")
        write(folder, {"stats.txt": "2"})
        write(folder / "speed", {"stats.txt": "3"})
        with pytest.raises(UsageError, match="another run"):
            write(tmp_path, {})
    assert contents(tmp_path) == {"stats.txt": b"2", "speed/stats.txt": b"3"}


def test_a_folder_without_an_index_is_known_by_its_engines_files(tmp_path, engine):
    for folder in (tmp_path / "speed", tmp_path):
        toy(folder, engine)
        (folder / INDEX).unlink()
    assert (tmp_path / "speed" / "stats.txt").exists()  # on its own, it marks no earlier run
    for name in ("samples.csv", "entropy.pdf", "notes.txt"):
        (tmp_path / name).write_text("old")
    write(tmp_path, {"stats.txt": "new"})
    assert contents(tmp_path) == {"stats.txt": b"new", "notes.txt": b"old"}


def test_the_first_line_of_gem5s_log_repeats_the_run(tmp_path, gem5):
    file = tmp_path / "study.toml"
    file.write_text(f'kernels = "{TOY}"\nsections = []\naxes.workload = "toy"')
    alone, study = tmp_path / "it's a run", tmp_path / "it's a study"
    toy(alone, gem5)
    (point,) = paxsim.run_study(file, study, engine="gem5", quiet=True)["folder"]
    for folder in (alone, study / point):
        ticks = read_dump(folder / "stats.txt", -1, "finalTick").values
        (folder / "stats.txt").unlink()
        command = (folder / "gem5.log").read_text().splitlines()[0]
        subprocess.run(shlex.split(command), check=True, capture_output=True)
        assert read_dump(folder / "stats.txt", -1, "finalTick").values == ticks
