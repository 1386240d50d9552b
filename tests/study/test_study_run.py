import json
import os
import re
import shutil
import signal

import pytest
from study_support import (
    TOY,
    finished,
    processes_using,
    run_paxsim,
    start_paxsim,
    table,
    toy_study,
    wait_until,
)

import paxsim
from paxsim.commands._studies import SECTIONS, plan_of, run_and_report
from paxsim.engines.base import Wrapper
from paxsim.errors import UsageError
from paxsim.report.terminal import result_lines
from paxsim.stats import read_dump
from paxsim.study.runner import StudyOptions

NO_CHARTS = "sections = []\n"
PAIR = NO_CHARTS + 'baseline = {isa = "base"}\n[axes]\nisa = ["base", "pax"]\n'
NO_LIMIT = "max_cycles = 1_000_000_000_000\n"


def run(file, out, engine, **options):
    return run_and_report(plan_of(file), out, engine, StudyOptions(quiet=True, **options))


class Rebuilt(Wrapper):
    """An engine whose binary has changed."""

    version = digest = "another"

    def run(self, job, outdir):
        return self.engine.run(job, outdir)


class Crashing(Rebuilt):
    def run(self, job, outdir):
        if job.xlen == 32:
            os.kill(os.getpid(), signal.SIGKILL)
        return super().run(job, outdir)


def test_a_point_is_a_run_with_its_stats_and_its_origin(tmp_path, engine):
    out = tmp_path / "a folder's $name"
    base, pax = run(toy_study(tmp_path, PAIR + "seed = 7"), out, engine).rows
    alone = paxsim.measure("toy", isa="pax", seed=7, kernel_paths=[TOY], engine=engine.name)
    assert alone.drop(columns="host_seconds").iloc[0].to_dict().items() <= pax.items()
    assert set(alone.columns) <= set(table(out)[1])
    assert pax["speedup"] == base["cycles_per_op"] / pax["cycles_per_op"] > 4
    assert pax["break_even_bytes"] == 88  # 400 cycles more, won back at 40 a block
    assert read_dump(out / pax["folder"] / "stats.txt").values["system.cpu.numCycles"] > 0
    record = json.loads((out / pax["folder"] / "result.json").read_text())
    assert record["spec"]["seed"] == 7
    assert record["made_by"]["engine_digest"] == engine.digest
    assert "-DIDLE_PER_KEY=400" in record["made_by"]["programs"][0]["flags"]


def test_ciphers_with_different_blocks_are_compared_by_the_byte(tmp_path, model):
    file = toy_study(tmp_path, NO_CHARTS + 'baseline.workload = "aes128"\n[axes]')
    aes, toy = run(file, tmp_path / "out", model).rows
    assert toy["speedup"] == (aes["cycles_per_op"] / 16) / (toy["cycles_per_op"] / 8)


def test_a_point_may_be_a_leakage_test_and_its_verdict_is_printed(tmp_path, model):
    file = tmp_path / "study.toml"
    axes = 'workload = "aes128", isa = ["base", "pax"], test = "ttest", samples = 200'
    file.write_text(f'measure = "leak"\naxes = {{{axes}}}')
    lines = [line.split() for line in result_lines(run(file, tmp_path / "out", model), SECTIONS)]
    verdicts = {line[0]: line[3] for line in lines if line[:1] in (["base"], ["pax"])}
    assert verdicts == {"base": "leak", "pax": "no-leak-found"}


def test_only_what_changed_or_is_missing_runs_again(tmp_path, model):
    kernels, out = shutil.copytree(TOY, tmp_path / "kernels"), tmp_path / "out"
    file = toy_study(tmp_path, PAIR)
    file.write_text(file.read_text().replace(str(TOY), "kernels"))

    def ran(engine=model):
        before = finished(out).items()
        run(file, out, engine)
        return sorted(name.split("-")[2] for name, _ in finished(out).items() - before)

    def edit(path, old, new):
        path.write_text(path.read_text().replace(old, new))

    assert ran() == ["base", "pax"]
    first, report = finished(out), (out / "report.html").stat().st_mtime_ns
    assert ran() == []
    assert (out / "report.html").stat().st_mtime_ns == report
    edit(file, '"pax"]', '"PAX"]\n"mul.count" = 1  # the default')
    assert ran() == []
    edit(kernels / "toy.c", "static uint64_t", "// A comment moves every line.\nstatic uint64_t")
    assert ran() == []
    edit(kernels / "workload.toml", "KEY=400", "KEY=401")
    assert ran() == ["pax"]
    next(out.glob("points/*base*/result.json")).write_text('{"cut')
    assert ran() == ["base"]
    next(out.glob("points/*base*/result.json")).write_text("{}")
    assert ran() == ["base"]
    assert ran(Rebuilt(model)) == ["base", "pax"]
    edit(file, '"mul.count" = 1', '"mul.count" = 2')
    assert ran() == ["base", "pax"]
    assert len(finished(out)) == 2

    edit(file, '"mul.count" = 2', "")
    edit(kernels / "workload.toml", "KEY=401", "KEY=400")
    run(file, out, model)
    assert len(finished(out).items() & first.items()) == 1  # pax came back, and did not run


