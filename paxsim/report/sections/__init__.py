"""The report's sections, a module each.

A module has TITLE, ORDER (its place in the page) and `exhibits(grids)`, which yields Exhibits
for those of the given GridResults that suit it. With `ON_REQUEST = True` it is given only the
grids that name it in `sections`; otherwise also those with "auto", the default.
"""

import pkgutil
from collections.abc import Iterator, Mapping
from importlib import import_module
from types import ModuleType

from paxsim.report.exhibit import Exhibit
from paxsim.results.rows import AUTOMATIC, Results

Sections = Mapping[str, ModuleType]


def sections_in(package: ModuleType) -> Sections:
    names = (module.name for module in pkgutil.iter_modules(package.__path__))
    return {name: import_module(f"{package.__name__}.{name}") for name in names}


def exhibits_of(results: Results, modules: Sections) -> Iterator[tuple[str, list[Exhibit]]]:
    """The title and exhibits of each section that has any."""
    for name, module in sorted(modules.items(), key=lambda entry: entry[1].ORDER):
        wanted = {name} if getattr(module, "ON_REQUEST", False) else {name, AUTOMATIC}
        grids = [grid for grid in results.grids if grid.rows and wanted & set(grid.sections)]
        if grids and (exhibits := list(module.exhibits(grids))):
            yield module.TITLE, exhibits
