"""Checks a function's outputs, so that no cycle count is reported for a wrong one."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from paxsim.build.compiler import Compiler
from paxsim.engines.base import Engine
from paxsim.errors import RunError
from paxsim.function.answers import answers_of
from paxsim.function.layout import Layout, timed_call
from paxsim.function.signature import Signature
from paxsim.guest.bench import Bench
from paxsim.guest.harness import Call, Reply
from paxsim.spec import RunSpec
from paxsim.util.cache import cached_folder, digest, tree_digest

_SHOWN_BYTES = 32


def run_groups(bench: Bench, groups: Sequence[Sequence[Call]]) -> list[list[Reply]]:
    """One untimed run, with the cycle limit for each group."""
    bench = replace(bench, max_cycles=min(bench.max_cycles * len(groups), 1 << 62))
    replies = iter(bench.run_untimed([call for group in groups for call in group]))
    return [list(islice(replies, len(group))) for group in groups]


def reference_of(spec: RunSpec) -> RunSpec:
    """base as the default compiler builds it, or the variant itself if there is no base."""
    variants = spec.definition.variants
    bases = (variants.get(("base", xlen)) for xlen in (spec.xlen, 64, 32))
    base = next(filter(None, bases), None)
    if base is None:
        return spec
    compiler, opt = Compiler()
    return replace(
        spec,
        isa=base.name,
        xlen=base.xlen,
        compiler=compiler,
        opt=opt,
        machine=spec.checking_machine(base).with_defaults(base.isa.settings),
    )


def has_reference(spec: RunSpec) -> bool:
    return replace(reference_of(spec), machine=spec.machine) != spec


def check_kind(spec: RunSpec) -> str:
    if answers_of(Signature.of(spec)).usable:
        return "known-answer"
    return "base" if has_reference(spec) else "none"


def check_conduct(bench: Bench, layout: Layout, prepare: Sequence[Call]) -> None:
    """One operation, with a look at the buffers between its setup and its call."""
    read, signature = layout.read_calls(), layout.signature
    groups = [[*prepare, *read], [timed_call(signature), *read]]
    ready, done = bench.quickly(lambda quick: run_groups(quick, groups))
    before, after = layout.image_in(ready, "setup"), layout.image_in(done)
    for name in signature.inputs.keys() - signature.op.outputs.keys():
        if before[layout.spans[name]] != after[layout.spans[name]]:
            advice = f" If it works in place, list {name} in outputs too."
            raise layout.fault(f"changed its input {name}", advice=advice)


def check_known_answers(spec: RunSpec, bench: Bench) -> None:
    signature = Signature.of(spec)
    answers = answers_of(signature)
    if answers.skipped:
        logging.getLogger("paxsim").warning(
            "%d known answers of %s are checked, and %d do not fit it. The first is %s",
            *(len(answers.usable), spec.op, len(answers.skipped), answers.skipped[0]),
        )

    def check(quick: Bench) -> None:
        layouts = [Layout(signature, answer.sizes) for answer in answers.usable]
        groups = [
            [
                *layout.prepare_calls("known", each.inputs),
                timed_call(signature),
                *layout.read_calls(),
            ]
            for each, layout in zip(answers.usable, layouts, strict=True)
        ]
        results = zip(answers.usable, layouts, run_groups(quick, groups), strict=True)
        for answer, layout, replies in results:
            outputs = layout.outputs(layout.image_in(replies))
            if difference := _difference(outputs, answer.outputs):
                raise _wrong(spec, quick.engine, difference.format(answer.place(signature)))

    if answers.usable:
        method = tree_digest(Path(__file__).parent), bench.engine.digest, bench.machine.values
        key = digest(bench.program.identity, signature.op, answers.digest, *method)
        cached_folder("answers", key, lambda _: bench.quickly(check))


def check_against_reference(
    spec: RunSpec,
    engine: Engine,
    layout: Layout,
    groups: Sequence[Sequence[Call]],
    images: Sequence[bytes],
) -> None:
    """Each group of calls ended by reading its image. The reference makes the same calls."""
    reference = reference_of(spec)
    expected = reference.bench(engine).quickly(lambda quick: run_groups(quick, groups))
    for image, replies in zip(images, expected, strict=True):
        right = layout.outputs(layout.image_in(replies))
        if difference := _difference(layout.outputs(image), right):
            source = f"the {reference.isa} variant{layout.at_sizes}"
            raise _wrong(spec, engine, difference.format(source))


def _difference(got: Mapping[str, bytes], expected: Mapping[str, bytes]) -> str:
    """The first wrong output, with {} for the source of the right one."""
    for name, right in expected.items():
        if got[name] != right:
            at = next(at for at, byte in enumerate(right) if got[name][at] != byte)
            shown = slice(at, at + _SHOWN_BYTES)
            ours, theirs = got[name][shown].hex(), right[shown].hex()
            return f"from byte {at}, {name} is {ours}, where {{}} has {theirs}"
    return ""


def _wrong(spec: RunSpec, engine: Engine, evidence: str) -> RunError:
    return RunError(
        f"{spec.op} in the {spec.isa} variant of {spec.workload} (RV{spec.xlen}) gave a wrong "
        f"output on {engine.name}, so no cycles are reported: {evidence}."
    )
