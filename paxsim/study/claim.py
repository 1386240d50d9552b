"""Whether a study may take a results folder that already holds results."""

import os
from collections.abc import Mapping
from typing import Any

from paxsim.errors import UsageError
from paxsim.results.folder import Folder
from paxsim.study.file import BUILT_IN, Study

Manifest = Mapping[str, Any]


def sources_of(study: Study, folder: Folder) -> list[str]:
    """The study file's names. One of them still holds after the folder or the project has moved."""
    file = study.file.resolve()
    if file.parent == BUILT_IN.resolve():
        return [f"built-in {study.name}"]
    return [str(file), os.path.relpath(file, folder.path.resolve())]


def check_engine(folder: Folder, engine: str) -> None:
    """For an engine that paxsim chose: the model never takes the place of gem5 unasked."""
    if engine == "gem5" or not (points := folder.finished_points()):
        return
    made_by = folder.find_manifest() or (folder.read_result(points[0]) or {}).get("made_by", {})
    if made_by.get("engine") == "gem5":
        raise UsageError(
            f"{folder.path} was measured on gem5, and no usable gem5 was found. Give --gem5, or "
            "--engine model to measure it again on the model. `paxsim report` needs no engine."
        )


def claim(folder: Folder, new: Manifest, replace: bool) -> str:
    """Refuses another study's folder. Gives a note if the last report was archived."""
    old, finished = folder.find_manifest(), set(folder.finished_points())
    if not finished:
        return ""
    if old and _is_another(old, new, finished):
        if not replace:
            source = old["sources"][0] if "sources" in old else old["name"]
            raise UsageError(
                f"{folder.path} holds the results of another study ({source}). Give --out another "
                "folder, or add --replace (replace=True in Python) to take this one."
            )
    elif old and "sources" in old and old["engine"] == new["engine"]:
        return ""
    return f"the last table and report are kept in {folder.archive_outputs()}"


def _is_another(old: Manifest, new: Manifest, finished: set[str]) -> bool:
    same_text = old["study_file"] == new["study_file"]
    if "sources" not in old:  # paxsim 0.1.0 did not record the file
        names = [point["names"] for point in new["points"]]
        is_edit = old["name"] == new["name"] and any(p["names"] in names for p in old["points"])
        return not (same_text or is_edit)
    is_copy = same_text and finished <= {point["folder"] for point in new["points"]}
    return not (is_copy or set(old["sources"]) & set(new["sources"]))
