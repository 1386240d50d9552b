"""Fixed against random: does the time of one operation depend on its key or its input?"""

from pathlib import Path

import numpy as np

from paxsim.leak import contention, statistics
from paxsim.leak.classes import observe_classes, shuffled_classes
from paxsim.leak.comparison import Comparison
from paxsim.leak.observer import Array, Observer, Step, Subject, address_records
from paxsim.leak.replay import change_by_secret
from paxsim.leak.result import Finding
from paxsim.leak.samples import histograms
from paxsim.machine.checks import banks_of

# Samples that only warm the caches and train the predictors.
_WARM_UPS, _LONG_WARM_UPS = 64, 8
# The control's two lines are its own, and a page apart, which no prefetcher crosses.
_CONTROL_START, _CONTROL_DISTANCE = 1024, 4096 + 256


def _control_leaks(observer: Observer, samples: int, outdir: Path) -> bool:
    """The control loads a line, and then the same one (fixed) or one just flushed (random)."""
    is_random = shuffled_classes(observer.spec, samples, _WARM_UPS)
    addresses = np.full(
        (len(is_random), 3), observer.program.symbols["control_memory"] + _CONTROL_START
    )
    addresses[:, 2] += _CONTROL_DISTANCE
    addresses[is_random, 1] += _CONTROL_DISTANCE
    has_cache = observer.spec.run.machine.memory != "perfect"
    flush = Step("control_flush", 8, 1) if has_cache else None
    control = Subject(address_records(addresses), Step("control_load", 0, 2), prepare=flush)
    cycles = observer.observe(control, outdir, "control").cycles
    return bool(Comparison.of(cycles[_WARM_UPS:], is_random[_WARM_UPS:]).difference)


def _sameness(cycles: Array, is_exact: bool) -> str:
    if cycles.min() == cycles.max():
        return f"all {len(cycles)} samples took the same time"
    if is_exact:
        return "the times vary, but just as they do with one fixed secret"
    return "the times vary, but neither their means nor their histograms tell the classes apart"


def run_ttest(observer: Observer, key_instructions: int, outdir: Path) -> Finding:
    spec = observer.spec
    controls = {"control": _control_leaks}
    if observer.contends and banks_of(spec.run.machine.values) > 1:
        controls["control-banks"] = contention.controls_pass
    control_passed = all(
        any(passes(observer, samples, outdir / name) for samples in spec.control_samples)
        for name, passes in controls.items()
    )

    warm_ups = _LONG_WARM_UPS if spec.secrets.is_long else _WARM_UPS
    classes = observe_classes(observer, key_instructions, warm_ups, outdir)
    lost = {"lost_cycles": contention.lost_cycles(classes.seen)} if observer.contends else {}
    classes.save(outdir, lost)

    cycles, exact = classes.seen.cycles[warm_ups:], classes.seen.exact_cycles[warm_ups:]
    times = Comparison.of(cycles, classes.is_random[warm_ups:])
    evidence, doubt, suspects = times.difference, "", []
    contended = {}
    if observer.contends:
        losses = Comparison.of(lost["lost_cycles"][warm_ups:], classes.is_random[warm_ups:])
        contended = {"contention_t": round(losses.t, 3)}
        if losses.difference:
            evidence = f"the secret delays the other thread's loads, and {losses.difference}"
    # The statistics miss what few secrets do, and what noise covers.
    if not evidence and (
        change := change_by_secret(observer, classes.subject, exact, classes.fixed, outdir)
    ):
        suspects = [classes.secrets_of(change.worst)]
        if spec.noise:
            doubt = f"the noise hides it from these samples, but {change}"
        else:
            evidence = str(change)
    information = statistics.mutual_information(times.table, spec.generator("shuffles"))
    figures = {
        "t": round(times.t, 3),
        **contended,
        "histogram_p": statistics.histogram_p(times.table),
        "mutual_information_bits": round(information, 4),
        "constant_time": None if spec.noise or doubt else not evidence,
        "fixed_cycles": round(float(times.fixed.mean()), 2),
        "random_cycles": round(float(times.random.mean()), 2),
    }
    series = {"histograms": histograms({"fixed": times.fixed, "random": times.random})}
    summary = evidence or f"{_sameness(cycles, not spec.noise)}, over {classes.extent}"
    finding = Finding(bool(evidence), summary, control_passed, figures, series, doubt, suspects)
    return classes.completed(finding)
