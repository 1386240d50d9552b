"""What a user's kernel may use: generators, relative paths, the heap and a deep stack."""

import pytest

from paxsim.errors import RunError
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec
from paxsim.spec import program_for

MANIFEST = """
[workloads.mine]
title = "Adds the key"
block_bytes = 4
key_bytes = [4]
known_answer = { key = "01010101", input = "00102030", output = "01112131", source = "a sum" }

[variants.base]
sources = ["add.c"]
"""
KERNEL = """
#include "kernel.h"
%s
static uint8_t step;
void kernel_set_encrypt_key(const uint8_t *key, size_t bytes) { step = key[0]; %s }
void kernel_set_decrypt_key(const uint8_t *key, size_t bytes) { step = -key[0]; }
void kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out)
{
    for (size_t i = 0; i < 4 * blocks; i++)
        out[i] = in[i] + step;
}
void kernel_decrypt(const uint8_t *in, size_t n, uint8_t *out) { kernel_encrypt(in, n, out); }
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine").mkdir()
    return tmp_path / "mine"


def kernel(folder, top="", setup="", variant=""):
    (folder / "workload.toml").write_text(MANIFEST + variant)
    (folder / "add.c").write_text(KERNEL % (top, setup))
    return make_spec("mine", kernel_paths=[folder])


@pytest.mark.parametrize(
    "reading",
    [
        "open('../outside/value.py').read()[4:]",
        "(sys.path.append('../outside'), __import__('value').x)[1]",
        "len(os.listdir('../outside'))",
        "1 + os.path.exists('../outside/second')",
        "os.environ['MY_VALUE']",
        "subprocess.getoutput('cut -c5- ../outside/value.py')",
    ],
)
def test_a_generator_runs_again_when_what_it_read_changes(folder, monkeypatch, reading):
    outside = folder.with_name("outside")
    outside.mkdir()
    (folder / "make.py").write_text(f"import os, subprocess, sys\nprint('.set value,', {reading})")
    top = """__asm__(".include \\"value.inc\\"; .globl value");"""
    spec = kernel(folder, top, variant='generated = { "value.inc" = "make.py" }')
    for value, new_file in ((1, "value.py"), (2, "second")):
        (outside / new_file).touch()
        (outside / "value.py").write_text(f"x = {value}")
        monkeypatch.setenv("MY_VALUE", str(value))
        assert program_for(spec).symbols["value"] == value


def test_a_generator_does_not_run_again_for_nothing(folder, monkeypatch):
    (folder / "make.py").write_text("import argparse\nprint(open('add.c').read()[:0])")
    spec = kernel(folder, variant='generated = { "empty.h" = "make.py" }')
    first = program_for(spec)
    monkeypatch.delattr("subprocess.run")
    assert program_for(spec) == first


def test_paths_in_flags_start_at_the_manifest(model, folder):
    (folder / "headers").mkdir()
    (folder / "headers" / "deep.h").touch()
    spec = kernel(folder, '#include "deep.h"', variant='flags = ["-Iheaders"]')
    assert run_workload(spec, model).output == "01112131"


def test_a_kernel_may_allocate_and_assert(engine, folder):
    setup = "void *volatile p = malloc(100); assert(p); free(p);"
    spec = kernel(folder, "#include <assert.h>\n#include <stdlib.h>", setup)
    assert run_workload(spec, engine).output == "01112131"


def test_a_kernel_that_overflows_its_stack_is_stopped(engine, folder):
    spec = kernel(folder, setup="volatile char local[3 << 20]; local[0] = 1; (void)local[0];")
    with pytest.raises(RunError, match=r"stack overflow.*holds 2 MiB"):
        run_workload(spec, engine)
