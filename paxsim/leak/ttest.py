"""Fixed against random: does the time of one operation depend on its key or its input?"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from paxsim.leak import statistics
from paxsim.leak.observer import Array, Observer, Step, Subject, address_records
from paxsim.leak.replay import change_by_secret
from paxsim.leak.result import Finding
from paxsim.leak.samples import histograms, save_samples
from paxsim.leak.spec import LeakSpec
from paxsim.leak.victim import (
    check_outputs,
    fixed_secrets,
    random_bytes,
    repeated,
    samples_on_one_key,
    subject_of,
)

# Samples that only warm the caches and train the predictors.
_WARM_UPS, _LONG_WARM_UPS = 64, 8
# The control's two lines are its own, and a page apart, which no prefetcher crosses.
_CONTROL_START, _CONTROL_DISTANCE = 1024, 4096 + 256


@dataclass(frozen=True)
class _Comparison:
    fixed: Array
    random: Array

    @classmethod
    def of(cls, cycles: Array, is_random: Array) -> "_Comparison":
        return cls(cycles[~is_random], cycles[is_random])

    @property
    def t(self) -> float:
        return statistics.welch_t(self.fixed, self.random)

    @property
    def table(self) -> Array:
        return statistics.contingency_table(self.fixed, self.random)

    @property
    def difference(self) -> str:
        """How the classes differ beyond chance, if they do."""
        if abs(self.t) > statistics.T_THRESHOLD:
            return f"the mean times differ: |t| is {abs(self.t):.1f}, over {statistics.T_THRESHOLD}"
        if (p := statistics.histogram_p(self.table)) < statistics.FALSE_ALARM:
            return f"the mean times agree, but the histograms differ: p is {p:.1g}"
        return ""


def _classes(spec: LeakSpec, samples: int, warm_ups: int) -> Array:
    """True for the random class: half of the samples, shuffled, so that no drift looks like one."""
    shuffled = spec.generator("classes").permutation(samples) % 2 == 1
    return np.concatenate([np.ones(warm_ups, bool), shuffled])


def _control_leaks(observer: Observer, samples: int, outdir: Path) -> bool:
    """The control loads a line, and then the same one (fixed) or one just flushed (random)."""
    is_random = _classes(observer.spec, samples, _WARM_UPS)
    addresses = np.full(
        (len(is_random), 3), observer.program.symbols["control_memory"] + _CONTROL_START
    )
    addresses[:, 2] += _CONTROL_DISTANCE
    addresses[is_random, 1] += _CONTROL_DISTANCE
    has_cache = observer.spec.run.machine.memory != "perfect"
    flush = Step("control_flush", 8, 1) if has_cache else None
    control = Subject(address_records(addresses), Step("control_load", 0, 2), prepare=flush)
    cycles = observer.observe(control, outdir, "control").cycles
    return bool(_Comparison.of(cycles[_WARM_UPS:], is_random[_WARM_UPS:]).difference)


def _sameness(cycles: Array, is_exact: bool, tried: dict[str, int]) -> str:
    if cycles.min() == cycles.max():
        seen = f"all {len(cycles)} samples took the same time"
    elif is_exact:
        seen = "the times vary, but just as they do with one fixed secret"
    else:
        seen = "the times vary, but neither their means nor their histograms tell the classes apart"
    secrets = " and ".join(f"{count} random {name}s" for name, count in tried.items())
    return f"{seen}, over {secrets}"


def _declassified_output_varies(spec: LeakSpec, outputs: Array) -> bool:
    shown = spec.run.kind.declassified_output(spec.run)
    return bool((outputs[:, shown] != outputs[0, shown]).any())


def run_ttest(observer: Observer, key_instructions: int, outdir: Path) -> Finding:
    spec = observer.spec
    control_passed = any(
        _control_leaks(observer, samples, outdir / "control") for samples in spec.control_samples
    )

    warm_ups = _LONG_WARM_UPS if spec.secrets.is_long else _WARM_UPS
    is_random = _classes(spec, spec.samples, warm_ups)
    on_one_key = samples_on_one_key(spec, len(is_random), key_instructions)
    fixed_key, fixed_input = fixed_secrets(spec)
    keys, inputs = repeated(fixed_key, len(is_random)), repeated(fixed_input, len(is_random))
    fixed = subject_of(spec, keys[:1], inputs[:1], on_one_key // len(keys)).records[0]
    varied, tried = {}, {}
    for name, rows, first in (("key", keys, on_one_key), ("input", inputs, 0)):
        if spec.vary in (name, "all"):
            chosen = is_random & (np.arange(len(rows)) >= first)
            rows[chosen] = random_bytes(spec, f"random {name}s", *rows.shape)[chosen]
            varied[name], tried[name] = rows[warm_ups:], int(chosen[warm_ups:].sum())
    subject = subject_of(spec, keys, inputs, on_one_key)
    seen = observer.observe(subject, outdir, "victim")
    check_outputs(spec, observer.engine, fixed_key, keys, inputs, seen.outputs)

    is_random, cycles = is_random[warm_ups:], seen.cycles[warm_ups:]
    names = np.where(is_random, "random", "fixed")
    save_samples(outdir, {"class": names, **varied, "cycles": cycles})
    times = _Comparison.of(cycles, is_random)
    evidence, doubt, suspects = times.difference, "", []
    # The statistics miss what few secrets do, and what noise covers.
    exact = seen.exact_cycles[warm_ups:]
    if not evidence and (change := change_by_secret(observer, subject, exact, fixed, outdir)):
        suspects = [(keys[change.worst].tobytes(), inputs[change.worst].tobytes())]
        if spec.noise:
            doubt = f"the noise hides it from these samples, but {change}"
        else:
            evidence = str(change)
    if evidence and _declassified_output_varies(spec, seen.outputs):
        evidence, doubt = (
            "",
            (
                f"{evidence}. But an output that is declassified varies too, and may be all "
                "that the time tells. Declassify the functions that act on it instead"
            ),
        )
    secrets = zip(keys[warm_ups:][is_random], inputs[warm_ups:][is_random], strict=True)
    pairs = [(key.tobytes(), data.tobytes()) for key, data in secrets] if evidence else []
    information = statistics.mutual_information(times.table, spec.generator("shuffles"))
    figures = {
        "t": round(times.t, 3),
        "histogram_p": statistics.histogram_p(times.table),
        "mutual_information_bits": round(information, 4),
        "constant_time": None if spec.noise or doubt else not evidence,
        **{f"random_{name}s": tried.get(name, 0) for name in ("key", "input")},
        "fixed_cycles": round(float(times.fixed.mean()), 2),
        "random_cycles": round(float(times.random.mean()), 2),
    }
    series = {"histograms": histograms({"fixed": times.fixed, "random": times.random})}
    summary = evidence or _sameness(cycles, not spec.noise, tried)
    return Finding(bool(evidence), summary, control_passed, figures, series, doubt, suspects, pairs)
