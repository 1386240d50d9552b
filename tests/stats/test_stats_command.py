import csv
import io
import json
import subprocess
import sys

import pytest

import paxsim
from paxsim.util.paths import ROOT

BIG = 2**63 + 1


def dump_text(*lines):
    body = "".join(f"{line}\n" for line in lines)
    return f"--- Begin Simulation Statistics ---\n{body}--- End Simulation Statistics ---\n"


def stats(*arguments):
    command = [sys.executable, "-m", "paxsim", "stats", *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture
def runs(tmp_path):
    texts = {
        "new run": dump_text(f"simTicks {BIG}", "=odd nan", "top inf") + dump_text("simTicks 2"),
        "old run": dump_text("sim_ticks 7", "cpu.numCycles 8", "cpu.committedInsts 2"),
    }
    for name, text in texts.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "stats.txt").write_text(text)
    return [tmp_path / name / "stats.txt" for name in texts]


def test_json_is_strict_and_exact(runs):
    rows = json.loads(stats(runs[0], "--format", "json").stdout, parse_constant=pytest.fail)
    assert rows[0] == {"file": str(runs[0]), "dump": 0, "name": "simTicks", "value": BIG}
    assert [(row["dump"], row["value"]) for row in rows[1:]] == [(0, "nan"), (0, "inf"), (1, 2)]


def test_csv_keeps_a_name_from_being_a_formula(runs):
    rows = csv.DictReader(io.StringIO(stats(runs[0], "--format", "CSV", "--dump", 0).stdout))
    assert [(row["name"], row["value"]) for row in rows] == [
        ("simTicks", str(BIG)),
        ("'=odd", "nan"),
        ("top", "inf"),
    ]


def test_runs_side_by_side(runs, tmp_path):
    done = stats(tmp_path, "--select", "simTicks", "--select", "nothing", "--derive", "--dump", 0)
    assert [line.split() for line in done.stdout.splitlines()[1:3]] == [
        ["simTicks", str(BIG), "7"],
        ["derived.cpu.ipc", "-", "0.25"],
    ]
    assert done.stdout.splitlines()[0].split("  ")[-1] == "old run"
    assert "no stat matches 'nothing'" in done.stderr


def test_a_studys_current_points_get_a_line_each(tmp_path):
    (tmp_path / "study.json").touch()
    for ticks, folder in enumerate(("points/a", "points/b", "points/c", "points/d", "failed/e")):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "stats.txt").write_text(dump_text(f"simTicks {ticks}"))
    assert [line.split() for line in stats(tmp_path).stdout.strip().splitlines()] == [
        ["dump", "0", "simTicks"],
        *([name, str(ticks)] for ticks, name in enumerate("abcd")),
    ]


def test_a_point_that_lost_its_stats_is_named(tmp_path):
    for file in ("study.json", "points/a/result.json", "points/b/stats.txt"):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(dump_text("simTicks 1"))
    assert "points/a has lost its stats.txt" in stats(tmp_path).stderr


@pytest.mark.parametrize("options", [(), ("--dump", 0)])
def test_a_file_with_nothing_to_derive_is_named(runs, options):
    done = stats(*runs, "--derive", *options)
    assert f"{runs[0]} gives no IPC: it has no core" in done.stderr
    assert str(runs[1]) not in done.stderr


def test_a_bad_file_is_named_and_the_others_are_printed(runs, tmp_path):
    runs[0].write_text(runs[0].read_text()[:-50])
    (tmp_path / "empty.txt").touch()
    done = stats(tmp_path / "empty.txt", tmp_path / "absent", runs[0], "--format", "json")
    assert done.returncode == 2
    for problem in ("empty.txt is empty", "No such file", "is cut off after 1 whole dump"):
        assert problem in done.stderr
    assert len(json.loads(done.stdout)) == 3


def test_frames_keep_counts_exact(runs):
    assert list(paxsim.load_stats(runs, "sim_ticks")["value"]) == [BIG, 2, 7]
    last = paxsim.load_stats(runs, iter(["simTicks"]), dump=-1)
    assert (last["value"].dtype, list(last["dump"])) == ("float64", [1, 0])
    assert paxsim.load_stats(runs[0], "nothing").empty


def test_each_engines_stats_are_read_whole(engine, tmp_path):
    run = paxsim.measure("aes128", core="o3", memory="cache", engine=engine.name, out=tmp_path)
    lines = [
        line for line in (tmp_path / "stats.txt").read_text().splitlines() if line[:1].isalpha()
    ]
    assert len(paxsim.load_stats(tmp_path / "stats.txt")) == len(lines)
    values = paxsim.load_stats(tmp_path / "stats.txt", [], dump=0, derive=True).set_index("name")[
        "value"
    ]
    ipc = run["instructions_per_op"][0] / run["cycles_per_op"][0]
    assert values["derived.system.cpu.ipc"] == pytest.approx(ipc, rel=0.1)
    assert values["derived.system.cpu.dcache.miss_rate"] < 0.01


def test_the_package_needs_only_the_standard_library():
    code = "import paxsim, paxsim.stats, paxsim.machine; assert 'load_stats' in dir(paxsim)"
    subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, check=True)
