"""Knowing which files of a folder paxsim wrote, so that it overwrites and deletes no others."""

import hashlib
import json
import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

INDEX = ".paxsim-files.json"


class Written:
    """A folder's index of digests. A file that has changed since is no longer paxsim's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.digests: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            listed = dict(json.loads((folder / INDEX).read_bytes()))
            self.digests = {name: listed[name] for name in listed if _stays_inside(name)}

    def adopt(self, names: Iterable[str]) -> None:
        """Count these files as paxsim's, as they are now."""
        for name in filter(_stays_inside, names):
            if found := _digest(self.folder / name):
                self.digests[name] = found

    def is_intact(self, name: str) -> bool:
        recorded = self.digests.get(name)
        return bool(recorded) and _digest(self.folder / name) == recorded

    def obstacles(self, names: Iterable[str]) -> list[Path]:
        """What would have to give way to files of these names, and is not paxsim's."""
        found = []
        for name in names:
            file = self.folder / name
            if os.path.lexists(file) and not self.is_intact(name):
                found.append(file)
            parents = (self.folder / parent for parent in Path(name).parents)
            found += [path for path in parents if os.path.lexists(path) and not path.is_dir()]
        return list(dict.fromkeys(found))

    def remove(self) -> None:
        """Delete paxsim's files, and the folders that this empties."""
        for name in filter(self.is_intact, self.digests):
            (self.folder / name).unlink()
            with suppress(OSError):
                for parent in Path(name).parents[:-1]:
                    (self.folder / parent).rmdir()
        self.digests = {}
        (self.folder / INDEX).unlink(missing_ok=True)

    def take(self, finished: Path, last: str = "") -> None:
        """Move in the files of `finished`, ending with `last`. Obstacles are set aside."""
        names = sorted(files_in(finished), key=lambda name: name == last)
        for path in self.obstacles(names):
            set_aside(path, finished / path.relative_to(self.folder))
        self.digests |= {name: _digest(finished / name) for name in names}
        self.save()
        for name in names:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (finished / name).replace(self.folder / name)

    def save(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / f"{INDEX}.new"
        draft.write_text(json.dumps(self.digests, indent=1) + "\n")
        draft.replace(self.folder / INDEX)


def files_in(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(str(path.relative_to(folder)) for path in files if path != folder / INDEX)


def set_aside(path: Path, successor: Path | None = None) -> None:
    """Rename `path` to a free name, unless `successor` holds all that it does."""
    is_plain = path.is_file() and not path.is_symlink()
    whole = successor.read_bytes() if successor and successor.is_file() else b""
    if is_plain and whole and whole.startswith(path.read_bytes()):
        return
    names = (path.with_name(f"{path.stem}.kept-{number}{path.suffix}") for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    path.rename(free)
    logging.getLogger("paxsim").warning(
        "%s is not known as paxsim's own, and was in the way. It is now %s.", path, free.name
    )


def readdress_logs(finished: Path, home: Path) -> None:
    """gem5.log starts with a command that names its folder, and must work from `home` too."""
    old, new = finished.resolve(), home.resolve()
    # Only the ends differ, and those are paxsim's own names, which a shell needs no quotes for.
    shared = len(os.path.commonpath([old, new]))
    before, after = (os.fsencode(str(path)[shared:]) for path in (old, new))
    for log in finished.rglob("gem5.log"):
        log.write_bytes(log.read_bytes().replace(before, after))


def _stays_inside(name: str) -> bool:
    return not Path(name).is_absolute() and ".." not in Path(name).parts


def _digest(path: Path) -> str:
    """Empty for anything but a plain file."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
