"""Finding gem5, telling its state, and explaining a run that fails."""

import json
import os

import pytest
from machine_probes import probe_program, run_probes

from paxsim.engines import select_engine
from paxsim.engines.gem5 import find_gem5, inspect_gem5
from paxsim.errors import RunError, UsageError
from paxsim.guest.harness import Call
from paxsim.isa import source_digest
from paxsim.util.paths import SRC


@pytest.fixture
def fake_gem5(tmp_path, monkeypatch):
    """Makes a script that answers the probe as a gem5 would."""
    monkeypatch.setenv("PAXSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("PAXSIM_GEM5", raising=False)

    def make(name="gem5.opt", script=None, **facts):
        answer = json.dumps({"version": "24.0.0.1", "riscv": True} | facts)
        path = tmp_path / name
        path.write_text("#!/bin/sh\n" + (script or f"echo 'paxsim-probe {answer}'") + "\n")
        path.chmod(0o755)
        return path

    return make


def test_the_option_wins_over_the_variable_and_the_variable_over_path(fake_gem5, monkeypatch):
    on_path, in_variable, given = map(fake_gem5, ("gem5.fast", "second", "third"))
    monkeypatch.setenv("PATH", os.devnull)
    assert find_gem5() is None
    monkeypatch.setenv("PATH", str(on_path.parent))
    assert find_gem5() == on_path
    monkeypatch.setenv("PAXSIM_GEM5", str(in_variable))
    assert (find_gem5(), find_gem5(given)) == (in_variable, given)


def test_a_named_gem5_that_is_not_there_is_refused(tmp_path, monkeypatch):
    with pytest.raises(UsageError, match=r"--gem5 names .* is a folder"):
        find_gem5(tmp_path)
    monkeypatch.setenv("PAXSIM_GEM5", str(tmp_path / "gem5.opt"))
    with pytest.raises(UsageError, match=r"PAXSIM_GEM5 names .* does not exist"):
        find_gem5()


@pytest.mark.parametrize(
    ("facts", "state", "remedy"),
    [
        ({}, "stock", f"EXTRAS={SRC}"),
        ({"riscv": False}, "stock", "lacks RISC-V"),
        ({"digest": "older", "tested": []}, "stale", f"EXTRAS={SRC}"),
        ({"script": "echo libpython is missing >&2; exit 127"}, "broken", "libpython is missing"),
    ],
)
def test_an_unusable_gem5_has_a_remedy(fake_gem5, facts, state, remedy):
    path = fake_gem5(**facts)
    info = inspect_gem5(path)
    assert info.state == state
    assert remedy in info.remedy
    with pytest.raises(UsageError, match=f"is {state}"):
        select_engine("gem5", path)


def test_a_rebuilt_gem5_is_inspected_again(fake_gem5):
    assert inspect_gem5(fake_gem5()).state == "stock"
    assert inspect_gem5(fake_gem5(digest=source_digest(), tested=["24.0.0.1"])).state == "fresh"


def test_a_repaired_gem5_is_not_remembered_as_broken(fake_gem5, tmp_path):
    path = fake_gem5(script=f"cat {tmp_path}/library")
    assert inspect_gem5(path).state == "broken"
    (tmp_path / "library").write_text('paxsim-probe {"version": "25.1", "riscv": true}\n')
    assert inspect_gem5(path).state == "stock"


@pytest.mark.parametrize("core", ["ideal", "inorder", "o3"])
@pytest.mark.parametrize(
    ("function", "message"),
    [
        ("read_null", "bad memory access at pc {:#x} .* nothing is mapped at 0x8"),
        ("run_reserved_encoding", "illegal instruction at pc {:#x} "),
    ],
)
def test_a_crash_is_explained_with_its_pc(engine, core, function, message):
    with pytest.raises(RunError, match=message.format(probe_program().symbols[function])):
        run_probes(engine, [Call(function)], core)


@pytest.mark.parametrize(
    ("function", "message"),
    [("run_ebreak", "at pc 0x.*ebreak"), ("call_unknown_system_call", "system call 4000")],
)
def test_a_request_that_gem5_cannot_serve_is_named(gem5, function, message):
    with pytest.raises(RunError, match=message):
        run_probes(gem5, [Call(function)], "ideal")


def test_a_missing_unit_is_named(engine):
    with pytest.raises(RunError, match=r"illegal instruction at pc .*bfmul\.count"):
        run_probes(engine, [Call("bfmul_chain", count=1)], "o3", None, {"bfmul.count": 0})


def test_an_endless_program_meets_the_cycle_limit(engine):
    pc = probe_program().symbols["spin"]
    with pytest.raises(RunError, match=f"cycle limit at pc {pc:#x} .* 20000 cycles.*--max-cycles"):
        run_probes(engine, [Call("spin")], "inorder", max_cycles=20_000)
