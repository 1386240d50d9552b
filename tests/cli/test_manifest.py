"""Mistakes in a user's workload.toml."""

import shutil

import pytest
from cli_support import refusal

from paxsim.util.paths import ROOT
from paxsim.workload.catalog import find_workload


@pytest.fixture
def edited(tmp_path):
    def edit(old, new):
        path = shutil.copytree(ROOT / "examples" / "xtea", tmp_path / "xtea") / "workload.toml"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        return tmp_path

    return edit


SIZES, SOURCES = "key_bytes = [16]", 'sources = ["xtea.c"]'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"4142434445464748"', '""', "an input of 0 bytes"),
        ('"497df3d072612cb5"', '"497d"', "8 bytes of input and 2 of output"),
        ('"4142434445464748"', "0x4142434445464748", "known_answer.input: put the hex digits in"),
        ("block_bytes = 8", "block_bytes = 64", "block_bytes is 64"),
        (SIZES, "key_bytes = [128]", "a key of 16 bytes, and key_bytes allows 128"),
        (SIZES, "key_bytes = []", "at least 1 item"),
        (SIZES, "key_bytes = {min = 16, max = 8}", "at least 1 item"),
        (SIZES, "key_bytes = {min = 8, maxx = 16}", "Did you mean 'max'"),
        (SOURCES, "", "the variant base has no sources"),
        (SOURCES, 'sources = "absent.c"', "absent.c, which is missing"),
        (SOURCES, SOURCES + '\ngenerated = {"t.h" = "absent.py"}', "absent.py, which is missing"),
        (SOURCES, SOURCES + '\nkey_schedules = "precomputd"', "Did you mean 'precomputed'"),
    ],
)
def test_a_mistake_is_named_with_its_file(capfd, edited, old, new, message):
    complaint = refusal(capfd, "run", "xtea", "--kernels", edited(old, new), "--engine", "model")
    assert "workload.toml" in complaint
    assert message in complaint


def test_one_length_stands_for_a_list(edited):
    assert find_workload("xtea", [edited(SIZES, "key_bytes = 16")]).key_bytes == [16]


def test_one_word_size_stands_for_a_list(edited):
    variants = find_workload("xtea", [edited(SOURCES, SOURCES + "\nxlens = 32")]).variants
    assert {xlen for _, xlen in variants} == {32}
