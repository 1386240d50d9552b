"""configs/run.py and the examples, run by gem5 alone."""

import re
import shutil
from pathlib import Path

import pytest
from gem5_scripts import INPUT, expected_sum, script_that, table_sum
from machine_probes import probe_program

from paxsim.guest.harness import Call, job_for
from paxsim.machine import resolve_machine
from paxsim.stats import read_dump
from paxsim.util.paths import CONFIGS, PACKAGE, SRC


def test_help_lists_the_options(run_gem5):
    child = run_gem5("--help")
    assert child.returncode == 0
    assert "--restore" in child.stdout


def test_a_program_gets_its_arguments_and_gives_the_exit_status(run_gem5):
    options = ["--core", "o3-4x2", "--memory", "cache", "--set", "ptlu.latency=2"]
    child = run_gem5(*options, table_sum(32), "--", "one", "--two")
    assert f"{expected_sum()} --two" in child.stdout
    assert child.returncode == 2


def test_the_timing_cpu_runs_beside_a_scratchpad(run_gem5, tmp_path):
    child = run_gem5("--timing-cpu", "--core", "inorder", "--memory", "scratchpad", table_sum())
    assert expected_sum() in child.stdout
    assert "BaseTimingSimpleCPU" in (tmp_path / "m5out" / "config.ini").read_text()


@pytest.mark.parametrize(("first", "second"), [("ideal", "o3"), ("o3", "inorder")])
def test_tables_and_input_survive_a_checkpoint(run_gem5, tmp_path, first, second):
    saving = run_gem5("--core", first, "--checkpoint-at=20000", "--checkpoint=saved", table_sum())
    assert expected_sum() in saving.stdout
    whole = read_dump(tmp_path / "m5out" / "stats.txt").values["system.ptlu.reads"]
    restoring = run_gem5("--core", second, "--memory", "cache", "--restore=saved", table_sum())
    assert expected_sum() in restoring.stdout
    assert 0 < read_dump(tmp_path / "m5out" / "stats.txt").values["system.ptlu.reads"] < whole


def test_a_checkpoint_keeps_its_scratchpad(run_gem5):
    machine = ["--core=inorder", "--memory=scratchpad"]
    run_gem5(*machine, "--checkpoint-at=20000", "--checkpoint=saved", table_sum())
    assert expected_sum() in run_gem5(*machine, "--restore=saved", table_sum()).stdout
    assert "with --memory scratchpad" in run_gem5("--restore=saved", table_sum()).stderr


@pytest.mark.parametrize(("first", "second"), [("ideal", "o3"), ("o3", "inorder")])
def test_tables_survive_a_cpu_switch(run_gem5, tmp_path, first, second):
    machine = ["--core", second, "--memory", "scratchpad"]
    child = run_gem5(*machine, "--switch-from", first, "--switch-at=20000", table_sum())
    assert expected_sum() in child.stdout
    stats = read_dump(tmp_path / "m5out" / "stats.txt").values
    assert 0 < stats["system.ptlu.reads"] < 1000 * len(INPUT)


def test_the_stock_decoder_knows_no_pax(run_gem5):
    assert "Unknown instruction" in run_gem5("--stock-decoder", table_sum()).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.elf"], "cannot read the program"),
        (["input"], "not a RISC-V executable"),
        (["--set", "l1d.sise=4096", "input"], "Did you mean 'l1d.size'"),
        (["--restore", "nowhere", None], "holds no checkpoint"),
    ],
)
def test_bad_usage_gets_one_line(run_gem5, arguments, message):
    child = run_gem5(*(argument or table_sum() for argument in arguments))
    assert child.returncode == 2
    assert message in child.stderr
    assert "Traceback" not in child.stderr


@pytest.mark.parametrize("script", ["classic.py", "standard_library.py"])
def test_three_lines_add_pax_to_a_users_config(run_gem5, tmp_path, script):
    # The standard library asks for Ruby's protocol even where it uses none, and fails in a gem5
    # that was built without Ruby.
    (tmp_path / "start.py").write_text(
        "import runpy\n"
        "from m5.defines import buildEnv\n"
        "buildEnv['PROTOCOL'] = buildEnv['PROTOCOL'] or 'MI_example'\n"
        f"runpy.run_path({str(CONFIGS / 'examples' / script)!r})\n"
    )
    child = run_gem5(table_sum(), script=tmp_path / "start.py")
    assert expected_sum() in child.stdout, child.stderr


@pytest.mark.parametrize("cpu", ["minor", "o3"])
def test_a_users_cpu_gets_the_units_with_their_latency(run_gem5, tmp_path, cpu):
    calls = [Call("ldexsc_chain", count=1), Call("ptlu_chain", count=40, stats=True)]
    job = job_for(probe_program(), calls, resolve_machine())
    (tmp_path / "input").write_bytes(job.stdin)
    assert run_gem5(job.elf, cpu, script=CONFIGS / "examples" / "classic.py").returncode == 0
    stats = read_dump(tmp_path / "m5out" / "stats.txt").values
    assert stats["system.cpu.numCycles"] / stats["system.ptlu.reads"] == pytest.approx(2, rel=0.1)


