"""An op as a leakage test sees it: its key is all the secret bytes that are not declassified."""

import difflib
import random
from dataclasses import dataclass
from functools import cached_property

from paxsim.engines.base import Engine
from paxsim.errors import Unavailable, UsageError
from paxsim.function import verify
from paxsim.function.layout import Layout, timed_call
from paxsim.guest.bench import Bench
from paxsim.guest.harness import BUFFER_BYTES, Call
from paxsim.spec import Probe, RunSpec, Secrets

# The observer holds a sample's buffers twice in one of the harness's, beside its timings.
_MOST_IMAGE_BYTES = BUFFER_BYTES // 2 - 256
# Enough that a secret of one bit comes out the same every time only once in 2^15 tests.
_DRAWS = 16
_PUBLIC_DRAWS = 4


@dataclass(frozen=True)
class Probes:
    spec: RunSpec
    layout: Layout

    @cached_property
    def _declassified(self) -> list[tuple[str, range]]:
        """Each buffer's name, with offsets in the image."""
        ranges = self.layout.signature.public_ranges(self.layout.sizes)
        return [(name, self._offsets(name)[part.start : part.stop]) for name, part in ranges]

    def _offsets(self, name: str) -> range:
        return range(self.layout.spans[name].start, self.layout.spans[name].stop)

    @cached_property
    def _secret_offsets(self) -> dict[str, list[int]]:
        public = {at for _, span in self._declassified for at in span}
        secrets = self.layout.signature.op.secret
        return {name: [at for at in self._offsets(name) if at not in public] for name in secrets}

    @cached_property
    def _key_offsets(self) -> list[int]:
        return [at for offsets in self._secret_offsets.values() for at in offsets]

    @cached_property
    def _fixed_image(self) -> bytes:
        seeded = self.layout.seeded_inputs(f"{self.spec.seed} fixed")
        return self.layout.image(seeded | dict(self.spec.args))

    @cached_property
    def _setup(self) -> tuple[Call, ...]:
        """Pins what is declassified, and the public inputs that were given, as the fixed class
        has them after its setup."""
        given, public = dict(self.spec.args), self.layout.signature.op.public
        pins = [span for _, span in self._declassified]
        pins += [self._offsets(name) for name in given if name in public]
        calls = self.layout.prepare_calls(f"{self.spec.seed} fixed", given, pins)
        return (*calls, Call("paxsim_pin")) if pins else (calls[0],)

    @cached_property
    def secrets(self) -> Secrets:
        signature, size = self.layout.signature, self.layout.image_bytes
        if size > _MOST_IMAGE_BYTES:
            raise UsageError(
                f"a leakage test takes buffers of {_MOST_IMAGE_BYTES} bytes in all, and those of "
                f"{signature.name} come to {size} with their guards. Lower a --size."
            )
        if not self._key_offsets:
            raise Unavailable(
                f"{signature.name} handles no secret{self.layout.at_sizes}, so it cannot leak one. "
                "List its secret inputs in `secret`, and leave them out of `declassify`."
            )
        return Secrets(
            len(self._key_offsets),
            0,
            key_stays=False,
            is_long=signature.op.long,
            fixed_key=bytes(self._fixed_image[at] for at in self._key_offsets),
            record_bytes=size,
            public_functions=signature.public_functions,
            has_setup=bool(signature.op.setup),
        )

    @property
    def declassified_output(self) -> list[int]:
        op = self.layout.signature.op
        written = op.outputs | op.scratch
        return [at for name, span in self._declassified if name in written for at in span]

    def marked_memory(self, image_address: int) -> dict[str, list[range]]:
        op = self.layout.signature.op
        offsets = {
            "secret": map(self._offsets, op.secret),
            "public": map(self._offsets, op.public),
            "declassified": (span for _, span in self._declassified),
        }
        return {
            mark: [range(image_address + span.start, image_address + span.stop) for span in spans]
            for mark, spans in offsets.items()
        }

    def probe(self, key: bytes) -> Probe:
        image = bytearray(self._fixed_image)
        for at, byte in zip(self._key_offsets, key, strict=True):
            image[at] = byte
        prepare = Call("paxsim_next_sample", bytes(image), len(image), len(image))
        return Probe(timed_call(self.layout.signature), self._setup, prepare=prepare)

    def check_output(self, engine: Engine, key: bytes, image: bytes) -> None:
        if verify.has_reference(self.spec):
            probe = self.probe(key)
            calls = [*probe.preparation, probe.operation, *self.layout.read_calls()]
            verify.check_against_reference(self.spec, engine, self.layout, [calls], [image])

    def check(self, bench: Bench) -> None:
        signature = self.layout.signature
        code = {s.name.partition(".")[0]: None for s in bench.program.layout if s.is_code}
        for name in signature.public_functions:
            if name not in code:
                near = [known for known in code if name in known]
                near += difflib.get_close_matches(name, [*signature.buffers, *code])
                guess = f" Did you mean {near[0]!r}?" if near else ""
                raise signature.error(
                    f"unknown buffer or function {name!r}.{guess} A function needs its name as "
                    "the linker sees it, and must be called, not inlined.",
                    "declassify",
                )
        if signature.op.setup:
            self._check_setup_keeps_secrets(bench)

    def public_inputs_that_follow_secrets(self, bench: Bench) -> dict[str, bytes]:
        """Those that the setup makes from the secrets, such as a good tag, for an unrelated secret.

        A good tag never shows how a bad one is refused. With these, both classes have a bad one.
        """
        op, spans = self.layout.signature.op, self.layout.spans
        if not (op.setup and op.public):
            return {}
        source = random.Random(f"{self.spec.seed} unrelated")
        first, *others = (
            self._prepared(bench, self.probe(source.randbytes(len(self._key_offsets))))
            for _ in range(_PUBLIC_DRAWS)
        )
        return {
            name: first[spans[name]]
            for name in op.public
            if any(image[spans[name]] != first[spans[name]] for image in others)
        }

    def _check_setup_keeps_secrets(self, bench: Bench) -> None:
        """A secret that the setup overwrites from no other secret would be the same in both
        classes. Each draw has a run of its own, so that rand() cannot pass for a secret."""
        source, seen = random.Random(0), list[bytes]()
        for _ in range(_DRAWS):
            probe = self.probe(source.randbytes(len(self._key_offsets)))
            seen.append(self._prepared(bench, probe))
            stuck = [
                name
                for name, offsets in self._secret_offsets.items()
                if offsets and all(image[at] == seen[0][at] for image in seen for at in offsets)
            ]
            if not stuck:
                return
        # A setup may wipe a key once it has expanded it.
        is_wiped = not any(seen[0][at] for name in stuck for at in self._secret_offsets[name])
        if not is_wiped or len(set(seen)) == 1:
            raise self.layout.signature.error(
                f"after the setup, the secret {stuck[0]} is always the same, so a test would "
                "prove nothing. Make it from another input in `secret`, such as a seed.",
                "setup",
            )

    def _prepared(self, bench: Bench, probe: Probe) -> bytes:
        calls = [*probe.preparation, *self.layout.read_calls()]
        return self.layout.image_in(bench.quickly(lambda quick: quick.run_untimed(calls)), "setup")
