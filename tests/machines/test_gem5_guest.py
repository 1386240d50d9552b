"""paxsim's parts in a user's own gem5 script, and edits to the System of build_system."""

import json
from pathlib import Path

import pytest
from gem5_scripts import expected_sum, script_that, table_sum
from machine_probes import probe_program, walk

from paxsim.build.compiler import run_tool
from paxsim.build.toolchain import build_program
from paxsim.engines import Job
from paxsim.errors import UsageError
from paxsim.guest.harness import job_for
from paxsim.machine import resolve_machine
from paxsim.stats import read_dump
from paxsim.util.paths import CONFIGS, HARNESS
from paxsim.workload.programs import prepare

HERE = Path(__file__).parent
AT_THE_SCRATCHPAD = "-Wl,--section-start=.tables=0x40000000"


def stats_in(tmp_path):
    return read_dump(tmp_path / "m5out" / "stats.txt").values


def bare_program(folder, table_bytes, *options):
    """Exits with a byte that it reads from its table."""
    (folder / "bare.S").write_text(
        ".globl _start\n_start: lui a0, %hi(table); lbu a0, %lo(table)(a0); li a7, 93; ecall\n"
        f'.section .tables, "a"\ntable: .fill {table_bytes}, 1, 7\n'
    )
    flags = ["-nostdlib", "-march=rv64im", "-mabi=lp64", "-Wl,--no-relax", *options]
    run_tool("gcc", [*flags, folder / "bare.S", "-o", folder / "bare.elf"], "linking")
    return folder / "bare.elf"


SCRATCHPAD = resolve_machine("inorder", "scratchpad", {"scratchpad.size": 4096})
MISPLACED = [(16, [], AT_THE_SCRATCHPAD), (5000, [AT_THE_SCRATCHPAD], "scratchpad.size=8192")]


@pytest.mark.parametrize(("size", "options", "remedy"), MISPLACED)
def test_exec_refuses_tables_that_would_miss_the_scratchpad(tmp_path, size, options, remedy):
    with pytest.raises(UsageError, match=remedy):
        prepare(bare_program(tmp_path, size, *options), None, "base", SCRATCHPAD)


@pytest.mark.parametrize(("size", "options", "remedy"), MISPLACED)
def test_so_does_gem5_by_itself(run_gem5, tmp_path, size, options, remedy):
    machine = ["--core=inorder", "--memory=scratchpad", "--set=scratchpad.size=4096"]
    child = run_gem5(*machine, bare_program(tmp_path, size, *options))
    assert child.returncode == 2
    assert remedy in child.stderr


def test_tables_linked_as_the_error_says_are_read_from_the_scratchpad(engine, tmp_path):
    elf, xlen = prepare(bare_program(tmp_path, 16, AT_THE_SCRATCHPAD), None, "base", SCRATCHPAD)
    outcome = engine.run(Job(elf, xlen, SCRATCHPAD), tmp_path / "out")
    assert outcome.exit_code == 7
    assert read_dump(outcome.stats).values["system.scratchpad.reads"] == 1


def test_a_classic_script_gets_a_scratchpad_above_its_memory(run_gem5, tmp_path):
    change = (
        "system.mem_ranges = [objects.AddrRange('5GiB')]\n"
        "system.memory.range, system.mmap_using_noreserve = system.mem_ranges[0], True\n"
        "from pax import add_scratchpad\nadd_scratchpad(system, system.cpu)"
    )
    program = bare_program(tmp_path, 16, AT_THE_SCRATCHPAD)
    child = run_gem5(program, "minor", script=script_that(tmp_path, change, "root = "))
    assert child.returncode == 7, child.stderr
    assert stats_in(tmp_path)["system.scratchpad.reads"] == 1


def edited(run_gem5, tmp_path, change, settings=None):
    """The cycles of a chain of loads, and gem5's config.ini, after `change` to paxsim's machine."""
    job = job_for(probe_program(), [walk("walk", 32, 64, 40, stats=True)], resolve_machine())
    (tmp_path / "input").write_bytes(job.stdin)
    (tmp_path / "edit.py").write_text(
        f"import sys, m5\nfrom m5.objects import *\nsys.path.append({str(CONFIGS)!r})\n"
        "from pax import build_system, resolve_machine\n"
        f"machine = resolve_machine('inorder', 'cache', {settings!r})\n"
        f"system = build_system(machine, {str(job.elf)!r})\n{change}\n"
        "root = Root(full_system=False, system=system)\n"
        "m5.instantiate()\nsys.exit(m5.simulate().getCode())\n"
    )
    child = run_gem5(script=tmp_path / "edit.py")
    assert child.returncode == 0, child.stderr
    config = (tmp_path / "m5out" / "config.ini").read_text()
    return stats_in(tmp_path)["system.cpu.numCycles"], config


