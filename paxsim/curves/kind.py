"""Curves as a kind of workload."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from paxsim.build.toolchain import Program
from paxsim.curves import driver
from paxsim.curves.arithmetic import curve_named
from paxsim.curves.guest import Guest
from paxsim.curves.operations import FIELD_OPERATIONS, OPERATIONS
from paxsim.engines.base import Engine
from paxsim.errors import Unavailable, UsageError
from paxsim.guest import scratchpad
from paxsim.guest.bench import Bench
from paxsim.guest.harness import OUTPUT_OFFSET, Reply
from paxsim.guest.steady import Script
from paxsim.spec import Kind, Measurement, Probe, RunSpec, Secrets
from paxsim.workload.catalog import Workload


class Curves(Kind):
    def ops(self, workload: Workload) -> Sequence[str]:
        return tuple(OPERATIONS)

    def check(self, spec: RunSpec) -> None:
        if spec.mode != "ecb":
            raise Unavailable(f"{spec.workload} is a curve and has no modes. Leave out --mode.")
        if spec.rekey or spec.message_bytes is not None:
            raise Unavailable(
                f"{spec.workload} is a curve and has no messages. "
                "Leave out --message-bytes and --rekey."
            )
        options = OPERATIONS[spec.op].options
        given = [name for name in ("key", "input", "iv") if getattr(spec, name) is not None]
        for name in given:
            if name not in options:
                taken = " and ".join(f"--{option}" for option in options)
                raise UsageError(f"{spec.op} takes no --{name}, only {taken}. Leave it out.")
        if given:  # the defaults are sound, and some take point multiplications to make
            driver.operands_of(spec)

    def harness_sources(self, spec: RunSpec) -> Sequence[Path]:
        return scratchpad.sources_for(spec.machine)

    def script(self, spec: RunSpec, bench: Bench) -> Script:
        return driver.script_for(spec, bench, driver.survey_of(spec, bench))

    def measure(self, spec: RunSpec, bench: Bench, outdir: Path) -> Measurement:
        return driver.measure(spec, bench, outdir)

    def secrets(self, spec: RunSpec) -> Secrets:
        """The key stands for whichever operands are secret."""
        if not OPERATIONS[spec.op].secrets:
            raise UsageError(f"{spec.op} handles no secret, so it cannot leak one. Try --op mul.")
        is_long = spec.op not in FIELD_OPERATIONS or spec.op == "field-invert"
        # A protocol's secrets share one value, so that --key can give it.
        values = len(OPERATIONS[spec.op].secrets) if spec.op in FIELD_OPERATIONS else 1
        key_bytes = values * curve_named(spec.workload).field.bytes
        # Signing reports a key or a nonce that is out of range.
        public = () if OPERATIONS[spec.op].signature is None else ("scalar_is_in_range",)
        return Secrets(key_bytes, 0, key_stays=False, is_long=is_long, public_functions=public)

    def marked_memory(self, spec: RunSpec, program: Program) -> Mapping[str, Sequence[range]]:
        if (first := OPERATIONS[spec.op].signature) is None:
            return {}
        width = Guest.of(spec).element_bytes
        start = program.symbols["messages"] + OUTPUT_OFFSET + (1 + first) * width
        return {"declassified": [range(start, start + 2 * width)]}

    def probe(self, spec: RunSpec, key: bytes, data: bytes) -> Probe:
        curve, operation = curve_named(spec.workload), OPERATIONS[spec.op]
        width, operands = curve.field.bytes, list(driver.operands_of(spec))
        for number, at in enumerate(operation.secrets):
            value = key[number * width % len(key) :][:width]
            secret = int.from_bytes(value) % (1 << curve.field.bits)
            if spec.op != "mul" and spec.op not in FIELD_OPERATIONS:
                secret = secret % curve.order or 1
            # A wide operand's secret goes into the half that reduction works on.
            operands[at] = secret << curve.field.bits - 1 if operation.wide_operand else secret
        return Probe(Guest.of(spec).call(spec.op, tuple(operands)))

    def check_probes(
        self, spec: RunSpec, engine: Engine, key: bytes, inputs: bytes, outputs: bytes
    ) -> None:
        call = self.probe(spec, key, inputs).operation
        driver.check_replies(spec, engine, [call], [Reply(outputs, 0, 0)])
