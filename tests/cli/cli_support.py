"""Runs the command line in this process."""

import sys
from dataclasses import dataclass

import pytest

from paxsim.commands._app import main


@dataclass
class Finished:
    status: int
    out: str
    err: str


def run_cli(capfd, *arguments):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "argv", ["paxsim", *map(str, arguments)])
        main()
    return Finished(stop.value.code or 0, *capfd.readouterr())


def refusal(capfd, *arguments, status=2):
    done = run_cli(capfd, *arguments)
    assert (done.status, done.out) == (status, "")
    assert done.err.startswith("error: ")
    return done.err
