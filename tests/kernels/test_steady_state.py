"""A figure is that of a long run on fresh data, and --seed changes all that is timed."""

import runpy

import pytest
from pytest import approx

from paxsim import cipher, curves
from paxsim.util.paths import ROOT
from paxsim.run.measure import program_for, run_workload
from paxsim.spec import make_spec
from paxsim.guest.steady import TOLERANCE, Round, time_script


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
    ("driver", "workload", "op"),
    [(cipher, "aes128", "encrypt"), (curves, "b163", "mul"), (curves, "b163", "field-add")],
)
def test_no_call_repeats_another_calls_data(model, tmp_path, driver, workload, op):
    spec = make_spec(workload, op=op, isa="pax", core="inorder")
    program = program_for(spec)
    run = time_script(spec, program, model, tmp_path, driver.script_for(spec, program))
    calls = [call for name, phase in run.calls.items() if "own" not in name for call in phase]
    data = [call.data[:16] for call in calls if call.data]
    assert len(set(data)) == len(data) > 3


def test_the_seed_changes_the_timed_key_counter_and_data():
    def timed(**names):
        spec = make_spec("aes128", mode="ctr", **names)
        script, last = cipher.script_for(spec, program_for(spec)), Round(True, 0)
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
