"""A results folder loses nothing, serves nothing stale, and mends itself."""

import json
import shutil
from pathlib import Path

import pytest
from study_support import TOY, contents, finished, run_paxsim, toy_study

import paxsim
from paxsim.errors import UsageError
from paxsim.study.provenance import method_digest
from paxsim.util.paths import PACKAGE

FORMAT_1 = Path(__file__).parent / "results-format-1"
PAX = 'sections = []\n[axes]\nisa = "pax"\n'


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def run(file, out, **options):
    return paxsim.run_study(file, out, quiet=True, **{"engine": "model", **options})


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_notes_stay_wherever_they_are(tmp_path, out):
    file = toy_study(tmp_path, 'sections = []\n[axes]\nisa = ["pax", "wrong"]')
    good, bad = run(file, out)["folder"]
    homes = (".", "failed", "points", "figures", "tables", "points/mine", good, bad)
    notes = [out / home / "notes.txt" for home in homes] + [out / "points/mine/result.json"]
    for note in notes:
        note.parent.mkdir(exist_ok=True)
        note.write_text("mine")
    (out / good / "result.json").write_text("")
    assert list(run(file, out)["status"]) == ["ok", "failed"]
    edit(file, ', "wrong"', "")
    run(file, out)
    assert [note.read_text() for note in notes] == ["mine"] * len(notes)
    assert list(contents(out / bad)) == ["notes.txt"]


def test_a_table_that_the_user_changed_is_kept_beside_the_new_one(tmp_path, out, caplog):
    file = toy_study(tmp_path, PAX)
    run(file, out)
    whole = (out / "results.csv").read_text()
    (out / "results.csv").write_text(whole + "my sums")
    run(file, out)
    assert (out / "results.csv").read_text() == whole
    assert (out / "results.kept-1.csv").read_text() == whole + "my sums"
    assert "results.kept-1.csv" in caplog.text


def test_what_is_cut_or_lost_is_rebuilt_without_running(tmp_path, out):
    file = toy_study(tmp_path, PAX)
    run(file, out)
    whole = contents(out)
    for name in ("results.csv", "report.html", "study.json"):
        (out / name).write_bytes(whole[name][:40])
        run(file, out)
        assert contents(out) == whole
    (out / "study.json").unlink()
    assert len(paxsim.load_results(out)) == 1
    assert run_paxsim("report", out).returncode == 0
    assert contents(out) == whole
    for name in ("study.json", ".study.json"):
        (out / name).unlink()
    with pytest.raises(UsageError, match="rebuilds it"):
        paxsim.load_results(out)
    run(file, out)
    assert whole.items() <= contents(out).items()


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_text("\n-----")])
def test_a_point_without_its_whole_stats_runs_again(tmp_path, out, harm):
    file = toy_study(tmp_path, PAX)
    (point,) = run(file, out)["folder"]
    harm(out / point / "stats.txt")
    run(file, out)
    assert len(paxsim.load_stats(out, "simTicks", dump=0)) == 1


@pytest.mark.parametrize("lost", [(), ("study.json", ".study.json")])
def test_the_model_takes_gem5s_place_only_by_name(tmp_path, out, monkeypatch, model, lost):
    file = toy_study(tmp_path, PAX)
    with monkeypatch.context() as patch:
        patch.setattr(type(model), "name", "gem5")
        run(file, out)
    table = (out / "results.csv").read_text()
    for name in lost:
        (out / name).unlink()
    before = contents(out)
    monkeypatch.setattr("paxsim.engines.gem5.find_gem5", lambda *_: None)
    with pytest.raises(UsageError, match="measured on gem5"):
        run(file, out, engine="Auto")
    assert contents(out) == before
    assert list(run(file, out)["engine"]) == ["model"]
    assert (out / "earlier/1/results.csv").read_text() == table


def test_another_study_takes_the_folder_only_on_request(tmp_path, out):
    (tmp_path / "other").mkdir()
    first, second = toy_study(tmp_path, PAX), toy_study(tmp_path / "other", PAX + "seed = 1")
    run(first, out)
    before = contents(out)
    with pytest.raises(UsageError, match=f"another study .{first}"):
        run(second, out)
    command = ("study", second, "--out", out, "--engine", "model")
    assert run_paxsim(*command).returncode == 2
    assert contents(out) == before
    assert run_paxsim(*command, "--replace").returncode == 0
    assert (out / "earlier/1/results.csv").read_bytes() == before["results.csv"]


