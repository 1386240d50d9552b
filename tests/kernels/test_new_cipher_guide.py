"""Follows docs/new-cipher.md in a folder outside the checkout."""

import csv
import os
import random
import re
import shutil
import subprocess
import sys

import pytest
from references import reference_encrypt

from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec
from paxsim.util.paths import ROOT

PAGE = (ROOT / "docs/new-cipher.md").read_text()
EXAMPLE = ROOT / "examples/xtea"


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.S)


def test_the_guide_quotes_the_example():
    assert blocks("toml")[0] == (EXAMPLE / "workload.toml").read_text()
    for quoted in blocks("c"):
        assert quoted in (EXAMPLE / "xtea.c").read_text()


def test_the_guides_study_gives_its_figures(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "my-ciphers/xtea")
    (tmp_path / "xtea-study.toml").write_text(blocks("toml")[1])
    command = re.search(r"^paxsim study .*", PAGE, re.M)[0].split()
    subprocess.run(
        [sys.executable, "-m", *command, "--engine", "model", "--jobs", "1"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        check=True,
    )
    with (tmp_path / command[-1] / "results.csv").open() as table:
        measured = {row["isa"]: float(row["cycles_per_op"]) for row in csv.DictReader(table)}
    stated = re.findall(r"^\| `(\w+)` \| (\d+) \|", PAGE, re.M)
    assert measured == {isa: int(cycles) for isa, cycles in stated}


@pytest.mark.parametrize(
    ("isa", "xlen", "mode", "op"),
    [("base", 64, "cbc", "encrypt"), ("zb", 32, "ctr", "encrypt"), ("pax", 32, "cbc", "decrypt")],
)
def test_the_example_agrees_with_cryptopp(engine, isa, xlen, mode, op):
    key, iv, plain = (random.Random(size).randbytes(size) for size in (16, 8, 40))
    cipher = reference_encrypt("xtea", mode, key, iv, plain)
    given, wanted = (plain, cipher) if op == "encrypt" else (cipher, plain)
    names = {"isa": isa, "xlen": xlen, "mode": mode, "op": op, "key": key, "iv": iv}
    spec = make_spec("xtea", input=given, kernel_paths=[EXAMPLE], **names)
    assert run_workload(spec, engine).output == wanted.hex()
