"""An install from a git URL, which builds a wheel, works away from the checkout."""

import json
import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from paxsim.util.paths import ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs the installed command. Only its dependencies come from this environment."""
    top = tmp_path_factory.mktemp("install")
    repository, venv = top / "repository", top / "a venv"
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).exists(), listed.splitlines()):
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
        run("git", *identity, *step, cwd=repository)

    run(sys.executable, "-m", "venv", "--without-pip", venv)
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    install = ["install", "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"]
    pip = [venv / "bin" / "python", "-m", "pip", *install]
    run(*pip, f"git+{repository.as_uri()}", cwd=top, env=environment)
    shutil.rmtree(repository)
    return lambda *words: run(venv / "bin" / "paxsim", *words, cwd=top, env=environment)


def test_the_installed_command_works_from_any_folder(installed):
    rows = dict(line.split(None, 1) for line in installed("doctor").splitlines())
    assert "a venv" in rows["model"]
    extras = Path(rows["EXTRAS"])
    assert "a venv" in extras.parts
    assert (extras / "SConscript").is_file()
    assert (extras.parent / "SConstruct-patch").is_file()

    # With a gem5, this also shows that the packaged configs run and the digest matches.
    result = json.loads(installed("run", "aes128", "--isa", "pax", "--json"))
    assert result["engine"] == ("gem5" if rows["gem5"].startswith("fresh") else "model")
    assert result["output"] == "69c4e0d86a7b0430d8cdb78070b4c55a"
    assert json.loads(installed("run", "aes128", "--engine", "model", "--json"))["cycles_per_op"]
    assert "aes128" in installed("study", "aes", "--dry-run")


def test_an_instruction_file_needs_no_checkout(installed, tmp_path):
    source = tmp_path / "own.c"
    source.write_text(
        '#include <stdio.h>\n#include "pax.h"\n'
        'int main(void) { pax_mac_add(2, 3); printf("%lu", pax_mac_add(4, 5)); }'
    )
    own = ["--instructions", ROOT / "tests" / "isa" / "own.ini"]
    for engine in ("model", "auto"):
        assert installed("exec", source, *own, "--engine", engine) == "26"


def test_a_new_folders_study_gives_a_report(installed):
    installed("new", "mine")
    printed = installed("study", "mine/study.toml", "--engine", "model")
    assert "<svg" in Path(printed.rpartition("Report: ")[2].strip()).read_text()
