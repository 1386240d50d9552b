"""A cache that is damaged, or cannot be written."""

import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from paxsim.build.toolchain import build_program
from paxsim.errors import RunError
from paxsim.isa import include_folder
from paxsim.util.cache import cached_folder, spare_root

DAMAGE = {
    "emptied": lambda file: file.write_bytes(b""),
    "cut": lambda file: file.write_bytes(file.read_bytes()[:-9]),
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "deleted": lambda file: file.unlink(),
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    include_folder()  # remembered for the whole process, so it must lie in the usual cache
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("PAXSIM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    return tmp_path / "cache"


def write_tool(draft):
    (draft / "tool").write_text("the text of a tool")
    (draft / "tool").chmod(0o755)


@pytest.mark.parametrize("damage", [*DAMAGE, "not executable"])
def test_a_damaged_entry_is_filled_again(cache, damage):
    tool = cached_folder("tools", "key", write_tool) / "tool"
    assert cached_folder("tools", "key", pytest.fail) == tool.parent
    DAMAGE.get(damage, lambda file: file.chmod(0o644))(tool)
    assert cached_folder("tools", "key", write_tool) == tool.parent
    assert (tool.read_text(), os.access(tool, os.X_OK)) == ("the text of a tool", True)


def test_a_program_is_built_again_whatever_was_damaged(cache, tmp_path):
    source = tmp_path / "main.c"
    source.write_text("int main(void) { return 0; }")
    whole = build_program([source], 64).elf.read_bytes()
    for pattern, damage in zip(
        ("*.json", "code.o", "*.elf", ".seal"), DAMAGE.values(), strict=True
    ):
        for file in list(cache.rglob(pattern)):
            damage(file)
        assert build_program([source], 64).elf.read_bytes() == whole


def test_a_read_only_cache_serves_hits_and_keeps_misses_elsewhere(cache):
    old = cached_folder("tools", "old", write_tool)
    (cached_folder("tools", "damaged", write_tool) / "tool").unlink()
    script = """if True:
        from paxsim.util.cache import cached_folder
        for key in ("old", "new", "damaged", "new"):
            print(cached_folder("tools", key, lambda draft: print("filled")))
    """
    # Root writes whatever the permissions say, unless it gives that power up.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_user and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to meet a read-only folder")
    subprocess.run(["chmod", "-R", "a-w", cache], check=True)
    try:
        printed = subprocess.check_output([*as_user, sys.executable, "-c", script], text=True)
    finally:
        subprocess.run(["chmod", "-R", "u+w", cache], check=True)
    spare = spare_root() / old.parent.relative_to(cache)
    expected = [old, "filled", spare / "new", "filled", spare / "damaged", spare / "new"]
    assert printed.splitlines() == list(map(str, expected))


def test_a_spare_cache_that_others_can_write_is_not_used(cache):
    cache.write_text("not a folder")
    assert cached_folder("tools", "key", write_tool).is_relative_to(spare_root())
    spare_root().chmod(0o777)
    with pytest.raises(RunError, match="Set PAXSIM_CACHE"):
        cached_folder("tools", "key", write_tool)
