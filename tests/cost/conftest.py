import shutil

import pytest

from paxsim.cost import flow


@pytest.fixture(autouse=True)
def default_library(monkeypatch):
    monkeypatch.delenv("PAXSIM_LIBERTY", raising=False)


@pytest.fixture(scope="session")
def tools():
    programs = map(shutil.which, ("yosys", "sta", "iverilog"))
    if not (all(programs) and flow.DEFAULT_LIBERTY.is_file()):
        pytest.skip("needs yosys, opensta, qflow-tech-osu018 and iverilog")


@pytest.fixture
def no_tools(monkeypatch):
    found = shutil.which
    hidden = ("yosys", "sta", "iverilog")
    monkeypatch.setattr(shutil, "which", lambda name: None if name in hidden else found(name))
