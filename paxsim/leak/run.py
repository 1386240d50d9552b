"""One leakage test of one kernel on one machine."""

import shutil
import time
from dataclasses import replace
from pathlib import Path

from paxsim.engines.base import Engine
from paxsim.guest.bench import Bench
from paxsim.leak.excuses import judge_by_traces
from paxsim.leak.observer import Observer, observer_sources
from paxsim.leak.recovery import run_recovery
from paxsim.leak.residue import run_residue
from paxsim.leak.result import LeakResult
from paxsim.leak.samples import SAMPLES_FILE
from paxsim.leak.spec import LeakSpec
from paxsim.leak.survey import survey_kernel
from paxsim.leak.ttest import run_ttest
from paxsim.run.measure import run_workload
from paxsim.util.outfolder import folder_or_scratch

_WORST_FIRST = ("leak", "inconclusive", "no-leak-found")


def run_leak(spec: LeakSpec, engine: Engine, outdir: Path | None = None) -> LeakResult:
    """Raises RunError if the kernel's output is wrong. `outdir` keeps samples.csv and the logs."""
    bench = spec.run.bench(engine, observer_sources(spec))
    with folder_or_scratch(outdir) as folder:
        started = time.perf_counter()
        # This checks the known answer too.
        speed = run_workload(replace(spec.run, input=None), engine, folder / "speed")
        further = spec.run.kind.further_victims(spec.run, bench)
        result = _test(spec, bench, folder, speed.cycles_per_op)
        for number, (how, victim) in enumerate(further.items(), 2):
            if result.verdict == "leak":
                break
            own = folder / f"test-{number}"
            other = _test(replace(spec, run=victim), bench, own, speed.cycles_per_op)
            if _WORST_FIRST.index(other.verdict) < _WORST_FIRST.index(result.verdict):
                result = _reworded(other, f"{how}, {other.finding.evidence}")
                shutil.copyfile(own / SAMPLES_FILE, folder / SAMPLES_FILE)
            elif other.verdict == "no-leak-found":
                result = _reworded(result, f"{result.finding.evidence}; nor does it leak {how}")
        return replace(result, spec=spec, host_seconds=time.perf_counter() - started)


def _reworded(result: LeakResult, evidence: str) -> LeakResult:
    return replace(result, finding=replace(result.finding, evidence=evidence))


def _test(spec: LeakSpec, bench: Bench, folder: Path, cycles_per_op: float) -> LeakResult:
    survey = bench.quickly(lambda quick: survey_kernel(spec, quick))
    observer = Observer(spec, bench.program, bench.engine, survey.used_data)
    if survey.layout:
        finding = run_recovery(observer, survey.layout, survey.sites, folder)
    elif spec.test == "ttest":
        finding = run_ttest(observer, survey.key_instructions, folder)
    else:
        finding = run_residue(observer, folder)
    if finding.leaks and (spec.secrets.public_functions or spec.secrets.has_setup):
        finding = bench.quickly(lambda quick: judge_by_traces(spec, quick, finding))
    if finding.suspects and all(site.risk == "none" for site in survey.sites):
        # The usual traces missed the path that these secrets take.
        survey = bench.quickly(lambda quick: survey_kernel(spec, quick, finding.suspects))
    engine = bench.engine.name
    return LeakResult(spec, engine, finding, survey.sites, cycles_per_op, 0, survey.traced_on)
