"""An op's known answers, from its manifest and from NIST's files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paxsim.errors import UsageError, unknown_name
from paxsim.function.layout import Layout
from paxsim.function.nist import Record, read_records
from paxsim.function.signature import Signature
from paxsim.function.sizes import evaluate, solve
from paxsim.util.cache import digest, file_digest
from paxsim.util.names import parse_hex
from paxsim.workload.places import line_of

# The buffers that a value fills, in order, and the value. A size is filled by a number.
Field = tuple[Sequence[str], bytes | int]


@dataclass(frozen=True)
class Answer:
    """`line` is in `file`. An answer in the manifest has its index in the list instead."""

    sizes: dict[str, int]
    inputs: dict[str, bytes]
    outputs: dict[str, bytes]
    file: Path | None = field(repr=False)
    line: int = field(repr=False)

    def place(self, signature: Signature) -> str:
        if self.file:
            return f"{self.file}:{self.line}"
        line = line_of(signature.manifest, (*signature.keys, "known_answers", self.line))
        return f"known answer {self.line + 1} at {signature.manifest}:{line}"


@dataclass
class Answers:
    """`skipped` has a reason for each record of a file that does not fit the op."""

    usable: list[Answer] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    digest: str = ""
    image_bytes: int = 0


class _Misfit(UsageError):
    """The answer is sound, but for other lengths than the op's."""


_READ: dict[str, Answers] = {}


def answers_of(signature: Signature) -> Answers:
    """Read once for each content, since a study asks for every point."""
    files = {
        index: signature.manifest.parent / entry
        for index, entry in enumerate(signature.op.known_answers)
        if isinstance(entry, str)
    }
    for file in files.values():
        if not file.is_file():
            raise signature.error(f"it names {file}, which is missing.", "known_answers")
    key = digest(signature, *map(file_digest, files.values()))
    if key not in _READ:
        found = Answers()
        for index, entry in enumerate(signature.op.known_answers):
            if index in files:
                _add_file(found, signature, files[index])
                continue
            with signature.blaming("known_answers", index):
                found.usable.append(_answer(signature, _inline(signature, entry), None, index))
        found.digest = digest(*found.usable)
        layouts = (Layout(signature, answer.sizes) for answer in found.usable)
        found.image_bytes = max((layout.image_bytes for layout in layouts), default=0)
        _READ[key] = found
    return _READ[key]


def _targets(signature: Signature) -> dict[str, tuple[str, bool]]:
    """For each way to name a buffer: the buffer, and whether it means what the call leaves."""
    outputs = {name: (name, True) for name in signature.op.outputs}
    inputs = {name: (name, False) for name in signature.inputs}
    qualified = {f"outputs.{name}": target for name, target in outputs.items()}
    return outputs | inputs | qualified | {f"inputs.{n}": target for n, target in inputs.items()}


def _check_targets(signature: Signature, names: Sequence[str]) -> None:
    if len(names) == 1 and names[0] in signature.sizes:
        return
    for name in [n for n in names or [""] if n not in _targets(signature)]:
        raise unknown_name("buffer", name, signature.inputs | signature.op.outputs)


def _inline(signature: Signature, entry: Any) -> list[Field]:
    if not isinstance(entry, dict):
        raise UsageError('expected the name of a file, or a table such as { key = "00ff" }.')
    flat: dict[str, Any] = {}
    for name, value in entry.items():
        if isinstance(value, dict):
            flat |= {f"{name}.{inner}": each for inner, each in value.items()}
        elif name != "source" or name in signature.buffers:
            flat[name] = value
    fields: list[Field] = []
    for name, value in flat.items():
        _check_targets(signature, [name])
        fields.append(([name], _value(signature, name, name, value)))
    return fields


def _value(signature: Signature, target: str, name: str, value: object) -> bytes | int:
    if target not in signature.sizes:
        return parse_hex(name, value)
    if not str(value).isdecimal():
        raise UsageError(f"{name} gives a size, so it must be a whole number, not {value!r}.")
    return int(str(value))


def _add_file(found: Answers, signature: Signature, file: Path) -> None:
    records = read_records(file)
    if not records:
        raise UsageError(f"{file} holds no known answer: it has no line such as Key = 00FF.")
    present = {name for record in records for name in record.fields}
    own = signature.inputs | signature.op.outputs
    names = {name: [name] for name in own if name.lower() in present}
    if mapped := signature.op.known_answer_names:
        taken = {target for targets in mapped.values() for target in targets}
        taken |= {name for name in own for field in mapped if name.lower() == field.lower()}
        names = {name: names[name] for name in names if name not in taken} | mapped
    for name, targets in names.items():
        with signature.blaming("known_answer_names", name):
            _check_targets(signature, targets)
            if name.lower() not in present:
                raise UsageError(
                    f"{file} has no field {name}. It has {', '.join(sorted(present))}."
                )
    usable, skipped = [], []
    for record in records:
        fields = [] if record.must_fail else _fields(signature, names, record, file)
        try:
            if record.must_fail:
                raise _Misfit("it is marked as one that must fail, and has no output.")
            if record.has_odd_bits:
                raise _Misfit("its message is not whole bytes.")
            usable.append(_answer(signature, fields, file, record.line))
        except _Misfit as misfit:
            skipped.append(f"{file}:{record.line}: {misfit}")
        except UsageError as error:
            advice = "known_answer_names maps the file's fields to buffers."
            raise signature.error(
                f"{file}:{record.line}: {error} {advice}", "known_answers"
            ) from error
    if not usable:
        raise signature.error(f"no record fits the op. {skipped[0]}", "known_answers")
    found.usable += usable
    found.skipped += skipped


def _fields(
    signature: Signature, names: Mapping[str, Sequence[str]], record: Record, file: Path
) -> list[Field]:
    fields: list[Field] = []
    for name, targets in names.items():
        if name.lower() not in record.fields:
            raise UsageError(f"{file}:{record.line}: this record has no {name}. Is it cut off?")
        value, line = record.fields[name.lower()]
        try:
            fields.append((targets, _value(signature, targets[0], name, value)))
        except UsageError as error:
            raise UsageError(f"{file}:{line}: {error}") from error
    return fields


def _answer(signature: Signature, fields: Sequence[Field], file: Path | None, line: int) -> Answer:
    targets, buffers = _targets(signature), signature.buffers
    given = {names[0]: value for names, value in fields if isinstance(value, int)}
    data = [([targets[n] for n in names], v) for names, v in fields if isinstance(v, bytes)]
    lengths = [("+".join(f"({buffers[n]})" for n, _ in parts), len(v)) for parts, v in data]
    sizes = solve(lengths, given, signature.sizes)
    inputs: dict[str, bytes] = {}
    outputs: dict[str, bytes] = {}
    for parts, value in data:
        shares = [evaluate(buffers[name], sizes) for name, _ in parts]
        if sum(shares) != len(value) or min(shares) < 0:
            names = " and ".join(name for name, _ in parts)
            raise _Misfit(f"it has {len(value)} bytes for {names}, where the op has {sum(shares)}.")
        for (name, is_output), share in zip(parts, shares, strict=True):
            side = outputs if is_output else inputs
            if name in side:
                raise UsageError(f"it gives {name} twice. What the call leaves is outputs.{name}.")
            side[name], value = value[:share], value[share:]
    if not outputs:
        raise UsageError("it gives no output, so it checks nothing.")
    missing = [n for n in signature.inputs if n not in inputs and evaluate(buffers[n], sizes)]
    if missing and not signature.op.setup:
        raise UsageError(f"it does not give the input {missing[0]}.")
    return Answer(sizes, inputs, outputs, file, line)
