"""Plug-ins give the right results and cycles on both engines."""

import re
import shutil
import subprocess

import pytest
from isa_programs import assemble, cycles_each, run, source_file, words
from plugin_programs import FILE, PLUGINS, branching_program, expected

from paxsim.build.compiler import Compiler
from paxsim.build.toolchain import build_program
from paxsim.engines.gem5_binary import QUIET
from paxsim.errors import RunError
from paxsim.stats import read_dump
from paxsim.stats.stalls import instruction_mix
from paxsim.util.paths import CONFIGS

SPECULATIVE = {"ptlu.writes": "speculative"}
PIPELINES = ["inorder", "inorder-4x2", "o3"]


@pytest.mark.parametrize(
    ("core", "xlen", "branches"),
    [("ideal", 64, 10_000), ("inorder", 64, 10_000), ("o3", 64, 10_000), ("o3", 32, 1000)],
)
def test_results_are_exact_behind_unpredictable_branches(engine, core, xlen, branches, tmp_path):
    settings = SPECULATIVE if core == "o3" else {}
    outcome = run(engine, branching_program(xlen, branches), tmp_path, core, settings=settings)
    results, adds = expected(xlen, branches)
    assert words(outcome.stdout, xlen) == results

    stats = read_dump(outcome.stats).values
    assert stats["system.cpu.decoder.committed::mac_add"] == adds
    mix = instruction_mix(outcome.stats, PLUGINS)
    assert (mix["mac"], mix["box"], mix["custom"]) == (2 * branches + 1, branches - adds, adds)
    if core != "ideal":
        assert stats["system.cpu.branchPred.condIncorrect"] > 0.4 * branches


@pytest.mark.parametrize("core", PIPELINES)
def test_a_chain_takes_its_length_times_the_latency(engine, core, tmp_path):
    chains = {
        "mac.add a2, a0, a1": 3,  # through the state alone
        "sumdiff a0, a2, a1": 3,
        "li a0, 0; sumdiff a0, a2, a1": 3,  # through the second result alone
        "mac.slow a0, a0, a1": 7,
        "box.forget": 4,
        "quotient a0, a0, s0": 3,
        "mac.peek a2, a0": 1,  # readers of the state do not wait for one another
        "split a0, a2, a1; li a1, 0": 2 if core == "inorder" else 1,  # the old rd is not read
    }
    settings = {"mac.latency": 3}
    cycles = cycles_each(engine, tmp_path, core, settings, chains, PLUGINS)
    assert dict(zip(chains, cycles, strict=True)) == pytest.approx(chains, abs=0.05)


def test_a_units_latencies_share_its_copies_on_o3(engine, tmp_path):
    snippets = ["mac.slow a2, a0, a1; mac.peek a3, a0", "quotient a2, a0, s0; xtea.mix a3, a0, a1"]
    settings = {"mac.pipelined": False, "custom.count": 1}
    cycles = cycles_each(engine, tmp_path, "o3", settings, snippets, PLUGINS)
    assert cycles == pytest.approx([7 + 2, 2], abs=0.05)


@pytest.mark.parametrize("core", ["ideal", "o3"])
def test_loads_vectors_and_odd_destinations(engine, core, tmp_path):
    body = """
        addi a0, s0, 8;  li a1, 1;  lw.back a2, a0, a1;  EMIT a2
        li a0, 5;  li a1, 3;  sumdiff a0, a0, a1;  EMIT a0
        li a0, 5;  sumdiff a0, zero, a1;  EMIT a0;  EMIT zero
        li a0, 5;  sumdiff zero, a0, a1;  EMIT a0;  EMIT zero
        vl1re8.v v1, (s0);  vl1re8.v v2, (s0);  vsplit v3, v1, v2
        vs1r.v v3, (s1);  addi s1, s1, 16;  vs1r.v v2, (s1);  addi s1, s1, 16
    """
    data = bytes(range(16))
    outcome = run(engine, assemble(body, 64, data, True, PLUGINS), tmp_path, core)
    low, high = words(data)
    assert words(outcome.stdout) == [
        low >> 32,
        20,
        5,
        0,
        -15 % 2**64,
        0,
        2 * low,
        2 * high,
        high,
        0,
    ]


@pytest.mark.parametrize(
    ("code", "settings", "message"),
    [
        (
            "quotient a0, a0, zero",
            {},
            r"at pc \w+ .*quotient \(own.ini:\d+\) crashed on rs1 = 0x9,",
        ),
        ("box.swap a0, a0, a0", {}, r"box.swap \(own.ini:\d+\) crashed"),
        ("mac.slow a0, a0, a0", {"mac.count": 0}, "mac.slow needs the mac unit.*set mac.count"),
    ],
)
def test_a_fault_names_the_instruction(engine, code, settings, message, tmp_path):
    with pytest.raises(RunError, match=message):
        run(
            engine,
            assemble(f"li a0, 9\n{code}", plugins=PLUGINS),
            tmp_path,
            "o3",
            settings=settings,
        )


