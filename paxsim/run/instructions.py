"""Which plug-ins a run of a kernel has."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from paxsim.machine.checks import warn_once
from paxsim.machine.plugins import UNIT_PARAMETER, read_plugins, units_in
from paxsim.run.options import KernelOptions
from paxsim.workload import catalog

Options = TypeVar("Options", bound=KernelOptions)


def with_own_instructions(given: Options) -> Options:
    """Adds the instruction files beside the kernel's manifest to those that were named.

    Rival kernels in other folders may use the same encodings, so their files stay out. A setting
    for one of their units is dropped, which lets a study cross it with a baseline.
    """
    folders = [Path(folder) for folder in given.kernel_paths or ()]
    plugins = read_plugins(given.instructions or ())
    plugins = plugins.with_files(
        catalog.find_variant(given.workload, given.isa, given.xlen, folders).instruction_files
    )
    settings: Mapping[str, object] = given.settings or {}
    if any(map(UNIT_PARAMETER.fullmatch, settings)):
        homes = {v.folder for w in catalog.workloads(folders).values() for v in w.variants.values()}
        rivals = {unit for home in homes for unit in units_in(home)} - plugins.units.keys()
        idle = [
            key
            for key in settings
            if UNIT_PARAMETER.fullmatch(key) and key.partition(".")[0] in rivals
        ]
        for key in idle:
            warn_once(key, "a kernel that has this unit")
        settings = {key: value for key, value in settings.items() if key not in idle}
    return replace(given, instructions=plugins.files, settings=settings)
