"""Learns from gem5 what a machine script builds.

paxsim links, warms, attacks and labels a run by its machine, so it must know the script's.
"""

import json
from pathlib import Path
from typing import Any

from paxsim.build.toolchain import build_program
from paxsim.machine import PARAMETERS, Machine
from paxsim.machine.checks import warn_of_idle_settings
from paxsim.machine.facts import check_settings
from paxsim.machine.script import SCRIPT
from paxsim.util.cache import cached_folder, digest
from paxsim.util.outfolder import folder_or_scratch
from paxsim.util.paths import HARNESS


def as_built(machine: Machine, xlen: int = 64) -> Machine:
    """The machine with the values that its script gives it, if it has one."""
    if not machine[SCRIPT]:
        return machine
    asked = machine.asked
    facts = _survey(asked, xlen)
    check_settings(asked, facts)
    built = asked.with_facts(facts)
    warn_of_idle_settings(built.values, asked.settings)
    return built


def _survey(machine: Machine, xlen: int) -> dict[str, Any]:
    from paxsim.engines import Job, usable_gem5

    script = Path(machine[SCRIPT])
    engine = usable_gem5(needed_for=f"the machine script {script}")

    def fill(draft: Path) -> None:
        job = Job(build_program([HARNESS / "trial.c"], xlen).elf, xlen, machine)
        with folder_or_scratch(None) as folder:
            (draft / "facts.json").write_text(json.dumps(engine.describe(job, folder)))

    files = PARAMETERS[SCRIPT].digest(script), machine.plugins.digest
    key = digest(engine.digest, *files, machine.to_json(), xlen)
    facts: dict[str, Any] = json.loads(
        (cached_folder("scripts", key, fill) / "facts.json").read_text()
    )
    return facts
