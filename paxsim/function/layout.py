"""Where an op's buffers lie at given sizes, and the harness calls that fill, run and read them."""

import functools
import random
import re
import struct
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from paxsim.errors import RunError, UsageError
from paxsim.function.signature import Signature
from paxsim.function.sizes import evaluate
from paxsim.guest.harness import GUARD, Call, Reply

_ALIGNMENT, _LEAST_GUARD = 64, 128
# Buffers are copied through this much of the harness's own, so the copy evicts next to nothing.
_CHUNK_BYTES = 1024
SETUP = Call("paxsim_setup")


def pin_words(signature: Signature) -> int:
    """Room in the frame for every span that could be pinned, and for the end of the list."""
    return 2 * (len(signature.op.declassify) + len(signature.op.public) + 1)


def timed_call(signature: Signature) -> Call:
    return Call("call_of_" + re.sub(r"\W", "_", signature.name, flags=re.ASCII))


@dataclass(frozen=True)
class Layout:
    """An image is all the buffers, with guards before, between and after them."""

    signature: Signature
    sizes: Mapping[str, int]

    @functools.cached_property
    def spans(self) -> dict[str, slice]:
        spans, end = {}, 0
        for name, formula in self.signature.buffers.items():
            if (length := evaluate(formula, self.sizes)) < 0:
                raise UsageError(f"{name} would have {length} bytes{self.at_sizes}.")
            start = _after_guard(end)
            spans[name] = slice(start, end := start + length)
        return spans

    @property
    def image_bytes(self) -> int:
        return _after_guard(max((span.stop for span in self.spans.values()), default=0))

    @property
    def at_sizes(self) -> str:
        sizes = ", ".join(f"{name} = {size}" for name, size in self.sizes.items())
        return f" with {sizes}" if sizes else ""

    def length(self, name: str) -> int:
        return int(self.spans[name].stop - self.spans[name].start)

    def seeded_inputs(self, seed: str) -> dict[str, bytes]:
        return {
            name: random.Random(f"{seed} {name}").randbytes(self.length(name))
            for name in self.signature.inputs
        }

    def image(self, inputs: Mapping[str, bytes]) -> bytes:
        """The other buffers hold zeros."""
        image = bytearray(self._guards)
        for name, span in self.spans.items():
            image[span] = inputs.get(name, bytes(self.length(name)))
        return bytes(image)

    def outputs(self, image: bytes) -> dict[str, bytes]:
        return {name: image[self.spans[name]] for name in self.signature.op.outputs}

    def load_calls(self, inputs: Mapping[str, bytes], pins: Iterable[range] = ()) -> list[Call]:
        words = [word for pin in pins if pin for word in (pin.start, len(pin))]
        words += [0] * (pin_words(self.signature) - len(words))
        words += [span.start for span in self.spans.values()]
        words += [self.sizes[name] for name in self.signature.sizes]
        frame = Call("paxsim_set_frame", struct.pack(f"<{len(words)}I", *words))
        return [frame, *write_calls(0, self.image(inputs))]

    def prepare_calls(
        self, seed: str, given: Mapping[str, bytes], pins: Iterable[range] = ()
    ) -> list[Call]:
        """The setup sees what is `given`, and so does the call, whatever the setup wrote there."""
        calls = self.load_calls(self.seeded_inputs(seed) | dict(given), pins)
        if self.signature.op.setup:
            calls.append(SETUP)
            calls += [
                c for n, data in given.items() for c in write_calls(self.spans[n].start, data)
            ]
        return calls

    def read_calls(self) -> list[Call]:
        starts = range(0, self.image_bytes, _CHUNK_BYTES)
        chunks = ((at, min(_CHUNK_BYTES, self.image_bytes - at)) for at in starts)
        return [Call("paxsim_read", struct.pack("<Q", at), size, size) for at, size in chunks]

    def image_in(self, replies: Sequence[Reply], culprit: str = "call") -> bytes:
        """From replies that end with those of `read_calls`. The guards are checked."""
        image = b"".join(reply.output for reply in replies)[-self.image_bytes :]
        self.check_guards(image, culprit)
        return image

    def check_guards(self, image: bytes, culprit: str = "call") -> None:
        clean = self.image({name: image[span] for name, span in self.spans.items()})
        if image == clean:
            return
        at = next(at for at, byte in enumerate(clean) if image[at] != byte)
        name = min(
            self.spans,
            key=lambda n: min(abs(at - self.spans[n].stop), abs(at + 1 - self.spans[n].start)),
        )
        side = "past the end" if at >= self.spans[name].stop else "before the start"
        raise self.fault(f"wrote {side} of {name}, which has {self.length(name)} bytes", culprit)

    def fault(self, deed: str, culprit: str = "call", advice: str = "") -> RunError:
        problem = f"the {culprit} {deed}{self.at_sizes}, so no cycles are reported.{advice}"
        return RunError(str(self.signature.error(problem, culprit)))

    @functools.cached_property
    def _guards(self) -> bytes:
        return _guard_pattern(1 << self.image_bytes.bit_length())[: self.image_bytes]


@functools.cache
def _guard_pattern(size: int) -> bytes:
    """It never repeats, so a copy that overruns one buffer cannot bring the right guard along."""
    return random.Random(0).randbytes(size).translate(GUARD)


def _after_guard(end: int) -> int:
    return -(-(end + _LEAST_GUARD) // _ALIGNMENT) * _ALIGNMENT


def write_calls(offset: int, data: bytes) -> list[Call]:
    chunks = ((at, data[at : at + _CHUNK_BYTES]) for at in range(0, len(data), _CHUNK_BYTES))
    return [Call("paxsim_write", struct.pack("<Q", offset + at) + c, len(c)) for at, c in chunks]
