"""Samples in two classes, one with fixed secrets and one with random ones."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from paxsim.leak.observer import Array, Observations, Observer, Subject
from paxsim.leak.result import Finding
from paxsim.leak.samples import save_samples
from paxsim.leak.spec import LeakSpec
from paxsim.leak.victim import (
    check_outputs,
    fixed_secrets,
    random_bytes,
    repeated,
    samples_on_one_key,
    subject_of,
)


def shuffled_classes(spec: LeakSpec, samples: int, warm_ups: int) -> Array:
    """True for the random class: half of the samples, shuffled, so that no drift looks like one."""
    shuffled = spec.generator("classes").permutation(samples) % 2 == 1
    return np.concatenate([np.ones(warm_ups, bool), shuffled])


@dataclass(frozen=True)
class Classes:
    """The victim's samples, as they were observed. The arrays start with the warm-ups.

    `fixed` is a record of the fixed class, and `tried` counts the random keys and inputs.
    """

    spec: LeakSpec
    warm_ups: int
    is_random: Array
    secrets: dict[str, Array]
    tried: dict[str, int]
    subject: Subject
    fixed: Array
    seen: Observations

    def secrets_of(self, sample: int) -> tuple[bytes, bytes]:
        return self.secrets["key"][sample].tobytes(), self.secrets["input"][sample].tobytes()

    @property
    def extent(self) -> str:
        return " and ".join(f"{count} random {name}s" for name, count in self.tried.items())

    def save(self, outdir: Path, readings: dict[str, Array]) -> None:
        names = np.where(self.is_random, "random", "fixed")
        varied = {name: self.secrets[name] for name in self.tried}
        columns = {"class": names, **varied, "cycles": self.seen.cycles, **readings}
        save_samples(outdir, {name: rows[self.warm_ups :] for name, rows in columns.items()})

    def completed(self, finding: Finding) -> Finding:
        """With what was tried. It is no leak if a declassified output may explain it."""
        counts = {f"random_{name}s": self.tried.get(name, 0) for name in self.secrets}
        finding = replace(finding, figures={**finding.figures, **counts})
        if not finding.leaks:
            return finding
        shown = self.seen.outputs[:, self.spec.run.kind.declassified_output(self.spec.run)]
        if (shown != shown[0]).any():
            doubt = (
                f"{finding.evidence}. But an output that is declassified varies too, and may be "
                "all that the observer learns. Declassify the functions that act on it instead"
            )
            figures = {**finding.figures, "constant_time": None}
            return replace(finding, leaks=False, doubt=doubt, figures=figures)
        random = np.flatnonzero(self.is_random)[self.warm_ups :]
        return replace(finding, tried=[self.secrets_of(sample) for sample in random])


def observe_classes(
    observer: Observer, key_instructions: int, warm_ups: int, outdir: Path
) -> Classes:
    """Raises RunError if an output is wrong."""
    spec = observer.spec
    is_random = shuffled_classes(spec, spec.samples, warm_ups)
    on_one_key = samples_on_one_key(spec, len(is_random), key_instructions)
    fixed_key, fixed_input = fixed_secrets(spec)
    keys, inputs = repeated(fixed_key, len(is_random)), repeated(fixed_input, len(is_random))
    fixed = subject_of(spec, keys[:1], inputs[:1], on_one_key // len(keys)).records[0]
    tried = {}
    for name, rows, first in (("key", keys, on_one_key), ("input", inputs, 0)):
        if spec.vary in (name, "all"):
            chosen = is_random & (np.arange(len(rows)) >= first)
            rows[chosen] = random_bytes(spec, f"random {name}s", *rows.shape)[chosen]
            tried[name] = int(chosen[warm_ups:].sum())
    subject = subject_of(spec, keys, inputs, on_one_key)
    seen = observer.observe(subject, outdir, "victim")
    check_outputs(spec, observer.engine, fixed_key, keys, inputs, seen.outputs)
    secrets = {"key": keys, "input": inputs}
    return Classes(spec, warm_ups, is_random, secrets, tried, subject, fixed, seen)
