"""Prime+Probe over every set of L1D: which sets tell fixed secrets from random ones?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from paxsim.leak import statistics
from paxsim.leak.classes import Classes, observe_classes, shuffled_classes
from paxsim.leak.observer import Array, Observer, Step, Subject, address_records
from paxsim.leak.result import Finding, Site
from paxsim.leak.spec import check_memory
from paxsim.leak.used_data import Objects, stack_of

_WARM_UPS = 8
_OBSERVER_FRAME_BYTES = 256


def run_probe(
    observer: Observer, key_instructions: int, sites: Sequence[Site], outdir: Path
) -> Finding:
    spec, machine = observer.spec, observer.spec.run.machine
    start, way_bytes = observer.program.symbols["working_set"], observer.way_bytes("l1d")
    observer = replace(observer, lines=range(start, start + way_bytes, machine["cache.line"]))
    check_memory(spec, len(observer.lines))
    control_passed = any(
        _controls_pass(observer, samples, outdir / "control") for samples in spec.control_samples
    )

    classes = observe_classes(observer, key_instructions, _WARM_UPS, outdir)
    by_set = _by_set(observer, classes.seen.probes)
    classes.save(outdir, {f"set_{number}": times for number, times in enumerate(by_set.T)})
    readings, is_random = by_set[_WARM_UPS:], classes.is_random[_WARM_UPS:]
    fixed, random = readings[~is_random], readings[is_random]
    t, threshold = _compare(readings, is_random)
    moved = np.zeros(len(t), bool) if spec.noise else _moved(observer, classes, readings, outdir)
    # With random replacement, one more miss changes the victims in every set from then on.
    is_steady = (fixed == fixed[0]).all(axis=0)
    leaking = np.flatnonzero((np.abs(t) > threshold) | (moved & is_steady)).tolist()

    information = {n: statistics.information(fixed[:, n], random[:, n]) for n in leaking}
    secret_bits = 8 * sum(classes.secrets[name].shape[1] for name in classes.tried)
    # Under a random index, lines that the observer takes for a set lie all over the cache.
    knows_sets = machine["l1d.defence"] != "random-index" and spec.observer != "core"
    owners = _owners(observer, sites, leaking) if knows_sets else {}
    figures = {
        "t": round(float(t[np.abs(t).argmax()]), 3),
        "t_threshold": round(threshold, 2),
        "watched_sets": len(t),
        "leaking_sets": len(leaking),
        "symbols": ", ".join(owners),
        "bits_per_op": round(float(min(sum(information.values()), secret_bits)), 2),
    }
    series = {
        "sets_by_symbol": [{"symbol": name, "sets": sets} for name, sets in owners.items()],
        "t_by_set": t.round(2).tolist(),
    }
    if leaking:
        behind = f", which hold {figures['symbols']}" if owners else ""
        evidence = f"the secret shows in {len(leaking)} of the {len(t)} sets{behind}"
    elif moved.any():
        evidence = f"run again with a fixed secret, {moved.sum()} sets gave other times"
    else:
        evidence = f"none of the {len(t)} sets tells the classes apart, over {classes.extent}"
    leaks = bool(leaking or moved.any())
    return classes.completed(Finding(leaks, evidence, control_passed, figures, series))


def _by_set(observer: Observer, probes: Array) -> Array:
    return probes[:, np.argsort(observer.sets)]


def _compare(readings: Array, is_random: Array) -> tuple[Array, float]:
    """Each set's t, and the threshold that chance passes in any set as rarely as in one t-test."""
    t = [statistics.welch_t(times[~is_random], times[is_random]) for times in readings.T]
    return np.array(t), statistics.corrected_threshold(len(t), len(readings) // 2)


def _moved(observer: Observer, classes: Classes, readings: Array, outdir: Path) -> Array:
    """The sets whose readings change when every sample has the fixed secret, as in replay.py."""
    if (readings == readings[0]).all():
        return np.zeros(readings.shape[1], bool)
    records = classes.subject.records.copy()
    records[_WARM_UPS:] = classes.fixed
    again = observer.observe(replace(classes.subject, records=records), outdir / "replay", "replay")
    return np.asarray((_by_set(observer, again.probes)[_WARM_UPS:] != readings).any(axis=0))


def _controls_pass(observer: Observer, samples: int, outdir: Path) -> bool:
    """One control loads one of two lines, by class: a set of theirs must be flagged. The other
    loads the same line in both classes, and no set may be."""
    is_random = shuffled_classes(observer.spec, samples, _WARM_UPS)
    line_bytes = observer.spec.run.machine["cache.line"]
    lines = observer.program.symbols["control_memory"] + 1024 + np.array([0, 5 * line_bytes])
    addresses = lines[np.concatenate([is_random, 0 * is_random])]
    control = Subject(address_records(addresses[:, None]), Step("control_load", 0, 1))
    readings = _by_set(observer, observer.observe(control, outdir, "control").probes)
    (leaky, threshold), (quiet, _) = (
        _compare(half[_WARM_UPS:], is_random[_WARM_UPS:]) for half in np.split(readings, 2)
    )
    own = lines // line_bytes % len(leaky)
    return bool(np.abs(leaky[own]).max() > threshold >= np.abs(quiet).max())


def _owners(observer: Observer, sites: Sequence[Site], sets: Sequence[int]) -> dict[str, list[int]]:
    """The data that the victim uses in those sets. What the secret indexes hides the rest."""
    objects, used = Objects(observer.program), observer.used_data
    line_bytes = observer.spec.run.machine["cache.line"]
    spans = [*used.spans, stack_of(observer.program)[-used.stack_bytes - _OBSERVER_FRAME_BYTES :]]
    names: dict[int, dict[str, None]] = {number: {} for number in sets}
    for address in (at for span in spans for at in span[:: line_bytes // 8]):
        if (number := address // line_bytes % len(observer.lines)) in names:
            names[number][objects.name_at(address)] = None
    indexed, owners = {site.reaches for site in sites}, dict[str, list[int]]()
    for number, found in names.items():
        for name in [name for name in found if name in indexed] or found:
            owners.setdefault(name, []).append(number)
    return owners
