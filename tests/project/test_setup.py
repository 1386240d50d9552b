"""The set-up script, with stand-ins for the system's commands."""

import subprocess

import pytest

from paxsim.util.paths import ROOT


@pytest.fixture
def need_packages(tmp_path):
    def run(user, *packages):
        fakes = {
            "id": f"echo {user}",
            "dpkg-query": 'case "$*" in *present) echo installed;; *) exit 1;; esac',
            "apt-get": f'echo "$*" >> "{tmp_path}/apt.log"',
        }
        for name, body in fakes.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        command = [ROOT / "scripts" / "need-packages", *packages]
        environment = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


def test_root_installs_only_what_is_missing_and_says_so(need_packages, tmp_path):
    done = need_packages(0, "present", "absent")
    assert (done.returncode, done.stderr) == (0, "Installing with apt-get: absent\n")
    assert (tmp_path / "apt.log").read_text().endswith("--no-install-recommends absent\n")


def test_a_user_is_told_what_is_missing(need_packages, tmp_path):
    assert need_packages(1000, "present").returncode == 0
    done = need_packages(1000, "present", "absent")
    assert done.returncode == 1
    assert "sudo apt-get install absent\n" in done.stderr
    assert not (tmp_path / "apt.log").exists()