def test_a_study_that_moved_is_the_same_study(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    run(toy_study(old, PAX), old / "out")
    old.rename(new)
    run(toy_study(new, PAX + "seed = 1"), new / "out")
    before = finished(new / "out")
    run((new / "study.toml").rename(new / "renamed.toml"), new / "out")
    assert finished(new / "out") == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('input = "00', 'input = "ff'),
        ('"-DIDLE_PER_BLOCK=40"', '"-DERROR=1"'),  # in base, which checks pax
    ],
)
def test_a_changed_check_is_made_again(tmp_path, out, old, new):
    kernels = shutil.copytree(TOY, tmp_path / "kernels")
    file = toy_study(tmp_path, PAX)
    edit(file, str(TOY), "kernels")
    assert list(run(file, out)["status"]) == ["ok"]
    edit(kernels / "workload.toml", old, new)
    assert list(run(file, out)["status"]) == ["failed"]


def test_only_the_code_that_measures_is_in_a_points_key(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "paxsim", ignore=lambda *_: ["__pycache__"])

    def digests():
        return {
            name: method_digest.__wrapped__(name, package) for name in ("run", "leak", "fabric")
        }

    def affected_by(name):
        before = digests()
        with (package / name).open("a") as file:
            file.write("CHANGED = 1\n")
        return [measure for measure, digest in digests().items() if digest != before[measure]]

    assert affected_by("cipher/driver.py") == affected_by("new.py") == ["run", "leak", "fabric"]
    assert affected_by("leak/ttest.py") == ["leak"]
    assert affected_by("fabric/compiler.py") == ["fabric"]
    assert affected_by("report/page.py") == affected_by("study/runner.py") == []
    before = digests()
    (package / "cipher").rename(package / "moved")
    assert digests() == before


def test_a_changed_way_of_measuring_runs_the_point_again(tmp_path, out, monkeypatch):
    file = toy_study(tmp_path, PAX)
    (first,) = run(file, out)["folder"]
    monkeypatch.setattr("paxsim.study.provenance.method_digest", lambda _: "another")
    (second,) = run(file, out)["folder"]
    assert first != second


def test_a_study_run_again_in_a_format_1_folder_deletes_nothing(tmp_path, out):
    shutil.copytree(FORMAT_1, out)
    (out / "figures").mkdir()
    for name, text in (("old.svg", "a chart"), (".published", "old.svg\n")):
        (out / "figures" / name).write_text(text)
    before = contents(out)
    with pytest.raises(UsageError, match="another study"):
        run(toy_study(tmp_path, PAX + "xlen = 64\nseed = 3", "toy.toml"), out)
    shutil.copytree(TOY, tmp_path / "toy")
    text = json.loads(before["study.json"])["study_file"]
    (tmp_path / "toy.toml").write_text("sections = []\n" + text)
    assert list(run(tmp_path / "toy.toml", out)["status"]) == ["ok", "ok", "failed"]
    assert set(before.values()) <= set(contents(out).values())
    assert not (out / "figures" / "old.svg").exists()


def test_an_axis_that_changed_no_figure_is_named(tmp_path, out, caplog):
    axes = 'isa = ["base", "pax"]\ncore = "inorder"\naes.latency = [1, 9]'
    run(toy_study(tmp_path, f"sections = []\n[axes]\n{axes}"), out)
    (warning,) = caplog.messages
    assert "aes.latency changes no figure" in warning


def test_commands_work_in_an_ascii_locale(tmp_path, out):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    file = toy_study(tmp_path, 'sections = []\n[grids."\\u2212\\u00b5"]\n[axes]')
    for command in (["list"], ["--help"], ["study", file, "--engine", "model", "--out", out]):
        done = run_paxsim(*command, env=ascii_locale)
        assert (done.returncode, done.stdout.isascii()) == (0, True)
    assert "\u2212\u00b5" in (out / "results.csv").read_text(encoding="utf-8")
    renamed = out.rename(tmp_path / "r\u00e9sultats")
    assert run_paxsim("report", renamed, env=ascii_locale).stdout == f"{renamed}/report.html\n"
