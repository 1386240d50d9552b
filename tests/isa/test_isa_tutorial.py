"""Follows docs/new-instruction.md in a copy of the project that lacks its instruction."""

import json
import os
import re
import shutil
import site
import subprocess
import sys

from paxsim.stats import read_dump
from paxsim.util.paths import ROOT

PAGE = (ROOT / "docs" / "new-instruction.md").read_text()
INSTRUCTION = "src/arch/riscv/pax/instructions/xtea.ini"


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.S)[1]


def test_the_shipped_example_is_the_tutorials():
    shipped = (ROOT / INSTRUCTION).read_text()
    assert shipped.endswith(block("ini"))
    assert len(shipped.splitlines()) <= 20


def test_one_new_file_adds_an_instruction(tmp_path):
    for folder in ("paxsim", "src", "model", "workloads", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / INSTRUCTION).unlink()

    def paxsim(command):
        # Without -S, an editable install would import the checkout instead of the copy.
        return subprocess.run(
            [sys.executable, "-S", "-m", *command.split(), "--json", "--out", "out"],
            cwd=tmp_path,
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *site.getsitepackages()])},
            capture_output=True,
            text=True,
        )

    kernel = shutil.copytree(tmp_path / "examples/xtea", tmp_path / "mine/xtea") / "xtea.c"
    function = r"static inline uint32_t\nmix\(.*?\n}\n"
    kernel.write_text(re.sub(function, block("c"), kernel.read_text(), flags=re.S))
    commands = block("text").splitlines()
    assert "pax_xtea_mix" in paxsim(commands[1]).stderr

    # With the very bytes that ship, the compiled model is already in the cache.
    shutil.copy(ROOT / INSTRUCTION, tmp_path / INSTRUCTION)
    cycles = [json.loads(paxsim(command).stdout)["cycles_per_op"] for command in commands]
    assert list(map(round, cycles)) == [int(n) for n in re.findall(r"\| (\d+) \|$", PAGE, re.M)]
    assert cycles[1] < cycles[0]
    assert read_dump(tmp_path / "out/stats.txt").values["system.cpu.decoder.committed::xtea_mix"]
