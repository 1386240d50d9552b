"""Compiles a source only when the compiler would now read something else."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from paxsim.build.clang import clang_version, compile_with_clang, find_clang
from paxsim.build.compiler import compiler_version, find_tool, run_tool
from paxsim.util.cache import digest
from paxsim.util.tracked import tracked_folder

_SEARCH_OPTION = re.compile(r"\0-(?:I|iquote|isystem|idirafter)\0?([^\0]+)")
_SEARCH_VARIABLES = ("CPATH", "C_INCLUDE_PATH")
_OPTIONAL_HEADER = re.compile(rb'__has_include\s*\(\s*[<"]([^>"\n]+)')


def compile_source(
    source: Path, flags: Sequence[str], working_folder: Path | None = None, clang: bool = False
) -> Path:
    """The cached object file. Relative paths start at `working_folder`, or beside the source."""
    start = (working_folder or source.parent).resolve()

    def compile_into(folder: Path) -> list[str]:
        rules = [folder / "cpp.d", folder / "as.d"]
        compile_with = compile_with_clang if clang else _compile_with_gcc
        compile_with(source, flags, start, rules, folder / "code.o")
        named = [os.path.join(start, word) for rule in rules for word in _take_rule(rule)]
        read = {str(source), *filter(os.path.isfile, named)}
        option_files = [os.path.join(start, flag[1:]) for flag in flags if flag.startswith("@")]
        variables = [f"${name}" for name in _SEARCH_VARIABLES]
        return [*read, *_possible_shadows(read, flags, start), *option_files, *variables]

    tools = [find_tool("gcc"), compiler_version()]
    tools += [find_clang(), clang_version()] if clang else []
    key = digest(*tools, start, source, *flags)
    return tracked_folder("objects", key, compile_into) / "code.o"


def _compile_with_gcc(
    source: Path, flags: Sequence[str], start: Path, rules: Sequence[Path], result: Path
) -> None:
    tracking = ["-MD", "-MF", str(rules[0]), "-Xassembler", f"--MD={rules[1]}"]
    arguments: list[str | Path] = [*flags, "-pipe", *tracking, "-c", source, "-o", result]
    run_tool("gcc", arguments, f"compiling {source}", start)


def _take_rule(rule: Path) -> list[str]:
    """The prerequisites in a file of make's rules, which is then deleted."""
    if not rule.exists():
        return []
    text = os.fsdecode(rule.read_bytes()).replace("\\\n", " ").replace("$$", "$")
    rule.unlink()
    words = shlex.shlex(text.partition(": ")[2], posix=True)
    words.whitespace_split, words.quotes, words.commenters = True, "", ""
    return list(words)


def _possible_shadows(read: set[str], flags: Sequence[str], start: Path) -> Iterator[str]:
    """The paths at which a new file could be included, in place of one that was read."""
    named = _SEARCH_OPTION.findall("".join(f"\0{flag}" for flag in flags))
    named += [part for name in _SEARCH_VARIABLES for part in os.environ.get(name, "").split(":")]
    searched = {os.path.join(start, folder, "") for folder in named}
    system = {file for file in read if "/include/" in file and not file.startswith((*searched,))}
    # A name in quotes is first sought beside the file that includes it.
    folders = searched | {os.path.join(os.path.dirname(file), "") for file in read - system}
    names = {file.rpartition("/include/")[2] for file in system}
    for file in read - system:
        names |= {file.removeprefix(folder) for folder in folders if file.startswith(folder)}
        names |= set(map(os.fsdecode, _OPTIONAL_HEADER.findall(Path(file).read_bytes())))
    return (folder + name for folder in folders for name in names)
