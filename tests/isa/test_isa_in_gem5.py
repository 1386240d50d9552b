"""What only gem5 has: its traces, its Timing CPU and its own decoder."""

import re
import subprocess

import pytest
from isa_programs import assemble, source_file
from isa_random_programs import SETS, every_instruction

from paxsim.build.toolchain import build_program
from paxsim.cipher.calls import data_call, key_of, set_key_call
from paxsim.engines.gem5_binary import QUIET
from paxsim.guest.harness import job_for
from paxsim.run.request import make_spec
from paxsim.spec import program_for
from paxsim.stats import read_dump
from paxsim.util.paths import CONFIGS


def run_script(gem5, folder, *arguments, flags=()):
    command = [gem5.info.path, *QUIET, f"--outdir={folder}", *flags, CONFIGS / "run.py"]
    command += [f"--stdout={folder / 'stdout'}", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("w", [32, 64, 128])
def test_every_instruction_on_the_timing_cpu(gem5, w, tmp_path):
    case = every_instruction(w)
    machine = ["--core=inorder", "--memory=cache", "--set=cache.line=64", f"--set=ptlu.sets={SETS}"]
    run_script(gem5, tmp_path, "--timing-cpu", *machine, case.program.elf)
    assert case.mistakes((tmp_path / "stdout").read_bytes())[:5] == []


def test_the_traces_name_our_instructions(gem5, tmp_path):
    lines = ["ptw1.3 a0, a1", "ptr.x.8 a0, a1, a2", "shrp t0, a1, a2, 9", "vbyteperm v1, v2, v3"]
    program = assemble("\n".join(["li a0, 5", *lines]), vectors=True)
    trace = run_script(gem5, tmp_path, program.elf, flags=["--debug-flags=Exec,Pax,Ptlu"])
    for line in lines:
        assert re.search(rf"0x\w+ @main\S* +: {re.escape(line)} ", trace)
        assert f"Committed {line}" in trace
    assert "changes row 5 of set 0" in trace


def test_the_tables_stats_have_units(gem5, tmp_path):
    run_script(gem5, tmp_path, assemble("pti a0, 0(s0)", data=bytes(32)).elf)
    stats = (tmp_path / "stats.txt").read_text()
    assert re.search(r"^system\.ptlu\.rowLoads +1 .*\(Count\)$", stats, re.M)


@pytest.mark.parametrize("core", ["ideal", "inorder-2x1", "o3-8x2"])
def test_our_decoder_costs_an_ordinary_program_no_cycle(gem5, core, tmp_path):
    memory = "perfect" if core == "ideal" else "cache"
    spec = make_spec("aes128", core=core, memory=memory)
    calls = [set_key_call(spec, key_of(spec)), data_call(spec, bytes(range(256)))]
    job = job_for(program_for(spec), calls, spec.machine)
    (tmp_path / "stdin").write_bytes(job.stdin)

    def cycles(*options):
        machine = [f"--core={core}", f"--memory={memory}", f"--stdin={tmp_path / 'stdin'}"]
        run_script(gem5, tmp_path, *machine, *options, job.elf)
        return read_dump(tmp_path / "stats.txt").values["system.cpu.numCycles"]

    assert cycles() == cycles("--stock-decoder") > 1000


@pytest.mark.parametrize("xlen", [32, 64])
def test_stats_are_dumped_once_whatever_the_registers_hold(gem5, xlen, tmp_path):
    text = """#include "guest.h"
    int main(void) {
        __asm__ volatile("li a0, 99; li a1, 99; li a2, 99; li a3, 0" ::: "a0", "a1", "a2", "a3");
        guest_dump_stats();
        for (volatile int i = 0; i < 200; i++);
    }"""
    run_script(gem5, tmp_path, build_program([source_file("dump.c", text)], xlen).elf)
    assert (tmp_path / "stats.txt").read_text().count("Begin Simulation") == 2