def test_the_programs_own_crash_is_not_blamed_on_a_plugin(engine, tmp_path):
    program = assemble("mac.add a0, a0, a0\nld a0, 8(zero)", plugins=PLUGINS)
    with pytest.raises(RunError, match=r"bad memory access at pc \w+ .* mapped at 0x8"):
        run(engine, program, tmp_path)


C_PROGRAM = """
#include <stdio.h>
#include "pax.h"

int main(void)
{
    for (int i = 0; i < 5; i++)
        pax_mac_add(3, 4);
    const long before = pax_mac_peek(0);
    pax_mac_add(1, 1);
    int pair[] = {0, 5}, *at = pair;
    const long sum = pax_sumdiff(100, ++at, 2);
    pax_box_swap(0, 7);
    pax_box_forget();
    printf("%ld %ld %ld %d %ld", before, (long)pax_mac_peek(0), sum, *at, (long)pax_box_swap(0, 0));
}
"""


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_c_keeps_every_change_of_state_in_order(model, compiler, tmp_path):
    if not shutil.which(compiler) and compiler == "clang":
        pytest.skip("needs clang")
    source = source_file("own.c", C_PROGRAM)
    program = build_program([source], 64, compiler=Compiler(compiler, "O3"), plugins=PLUGINS)
    assert run(model, program, tmp_path).stdout == b"60 61 110 90 7"


@pytest.fixture
def script(gem5, tmp_path):
    """Runs a gem5 script. Returns gem5's own output."""

    def run_script(*arguments, flags=(), status=0):
        command = [gem5.info.path, *QUIET, *flags, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run_script


@pytest.fixture
def run_py(script, tmp_path):
    def results(*options):
        program = branching_program(64, 500).elf
        script(CONFIGS / "run.py", f"--instructions={FILE}", "--stdout=out", *options, program)
        return words((tmp_path / "out").read_bytes())

    return results


@pytest.mark.parametrize(("first", "second"), [("ideal", "o3"), ("o3", "inorder")])
def test_state_survives_a_checkpoint_and_a_switch(run_py, first, second):
    right, _ = expected(64, 500)
    assert run_py(f"--core={first}", "--checkpoint-at=4000", "--checkpoint=saved") == right
    assert run_py(f"--core={second}", "--restore=saved") == right
    assert run_py(f"--core={second}", f"--switch-from={first}", "--switch-at=4000") == right


def test_a_checkpoint_of_other_state_is_refused(run_py, script, tmp_path):
    run_py("--checkpoint-at=4000", "--checkpoint=saved")
    (tmp_path / "new.ini").write_text(FILE.read_text().replace("uint64_t sum;", "uint32_t n, sum;"))
    options = ["--instructions=new.ini", "--restore=saved", branching_program(64, 500).elf]
    assert b"the unit mac declared other state" in script(CONFIGS / "run.py", *options, status=1)


def test_the_trace_names_the_instructions(script):
    lines = ["sumdiff a0, a1, a2", "mac.peek t0, a1", "box.forget"]
    program = assemble("\n".join(lines), plugins=PLUGINS).elf
    trace = script(
        CONFIGS / "run.py", "--instructions", FILE, program, flags=["--debug-flags=Exec"]
    )
    for line in lines:
        assert re.search(rf"@main\S* +: {re.escape(line)} ", trace.decode())


@pytest.mark.parametrize("cpu", ["minor", "o3"])
def test_add_pax_takes_instructions(script, cpu, tmp_path):
    text = (CONFIGS / "examples" / "classic.py").read_text()
    text = text.replace("Path(__file__).resolve().parents[1]", repr(str(CONFIGS)))
    text = text.replace('{"ptlu.latency": 2}', f'{{"mac.latency": 9}}, instructions={str(FILE)!r}')
    (tmp_path / "mine.py").write_text(text)
    printed = script("mine.py", branching_program(64, 500).elf, cpu)
    assert b"".join(word.to_bytes(8, "little") for word in expected(64, 500)[0]) in printed

    chain = assemble(
        "li a0, 100\n1: .rept 8\nmac.add a1, a1, a1\n.endr\naddi a0, a0, -1\nbnez a0, 1b",
        plugins=PLUGINS,
    )
    cycles = []
    for latency in (9, 19):
        (tmp_path / "mine.py").write_text(text.replace(": 9}", f": {latency}}}"))
        script("mine.py", chain.elf, cpu)
        cycles.append(read_dump(tmp_path / "m5out" / "stats.txt").values["system.cpu.numCycles"])
    assert (cycles[1] - cycles[0]) / 800 == pytest.approx(10, abs=0.2)