def test_a_kernel_edited_in_mid_study_gives_no_result_under_the_old_key(tmp_path, model):
    kernels = shutil.copytree(TOY, tmp_path / "kernels")
    file = toy_study(tmp_path, NO_CHARTS + "[axes]")
    file.write_text(file.read_text().replace(str(TOY), "kernels"))

    class Editing(Rebuilt):
        def run(self, job, outdir):
            source = kernels / "toy.c"
            source.write_text(source.read_text().replace("IDLE(IDLE_PER_KEY)", "IDLE(3)"))
            return super().run(job, outdir)

    (row,) = run(file, tmp_path / "out", Editing(model)).rows
    assert "changed after the study started" in row["error"]


def test_a_point_whose_tables_do_not_fit_stops_nothing(tmp_path, model):
    file = tmp_path / "study.toml"
    axes = 'workload="aes128", core="inorder", memory="scratchpad", scratchpad.size=[1024, 65536]'
    file.write_text(f"{NO_CHARTS}axes = {{{axes}}}")
    small, large = run(file, tmp_path / "out", model).rows
    assert "the scratchpad holds 1024" in small["error"]
    assert large["status"] == "ok"


def test_failures_are_reported_and_stop_nothing(tmp_path, model):
    axes = 'isa = ["wrong", "endless", "broken", "base"]\nmax_cycles = 1_000_000'
    out = tmp_path / "out"
    file = toy_study(tmp_path, f"{NO_CHARTS}[axes]\n{axes}")
    done = run_paxsim("study", file, "--out", out, "--engine", "model")
    assert done.returncode == 1
    assert "3 of 4 points failed" in done.stderr
    *failures, good = table(out)
    assert good["status"] == "ok"
    for row, cause in zip(failures, ("wrong output", "cycle limit", "undeclared"), strict=True):
        assert (row["status"], row["cycles_per_op"]) == ("failed", "")
        log = out / row["folder"] / "log.txt"
        assert str(log) in done.stderr
        assert cause in log.read_text()


def test_a_terminal_gets_a_bar_with_the_time_left(tmp_path, model):
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm"}
    command = ("study", toy_study(tmp_path, PAIR), "--out", tmp_path / "out", "--jobs", 1)
    shown = run_paxsim(*command, "--engine", "model", env=terminal).stderr
    assert re.search(r"running.*1/2.*about \d:\d\d:\d\d left", shown)


def test_a_hung_point_is_stopped_with_its_simulator(tmp_path, model):
    file = toy_study(tmp_path, f'{NO_CHARTS}[axes]\nisa = "endless"\n{NO_LIMIT}')
    (row,) = run(file, tmp_path / "out", model, timeout=1).rows
    assert "stopped after 1 s" in row["error"]
    wait_until(lambda: not processes_using(tmp_path / "out"), 10)


def test_a_crashed_worker_stops_nothing(tmp_path, model):
    file = toy_study(tmp_path, f"{NO_CHARTS}[axes]\nxlen = [32, 64]")
    crashed, good = run(file, tmp_path / "out", Crashing(model)).rows
    assert "process died" in crashed["error"]
    assert good["status"] == "ok"


@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGKILL)],
    ids=["ctrl-c", "sigkill"],
)
def test_a_killed_study_leaves_no_simulator_and_loses_no_point(tmp_path, engine, stop):
    out = tmp_path / "out"
    file = toy_study(tmp_path, f'{NO_CHARTS}[axes]\nisa = ["base", "endless"]\n{NO_LIMIT}')
    study = start_paxsim("study", file, "--out", out, "--engine", engine.name, "--jobs", 1)
    try:
        kept = wait_until(lambda: finished(out))
        wait_until(lambda: processes_using(out / ".unfinished"))
        stop(study.pid)
        assert "Traceback" not in study.communicate(timeout=60)[1]
    finally:
        study.kill()
    assert study.returncode in (130, -signal.SIGKILL)
    wait_until(lambda: not processes_using(out), 10)
    assert finished(out) == kept
    assert list(paxsim.load_results(out)["status"]) == ["ok", "pending"]


def test_killed_again_and_again_it_gives_the_same_table(tmp_path, model):
    file = toy_study(tmp_path, PAIR + f"seed = {list(range(8))}")
    out = tmp_path / "out"
    for points in (1, 7):
        study = start_paxsim("study", file, "--out", out, "--engine", "model", "--jobs", 2)
        try:
            kept = wait_until(lambda n=points: len(done := finished(out)) >= n and done)
        finally:
            study.kill()
            study.communicate()
        assert all(json.loads((p / "result.json").read_text()) for p in out.glob("points/*"))
    run(file, out, model)
    run(file, tmp_path / "unbroken", model)
    assert kept.items() <= finished(out).items()
    assert table(out) == table(tmp_path / "unbroken")
    assert not (out / ".unfinished").exists()


def test_a_second_study_is_kept_out_of_the_folder(tmp_path, model):
    out = tmp_path / "out"
    endless = toy_study(tmp_path, f'isa = "endless"\n{NO_LIMIT}', "endless.toml")
    first = start_paxsim("study", endless, "--out", out, "--engine", "model")
    try:
        wait_until((out / "study.json").exists)
        with pytest.raises(UsageError, match="another study"):
            run(toy_study(tmp_path, PAIR), out, model)
    finally:
        first.kill()
        first.communicate()
    assert json.loads((out / "study.json").read_text())["name"] == "endless"


def test_a_folder_of_other_results_is_not_overwritten(tmp_path, model):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(UsageError, match=r"would overwrite its results\.csv"):
        run(toy_study(tmp_path, PAIR), tmp_path, model)
    assert (tmp_path / "results.csv").read_text() == "mine"
