"""One leakage test of one kernel on one machine."""

import time
from dataclasses import replace
from pathlib import Path

from paxsim.engines.base import Engine
from paxsim.leak.observer import Observer, observer_sources
from paxsim.leak.recovery import run_recovery
from paxsim.leak.residue import run_residue
from paxsim.leak.result import LeakResult
from paxsim.leak.spec import LeakSpec
from paxsim.leak.survey import survey_kernel
from paxsim.leak.ttest import run_ttest
from paxsim.run.measure import run_workload
from paxsim.util.outfolder import folder_or_scratch


def run_leak(spec: LeakSpec, engine: Engine, outdir: Path | None = None) -> LeakResult:
    """Raises RunError if the kernel's output is wrong. `outdir` keeps samples.csv and the logs."""
    bench = spec.run.bench(engine, observer_sources(spec))
    with folder_or_scratch(outdir) as folder:
        started = time.perf_counter()
        # This checks the known answer too.
        speed = run_workload(replace(spec.run, input=None), engine, folder / "speed")
        survey = bench.quickly(lambda quick: survey_kernel(spec, quick))
        observer = Observer(spec, bench.program, engine, survey.used_data)
        if survey.layout:
            finding = run_recovery(observer, survey.layout, survey.sites, folder)
        elif spec.test == "ttest":
            finding = run_ttest(observer, survey.key_instructions, folder)
        else:
            finding = run_residue(observer, folder)
        if finding.suspects and all(site.risk == "none" for site in survey.sites):
            # The usual traces missed the path that these secrets take.
            survey = bench.quickly(lambda quick: survey_kernel(spec, quick, finding.suspects))
        seconds = time.perf_counter() - started
    return LeakResult(
        spec, engine.name, finding, survey.sites, speed.cycles_per_op, seconds, survey.traced_on
    )
