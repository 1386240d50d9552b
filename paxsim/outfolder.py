"""The folder that a run writes to."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def folder_or_scratch(outdir: Path | None) -> Iterator[Path]:
    if outdir is None:
        with tempfile.TemporaryDirectory(prefix="paxsim-") as scratch:
            yield Path(scratch)
    else:
        outdir.mkdir(parents=True, exist_ok=True)
        yield outdir
