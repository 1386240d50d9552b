"""One leakage test of one kernel on one machine."""

import shutil
import time
from dataclasses import replace
from pathlib import Path

from paxsim.engines.base import Engine
from paxsim.guest.bench import Bench
from paxsim.leak.excuses import judge_by_traces
from paxsim.leak.observer import Observer, observer_sources
from paxsim.leak.probe import run_probe
from paxsim.leak.recovery import run_recovery
from paxsim.leak.residue import run_residue
from paxsim.leak.result import Finding, LeakResult, worst_site
from paxsim.leak.samples import SAMPLES_FILE
from paxsim.leak.spec import LeakSpec
from paxsim.leak.survey import Survey, survey_kernel
from paxsim.leak.taint import controls_pass
from paxsim.leak.ttest import run_ttest
from paxsim.run.measure import run_workload
from paxsim.util.outfolder import folder_or_scratch

_WORST_FIRST = ("leak", "inconclusive", "no-leak-found")


def run_leak(spec: LeakSpec, engine: Engine, outdir: Path | None = None) -> LeakResult:
    """Raises RunError if the kernel's output is wrong. `outdir` keeps samples.csv and the logs."""
    engine.check_observer(spec.observer)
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
                if spec.test != "taint":
                    shutil.copyfile(own / SAMPLES_FILE, folder / SAMPLES_FILE)
            elif other.verdict == "no-leak-found":
                result = _reworded(result, f"{result.finding.evidence}; nor does it leak {how}")
        return replace(result, spec=spec, host_seconds=time.perf_counter() - started)


def _reworded(result: LeakResult, evidence: str) -> LeakResult:
    return replace(result, finding=replace(result.finding, evidence=evidence))


def _test(spec: LeakSpec, bench: Bench, folder: Path, cycles_per_op: float) -> LeakResult:
    survey = survey_kernel(spec, bench)
    observer = Observer(spec, bench.program, bench.engine, survey.used_data)
    if survey.layout:
        finding = run_recovery(observer, survey.layout, survey.sites, folder)
    elif spec.test == "ttest":
        finding = run_ttest(observer, survey.key_instructions, folder)
    elif spec.test == "probe":
        finding = run_probe(observer, survey.key_instructions, survey.sites, folder)
    elif spec.test == "taint":
        finding = _by_taint(spec, bench, survey)
    else:
        finding = run_residue(observer, folder)
    if not worst_site(survey.sites, spec.run.op):
        if finding.tried and survey.untested:
            finding = bench.quickly(lambda b: judge_by_traces(spec, b, finding, survey.untested))
        if finding.suspects:  # the usual secrets missed the path that these take
            survey = survey_kernel(spec, bench, finding.suspects)
    found = finding, survey.sites, cycles_per_op, 0, survey.traced_on, survey.taint_failure
    return LeakResult(spec, bench.engine.name, *found)


def _by_taint(spec: LeakSpec, bench: Bench, survey: Survey) -> Finding:
    site = worst_site([site for site in survey.sites if site.risk != "unbounded"], spec.run.op)
    evidence = site or "the secret reaches no branch, jump, division or cached address"
    return Finding(bool(site), evidence, not survey.taint_failure and controls_pass(bench), {})