@pytest.mark.parametrize("arrangement", ["cores", "threads", "switch"])
def test_each_thread_of_a_users_config_has_its_own_tables(run_gem5, tmp_path, arrangement):
    script = Path(__file__).with_name("several_threads_config.py")
    child = run_gem5(CONFIGS, table_sum(), arrangement, script=script)
    assert child.returncode == 0, child.stderr
    for thread in range(2):
        assert expected_sum() in (tmp_path / "m5out" / f"output{thread}").read_text()
    stats = read_dump(tmp_path / "m5out" / "stats.txt").values
    assert stats["system.ptlu0.reads"] == stats["system.ptlu1.reads"] == 1000 * len(INPUT)
    if arrangement == "cores":  # the second has a slower PTLU
        assert stats["system.cpu1.numCycles"] > 1.5 * stats["system.cpu0.numCycles"]


@pytest.fixture
def wheel_data(tmp_path):
    installed = tmp_path / "site-packages" / "paxsim"
    shutil.copytree(PACKAGE, installed, ignore=shutil.ignore_patterns("data", "__pycache__"))
    for folder in (CONFIGS, SRC):
        shutil.copytree(folder, installed / "data" / folder.name)
    return installed / "data"


def test_the_configs_find_paxsim_in_a_wheels_layout(run_gem5, wheel_data):
    assert expected_sum() in run_gem5(table_sum(), script=wheel_data / "configs" / "run.py").stdout


def test_the_configs_refuse_a_stale_gem5(run_gem5, wheel_data):
    (wheel_data / "src" / "newer.hh").touch()
    child = run_gem5(table_sum(), script=wheel_data / "configs" / "run.py")
    assert child.returncode == 2
    assert re.fullmatch(f".* is stale.* EXTRAS={wheel_data / 'src'}.\n", child.stderr)


def test_the_configs_refuse_a_gem5_without_the_extension(run_gem5, tmp_path):
    (tmp_path / "stock.py").write_text(
        f"import sys\nsys.path.append({str(CONFIGS)!r})\n"
        "sys.modules['m5.paxsim_build'] = None\n"
        "import pax\n"
    )
    child = run_gem5(script=tmp_path / "stock.py")
    assert child.returncode == 2
    assert re.fullmatch(f".* lacks the PAX extension.* EXTRAS={SRC}.\n", child.stderr)


SLOW_ALUS = (
    "system.cpu.fuPool = objects.FUPool(FUList=[objects.ReadPort(count=1), objects.RdWrPort(), "
    "objects.IntMultDiv(), "
    "objects.FUDesc(count=4, opList=[objects.OpDesc(opClass='IntAlu', opLat=9)])])"
)


def test_a_pool_set_before_add_pax_takes_effect_in_every_version(run_gem5, tmp_path):
    cycles = []
    for change in ("", SLOW_ALUS):
        child = run_gem5(table_sum(), script=script_that(tmp_path, change, "add_pax("))
        assert expected_sum() in child.stdout, child.stderr
        cycles.append(read_dump(tmp_path / "m5out" / "stats.txt").values["system.cpu.numCycles"])
    assert cycles[1] > 2 * cycles[0]


@pytest.mark.parametrize(
    ("cpu", "change"),
    [("o3", SLOW_ALUS), ("minor", "system.cpu.executeFuncUnits = objects.MinorDefaultFUPool()")],
)
def test_a_pool_set_after_add_pax_is_refused(run_gem5, tmp_path, cpu, change):
    child = run_gem5(table_sum(), cpu, script=script_that(tmp_path, change, "root = "))
    assert child.returncode
    assert "unit pool before add_pax" in child.stderr


@pytest.mark.parametrize(
    ("core", "loss", "key"),
    [
        ("o3", "for q in issue_queues(cpu): q.fuPool.FUList[1].opList[0].opLat = 7", "mul.latency"),
        ("o3", "for q in issue_queues(cpu): setattr(q, size_parameter(q), 9)", "core.iq"),
        ("inorder", "cpu.executeFuncUnits.funcUnits[1].opLat = 7", "mul.latency"),
        ("inorder", "cpu.dcache.assoc = 8", "l1d.assoc"),
    ],
)
def test_a_machine_that_is_not_the_one_asked_for_is_refused(run_gem5, tmp_path, core, loss, key):
    (tmp_path / "lossy.py").write_text(
        f"import runpy, sys\nsys.path.append({str(CONFIGS)!r})\n"
        "import pax.system\nfrom pax.gem5_versions import issue_queues, size_parameter\n"
        "faithful = pax.system.build_system\n"
        "def lossy(*arguments, **options):\n"
        "    system = faithful(*arguments, **options)\n"
        f"    cpu = system.cpu\n    {loss}\n    return system\n"
        "pax.system.build_system = lossy\n"
        f"runpy.run_path({str(CONFIGS / 'run.py')!r}, run_name='__m5_main__')\n"
    )
    child = run_gem5(f"--core={core}", "--memory=cache", table_sum(), script=tmp_path / "lossy.py")
    assert child.returncode == 1
    assert f"gem5 built a machine with {key} = " in child.stderr
    assert "sum" not in child.stdout
