"""What made a result, and the key by which it is known again."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from paxsim.build.compiler import compiler_version
from paxsim.build.toolchain import Program, image_digest
from paxsim.engines.base import Engine
from paxsim.study.measures import measure_names
from paxsim.util.cache import digest, file_digest
from paxsim.util.paths import PACKAGE
from paxsim.util.version import __version__

_compiler_version = cache(compiler_version)

# Modules and packages that only ask for results or show them. All other code counts as measuring,
# wherever it lies, so a new or moved module can never be overlooked.
_NOT_MEASURING = {"api", "commands", "data", "papers", "report", "results", "text"}


def versions(engine: Engine) -> dict[str, str]:
    return {"paxsim": __version__, "engine": engine.version, "compiler": _compiler_version()}


def provenance_of(measure: str, programs: Sequence[Program], engine: Engine) -> dict[str, Any]:
    clang = next((program.clang for program in programs if program.clang), "")
    return {
        "engine": engine.name,
        "engine_digest": engine.digest,
        "method_digest": method_digest(measure),
        "versions": versions(engine) | ({"clang": clang} if clang else {}),
        "programs": [
            {"elf_digest": file_digest(p.elf), "image_digest": image_digest(p), "flags": p.flags}
            for p in programs
        ],
    }


def content_key(measure: str, spec: Mapping[str, Any], provenance: Mapping[str, Any]) -> str:
    images = [program["image_digest"] for program in provenance["programs"]]
    engine = provenance["engine"], provenance["engine_digest"]
    method = provenance["method_digest"]
    return digest(method, measure, json.dumps(spec, sort_keys=True), *engine, *images)


@cache
def method_digest(measure: str, package: Path = PACKAGE) -> str:
    """Of the Python that makes this measure's results, whatever its files are called."""
    skipped = _NOT_MEASURING | (set(measure_names()) - {measure, "run"})  # all build on `run`
    digests = []
    for file in package.rglob("*.py"):
        names = set(file.relative_to(package).with_suffix("").parts)
        if not names & skipped and ("study" not in names or "measures" in names):
            digests.append(file_digest(file))
    return digest(*sorted(digests))
