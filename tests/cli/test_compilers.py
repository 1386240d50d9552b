"""The compiler and its optimisation level as options of a run."""

import json
import logging
import shutil

import pytest
from typer.testing import CliRunner

import paxsim
from paxsim.commands._app import build_app
from paxsim.errors import RunError, UsageError
from paxsim.run.request import make_spec
from paxsim.spec import program_for

needs_clang = pytest.mark.skipif(not shutil.which("clang"), reason="clang is not installed")

KERNEL = """
#include <string.h>
#include "kernel.h"
#include "pax.h"
#include "step.h"
static uint8_t mask;
void kernel_set_encrypt_key(const uint8_t *key, size_t bytes) { memcpy(&mask, key, bytes); }
void kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out)
{ for (size_t i = 0; i < blocks; i++) out[i] = pax_lbu_x(in, i) ^ mask ^ STEP; }
"""
ASSEMBLY = """
#include "kernel.h"
FUNCTION kernel_set_encrypt_key
    ret
FUNCTION kernel_encrypt
1:  lbu t0, 0(a0); xori t0, t0, 1; sb t0, 0(a2)
    addi a0, a0, 1; addi a2, a2, 1; addi a1, a1, -1
    bnez a1, 1b
    ret
"""
MANIFEST = """
[workloads.mask]
title = "Mask"
block_bytes = 1
key_bytes = [1]
known_answer = {key = "01", input = "02", output = "03", source = "its definition"}
[variants.base]
isa = "indexed"
sources = ["mask.c"]
[variants.fixed]
isa = "indexed"
sources = ["mask.c"]
flags = ["-O1", "-fno-tree-reassoc"]
[variants.assembly]
isa = "base"
sources = ["mask.S"]
"""


@pytest.fixture
def kernels(tmp_path):
    files = {"mask.c": KERNEL, "mask.S": ASSEMBLY, "workload.toml": MANIFEST}
    for name, text in (files | {"step.h": "#define STEP 0\n"}).items():
        (tmp_path / name).write_text(text)
    return tmp_path


def program(kernels, **options):
    return program_for(make_spec("mask", kernel_paths=[kernels], **options))


@pytest.mark.parametrize(
    "choice", [{"opt": "Os"}, pytest.param({"compiler": "clang"}, marks=needs_clang)], ids=str
)
def test_a_choice_rebuilds_the_kernel_and_not_the_harness(kernels, choice):
    usual, chosen = program(kernels), program(kernels, **choice)
    assert len(set(chosen.objects) - set(usual.objects)) == 1


@needs_clang
def test_clang_gives_right_outputs_and_other_cycles(engine):
    gcc, clang = (
        paxsim.measure("twofish", isa="pax", engine=engine.name, compiler=name).iloc[0]
        for name in ("gcc", "clang")
    )
    assert (clang.output, clang.cycles_per_op) == (gcc.output, gcc.cycles_per_op)
    assert clang.key_setup_cycles != gcc.key_setup_cycles


@needs_clang
def test_clang_sees_a_changed_header(kernels):
    options = {"kernel_paths": [kernels], "engine": "model", "compiler": "clang", "opt": "O3"}
    assert paxsim.measure("mask", **options).output[0] == "03"
    (kernels / "step.h").write_text("#define STEP undeclared\n")
    with pytest.raises(RunError, match=r"(?s)with clang failed.*mask\.c:\d+.*undeclared"):
        paxsim.measure("mask", **options)


@needs_clang
def test_a_study_records_the_compiler(kernels):
    file, out = kernels / "study.toml", kernels / "out"
    file.write_text('kernels = "."\nsections = []\naxes = {workload = "mask", compiler = "clang"}')
    (folder,) = paxsim.run_study(file, out, engine="model", quiet=True).folder
    made_by = json.loads((out / folder / "result.json").read_text())["made_by"]
    assert "clang version" in made_by["versions"]["clang"]
    assert made_by["versions"]["clang"] in (out / "report.html").read_text()


@pytest.mark.parametrize(
    ("isa", "choice", "words"),
    [
        ("assembly", {"compiler": "clang"}, "has no C"),
        ("fixed", {"opt": "O3"}, "has -O1 among its flags"),
        pytest.param("fixed", {"compiler": "clang"}, "-fno-tree-reassoc", marks=needs_clang),
    ],
)
def test_what_has_no_effect_gets_a_warning(kernels, caplog, isa, choice, words):
    with caplog.at_level(logging.WARNING, "paxsim"):
        program(kernels, isa=isa, **choice)
    assert words in caplog.text


@pytest.mark.parametrize("name", ["no-such-clang", "true"])
def test_a_missing_clang_stops_only_those_who_ask_for_it(kernels, monkeypatch, name):
    monkeypatch.setenv("PAXSIM_CLANG", name)
    assert program(kernels).elf.exists()
    with pytest.raises(UsageError, match="apt-get install clang"):
        program(kernels, compiler="clang")


def test_doctor_says_that_clang_is_missing(monkeypatch):
    monkeypatch.setenv("PAXSIM_CLANG", "no-such-clang")
    monkeypatch.setattr("paxsim.commands.doctor._gem5", lambda _: "left out")
    done = CliRunner().invoke(build_app(), ["doctor"])
    assert done.exit_code == 0
    assert "optional: no-such-clang was not found" in done.stdout
