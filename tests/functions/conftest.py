import pytest
from functions.function_support import MIX, write_library


@pytest.fixture(scope="session")
def library_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("library")


@pytest.fixture
def library(library_folder):
    """Rewrites the manifest in one folder, so that the library is compiled once."""
    return lambda op=MIX: write_library(library_folder, op)
