"""Studies of functions, `paxsim new`, and a user's own ISA."""

import shutil

from cli.cli_support import refusal, run_cli
from functions.function_support import MIX

import paxsim
from paxsim.util.paths import ROOT

STUDY = """kernels = ["{folder}"]
sections = []
[axes]
workload = ["lib", "rc6"]
size.length = [4, "1KiB"]
arg.key = "01020304"
"""


def test_a_point_runs_again_when_its_known_answers_change(library, tmp_path):
    folder, study = library(MIX + 'known_answers = "own.rsp"'), tmp_path / "study.toml"
    study.write_text(STUDY.format(folder=folder))

    def rows(out):
        (folder / "own.rsp").write_text(f"key = 01020304\ntext = 10\nout = {out}\n")
        return paxsim.run_study(study, tmp_path / "out", engine="model", jobs=1, quiet=True)

    right = rows("11")
    assert right["size.length"].tolist() == [4, 1024]
    assert right["outputs.out"].str.len().tolist() == [8, 2048]
    assert rows("12")["status"].tolist() == ["failed", "failed"]


def test_new_writes_a_folder_that_runs_and_never_overwrites(capfd, tmp_path):
    folder = tmp_path / "my aead"
    assert run_cli(capfd, "new", folder).status == 0
    assert len(paxsim.plan(folder / "study.toml")) == 8
    frame = paxsim.measure("my-aead", op="open", kernel_paths=[folder], engine="model")
    assert frame["outputs"][0]["ok"] == "01"
    own = paxsim.measure("my-aead", op="open", isa="zbb", kernel_paths=[folder], engine="model")
    assert own["cycles_per_byte"][0] < frame["cycles_per_byte"][0]
    (folder / "workload.toml").write_text("mine")
    assert "not an empty folder" in refusal(capfd, "new", folder)
    assert (folder / "workload.toml").read_text() == "mine"
    assert "already" in refusal(capfd, "new", tmp_path / "aes128")


def test_a_cipher_takes_an_isa_of_the_users_own(capfd, tmp_path):
    manifest = shutil.copytree(ROOT / "examples" / "xtea", tmp_path / "xtea") / "workload.toml"
    own = '\n[isas.mine]\ndescription = "Zba alone"\nextensions = ["Zba"]\n[variants.mine]\n'
    manifest.write_text(manifest.read_text() + own + 'sources = "xtea.c"')
    base, mine = (
        paxsim.measure("xtea", isa=isa, kernel_paths=[tmp_path], engine="model", op="keysetup")
        for isa in ("base", "mine")
    )
    assert mine["output"][0] == base["output"][0]
    assert mine["instructions_per_op"][0] < base["instructions_per_op"][0]
    assert "Zba alone" in run_cli(capfd, "list", "--kernels", tmp_path).out
