"""A figure is that of a long run on fresh data, and --seed changes all that is timed."""

import runpy

import pytest
from pytest import approx

from paxsim.guest.steady import TOLERANCE, Round, RoundPlan, Series, time_script
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec
from paxsim.util.paths import ROOT


@pytest.mark.parametrize(
    ("workload", "names"),
    [
        ("rc4", {"core": "o3", "memory": "cache"}),
        ("aes128", {"core": "inorder", "memory": "cache", "settings": {"l1d.size": "2KiB"}}),
        ("b163", {"core": "o3", "memory": "cache", "op": "field-square"}),
    ],
)
def test_a_figure_is_that_of_a_longer_run(model, workload, names):
    compare = runpy.run_path(ROOT / "benchmarks" / "steady_state.py")["compare"]
    spec = make_spec(workload, **names)
    figure, long, _ = compare(spec, model, factor=2 if workload == "rc4" else 20)
    assert figure == approx(long, rel=TOLERANCE[spec.machine["core.kind"]])


@pytest.mark.parametrize(
    ("workload", "op"),
    [("aes128", "encrypt"), ("b163", "mul"), ("b163", "field-add")],
)
def test_no_call_repeats_another_calls_data(model, tmp_path, workload, op):
    spec = make_spec(workload, op=op, isa="pax", core="inorder")
    bench = spec.bench(model)
    run = time_script(bench, spec.kind.script(spec, bench), tmp_path)
    calls = [call for name, phase in run.calls.items() if "own" not in name for call in phase]
    data = [call.data[:16] for call in calls if call.data]
    assert len(set(data)) == len(data) > 3


def test_the_seed_changes_the_timed_key_counter_and_data(model):
    def timed(**names):
        spec = make_spec("aes128", mode="ctr", **names)
        script, last = spec.kind.script(spec, spec.bench(model)), Round(True, 0)
        key, data = (script[phase].calls_of(last)[0] for phase in ("key", "data"))
        return key.data, data.iv, data.data

    assert all(a != b for a, b in zip(timed(seed=1), timed(seed=2), strict=True))
    assert timed(seed=1, key=bytes(16))[0] == bytes(16)


def test_host_seconds_are_the_engines_alone(model):
    class Stopwatch:
        name, seconds = model.name, 0.0

        def run(self, job, outdir):
            outcome = model.run(job, outdir)
            self.seconds += outcome.host_seconds
            return outcome

    engine = Stopwatch()
    assert run_workload(make_spec("aes128"), engine).host_seconds == round(engine.seconds, 3)


def test_a_plateau_after_a_fast_start_has_not_settled():
    """RC4 on O3 is like this between two wipes of the memory dependence predictor."""
    plan = RoundPlan(Series(lambda _: [], instructions=14_000), warm_ups=4, timed=4)
    short = [-3.0] * 8
    assert not plan.has_settled([short, [6.0, *[9.0] * 7]], TOLERANCE["o3"])
    assert plan.has_settled([short, [12.0, *[9.0] * 7]], TOLERANCE["o3"])
