import subprocess

import pytest
from gem5_scripts import INPUT

from paxsim.engines.gem5_binary import QUIET
from paxsim.util.paths import CONFIGS


@pytest.fixture
def run_gem5(gem5, tmp_path):
    (tmp_path / "input").write_bytes(INPUT)

    def run(*arguments, script=CONFIGS / "run.py"):
        with (tmp_path / "input").open() as stdin:
            return subprocess.run(
                [gem5.info.path, *QUIET, script, *arguments],
                cwd=tmp_path,
                env={},
                stdin=stdin,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=300,
            )

    return run
