"""Which plug-ins a run of a kernel has."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from paxsim.machine import PARAMETERS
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
    variant = catalog.find_variant(given.workload, given.isa, given.xlen, folders)
    plugins = read_plugins(given.instructions or ()).with_files(variant.instruction_files)
    settings = dict(given.settings or {})
    for key in sorted(settings.keys() - PARAMETERS.keys() - plugins.parameters.keys()):
        if UNIT_PARAMETER.fullmatch(key) and key.partition(".")[0] in _all_units(folders):
            warn_once(key, "a kernel that has this unit")
            del settings[key]
    return replace(given, instructions=plugins.files, settings=settings)


def _all_units(kernel_paths: Sequence[Path]) -> set[str]:
    workloads = catalog.workloads(kernel_paths).values()
    folders = {variant.folder for each in workloads for variant in each.variants.values()}
    return {unit for folder in folders for unit in units_in(folder)}
