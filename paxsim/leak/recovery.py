"""Key recovery on AES-128's last round, and its score against the key that the victim used."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean, median
from typing import Any

import numpy as np

from paxsim.leak import aes
from paxsim.leak.analysis import Analysis, verified_key
from paxsim.leak.layout import Layout
from paxsim.leak.observer import Array, Observations, Observer, Step, Subject, address_records
from paxsim.leak.replay import change_by_secret
from paxsim.leak.result import Finding, Site
from paxsim.leak.samples import histograms, save_samples
from paxsim.leak.spec import LeakSpec, check_memory
from paxsim.leak.statistics import FALSE_ALARM, remaining_entropy, wilson_interval
from paxsim.leak.victim import check_outputs, fixed_secrets, random_bytes, repeated, subject_of

KEY_BITS = 8 * aes.BLOCK_BYTES
_POSITIONS = np.arange(aes.BLOCK_BYTES)
_WATCHED = {
    "cache": "the last round's table",
    "scratchpad": "the image in memory of the last round's table, which is in the scratchpad",
    "none": "the kernel's constants, since its last round reads no table from memory",
}


@dataclass(frozen=True)
class _Attempt:
    """On one key. The lists have an entry for each checkpoint."""

    entropies: list[float]
    recovered: list[bytes | None]


def _control_recovers(
    observer: Observer, analysis: Analysis, layout: Layout, samples: int, outdir: Path
) -> bool:
    """The control is a last round alone, which reads the very lines that are watched."""
    spec = observer.spec
    indices = random_bytes(spec, "control", samples, aes.BLOCK_BYTES)
    key = random_bytes(spec, "control key", 1, aes.BLOCK_BYTES)[0]
    records = address_records(layout.addresses[_POSITIONS, indices])
    control = Subject(records, Step("control_load", 0, aes.BLOCK_BYTES))
    seen = observer.observe(control, outdir, "control")
    scores = analysis.scores(replace(seen, outputs=aes.SBOX[indices] ^ key), samples)
    return remaining_entropy(scores, key.tobytes()) == 0


def _encryptions(
    observer: Observer, number: int, key: bytes, outdir: Path
) -> tuple[Subject, Observations]:
    spec = observer.spec
    keys = repeated(key, spec.samples)
    plaintexts = random_bytes(spec, f"plaintexts {number}", spec.samples, aes.BLOCK_BYTES)
    subject = subject_of(spec, keys, plaintexts, spec.samples)
    seen = observer.observe(subject, outdir, f"victim {number}")
    check_outputs(spec, observer.engine, key, keys, plaintexts, seen.outputs)
    return subject, seen


def _attempt(analysis: Analysis, plaintexts: Array, seen: Observations, key: bytes) -> _Attempt:
    """The analysis has ended before `key` is used, and only to score it."""
    rankings = [analysis.scores(seen, samples) for samples in analysis.checkpoints]
    pair = plaintexts[0].tobytes(), seen.outputs[0].tobytes()
    recovered = [verified_key(scores, *pair) for scores in rankings]
    last_key = aes.round_keys(key)[-1]
    entropies = [
        0.0 if found else remaining_entropy(scores, last_key)
        for scores, found in zip(rankings, recovered, strict=True)
    ]
    return _Attempt(entropies, recovered)


def _pictures(analysis: Analysis, seen: Observations, key: bytes) -> dict[str, list[Any]]:
    if not analysis.watches_lines:
        return {"histograms": histograms({"encryptions": seen.cycles})}
    # Row r holds the mean reading of each line over the lookups that the true key puts in line r.
    outputs = seen.outputs ^ np.frombuffer(aes.round_keys(key)[-1], np.uint8)
    readings = analysis.line_cycles(seen)
    readings[: len(readings) // 20] = np.nan  # the misses of a cold start would swamp the rest
    lookups = np.zeros(readings.shape)
    for lines in analysis.line_of_output[_POSITIONS, outputs].T:
        lookups[np.arange(len(lines)), lines] += 1
    totals, counts = lookups.T @ np.nan_to_num(readings), lookups.T @ ~np.isnan(readings)
    means = np.ma.divide(totals, counts).round(2)  # None where no sample falls
    return {"heat_map": means.tolist()}


def _samples_needed(checkpoints: Sequence[int], attempt: _Attempt) -> float:
    """The checkpoint from which the key stays recovered."""
    needed = math.inf
    for samples, key in zip(checkpoints[::-1], attempt.recovered[::-1], strict=True):
        if key is None:
            break
        needed = samples
    return needed


def _figures(checkpoints: Sequence[int], attempts: Sequence[_Attempt]) -> dict[str, Any]:
    needed = [_samples_needed(checkpoints, attempt) for attempt in attempts]
    successes, first = sum(map(math.isfinite, needed)), attempts[0].recovered[-1]
    low, high = wilson_interval(successes, len(attempts))
    summaries = {"samples_needed": median(needed), "most_samples_needed": max(needed)}
    return {
        "recovered_key": first.hex() if first else None,
        "entropy_bits": round(fmean(attempt.entropies[-1] for attempt in attempts), 2),
        **{name: round(n) if math.isfinite(n) else None for name, n in summaries.items()},
        "keys": len(attempts),
        "success_rate": successes / len(attempts),
        "success_low": round(low, 4),
        "success_high": round(high, 4),
    }


def _curve(checkpoints: Sequence[int], attempts: Sequence[_Attempt]) -> list[dict[str, float]]:
    return [
        {
            "samples": samples,
            "entropy_bits": round(fmean(attempt.entropies[step] for attempt in attempts), 2),
            "success_rate": fmean(attempt.recovered[step] is not None for attempt in attempts),
        }
        for step, samples in enumerate(checkpoints)
    ]


def _evidence(figures: dict[str, Any], leaks: bool) -> str:
    keys, left = figures["keys"], f"{figures['entropy_bits']:.1f} of {KEY_BITS} key bits are left"
    if successes := round(figures["success_rate"] * keys):
        return (
            "the key was recovered" if keys == 1 else f"{successes} of {keys} keys were recovered"
        )
    return f"no key was recovered, but only {left}" if leaks else f"{left}, as by chance"


def _doubt(spec: LeakSpec, layout: Layout, sites: Sequence[Site]) -> str:
    """A whole cipher is noisier than the control, and may leak elsewhere than it does."""
    if layout.home == "cache":
        return (
            f"{spec.samples} samples gave nothing beyond chance, but the last round does index a "
            "table in the cache: more samples, or another test, may see it"
        )
    if layout.home == "none" and any(site.phase == spec.run.op for site in sites):
        return (
            f"{spec.test} does not fit this kernel: its last round indexes no S-box table, "
            "yet some of its addresses or branches depend on the secret. Use --test ttest"
        )
    return ""


def run_recovery(
    observer: Observer, layout: Layout, sites: Sequence[Site], outdir: Path
) -> Finding:
    spec = observer.spec
    lines, line_of_index = layout.lines(spec.run.machine["cache.line"])
    check_memory(spec, len(lines))
    observer = replace(observer, lines=lines)
    line_of_output, evicted = line_of_index[:, aes.INVERSE_SBOX], observer.evicted(spec.samples)
    analysis = Analysis(spec.method.watch, spec.samples, lines, line_of_output, evicted)
    control_passed = any(
        _control_recovers(observer, analysis, layout, samples, outdir / "control")
        for samples in spec.control_samples
    )

    others = random_bytes(spec, "other keys", spec.keys - 1, aes.BLOCK_BYTES)
    keys = [fixed_secrets(spec)[0], *(key.tobytes() for key in others)]
    attempts, series = [], {}
    for number, key in enumerate(keys):
        subject, seen = _encryptions(observer, number, key, outdir)
        plaintexts = subject.records
        columns = {"key_number": np.full(spec.samples, number), "plaintext": plaintexts}
        save_samples(outdir, columns | analysis.columns(seen), append=number > 0)
        attempts.append(_attempt(analysis, plaintexts, seen, key))
        if number == 0:
            series = _pictures(analysis, seen, key)

    by_chance = KEY_BITS + math.log2(FALSE_ALARM / spec.keys)
    leaks = min(attempt.entropies[-1] for attempt in attempts) < by_chance
    figures = {"key": keys[0].hex(), **_figures(analysis.checkpoints, attempts)}
    figures["watched"] = f"{len(lines)} lines of {_WATCHED[layout.home]}"
    series |= {"cache_sets": observer.sets, "entropy_curve": _curve(analysis.checkpoints, attempts)}
    doubt, suspects = _doubt(spec, layout, sites), []
    # The last key's encryptions were timed too, whatever the method made of that.
    if not (leaks or doubt) and (
        change := change_by_secret(observer, subject, seen.exact_cycles, plaintexts[0], outdir)
    ):
        doubt = f"{spec.test} learnt nothing of the key, but {change}. Use --test ttest"
        suspects = [(key, plaintexts[change.worst].tobytes())]
    evidence = _evidence(figures, leaks)
    return Finding(leaks, evidence, control_passed, figures, series, doubt, suspects)