def test_latencies_set_after_build_system_count_core_cycles_at_any_clock(run_gem5, tmp_path):
    settings = {"l1d.latency": 4, "l2.latency": 20, "core.mhz": 2000, "memory.latency": 200}
    change = (
        "system.cpu.dcache.tag_latency = system.cpu.dcache.data_latency = 4\n"
        "system.l2.tag_latency = system.l2.data_latency = 20\nsystem.clk_domain.clock = '2GHz'"
    )
    assert edited(run_gem5, tmp_path, change)[0] == edited(run_gem5, tmp_path, "", settings)[0]


DDR4 = "MemCtrl(dram=DDR4_2400_8x8(range=system.mem_ranges[0]))"


@pytest.mark.parametrize(
    "memory",
    [
        f"system.memory = {DDR4}",
        f"system.dram = {DDR4}\nsystem.dram.port = system.membus.mem_side_ports",
    ],
)
def test_parts_of_build_system_can_be_replaced(run_gem5, tmp_path, memory):
    change = (
        f"system.cpu.branchPred = LTAGE()\n{memory}\n"
        "system.cpu.dcache = Cache(size='8KiB', assoc=2, tag_latency=6, data_latency=6,\n"
        "    response_latency=1, mshrs=4, tgts_per_mshr=8)"
    )
    cycles, config = edited(run_gem5, tmp_path, change)
    assert cycles > 6 * 64 * 40
    assert "type=LTAGE" in config
    assert "type=DRAMInterface" in config
    assert "type=SimpleMemory" not in config


def test_add_pax_leaves_a_plain_programs_cycles_unchanged(run_gem5, tmp_path):
    program = build_program([HERE / "plain_work.c"], 64, plain_sources=[HARNESS / "stdio.c"])
    seeds = range(20)
    child = run_gem5(CONFIGS, program.elf, *map(str, seeds), script=HERE / "pool_config.py")
    assert child.returncode == 0, child.stderr
    without, with_pax = (
        [int((tmp_path / "m5out" / f"cycles-{seed}-{has_pax}").read_text()) for seed in seeds]
        for has_pax in (False, True)
    )
    assert with_pax == without
    assert len(set(without)) > 15


@pytest.mark.parametrize("option", ["--switch-at", "--checkpoint-at"])
def test_a_count_past_the_programs_end_is_an_error(run_gem5, tmp_path, option):
    (tmp_path / "m5out" / "checkpoint").mkdir(parents=True)
    (tmp_path / "m5out" / "checkpoint" / "m5.cpt").write_text("earlier")
    child = run_gem5("--core=o3", f"{option}=100000", bare_program(tmp_path, 16))
    assert child.returncode == 1
    assert f"Lower {option}" in child.stderr
    assert ("is an earlier run's" in child.stderr) == (option == "--checkpoint-at")
    assert (tmp_path / "m5out" / "checkpoint" / "m5.cpt").read_text() == "earlier"
    assert not (tmp_path / "m5out" / "ending.json").exists()


def test_another_programs_checkpoint_is_refused_and_leaves_no_stale_ending(run_gem5, tmp_path):
    run_gem5("--checkpoint-at=20000", "--checkpoint=saved", table_sum())
    assert json.loads((tmp_path / "m5out" / "ending.json").read_text())["how"] == "exit"
    child = run_gem5("--restore=saved", bare_program(tmp_path, 16))
    assert child.returncode == 2
    assert "checkpoint of another program" in child.stderr
    assert not {"ending.json", "config.ini"} & {f.name for f in (tmp_path / "m5out").iterdir()}

    (tmp_path / "saved" / "program-digest").unlink()  # as in a checkpoint of 0.1.0
    assert expected_sum() in run_gem5("--restore=saved", table_sum()).stdout
