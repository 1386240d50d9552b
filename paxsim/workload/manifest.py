"""The schemas of workload.toml and of the files in workloads/isas."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import pydantic

from paxsim.errors import UsageError, unknown_name
from paxsim.util.names import match_name, parse_hex
from paxsim.util.tomlfile import read_toml

KEY_SCHEDULES = ("precomputed", "on-the-fly")


def _hex(text: object) -> bytes:
    if not isinstance(text, str):
        raise ValueError("put the hex digits in quotes.")
    return parse_hex("a known answer", text)


def _key_schedule(name: str) -> str:
    return match_name("key schedule", name, KEY_SCHEDULES)


_ONE_OR_MORE = pydantic.BeforeValidator(lambda v: [v] if isinstance(v, str | int) else v)

Value = TypeVar("Value")
Hex = Annotated[bytes, pydantic.BeforeValidator(_hex)]
Names = Annotated[list[str], _ONE_OR_MORE]
KeySchedule = Annotated[str, pydantic.AfterValidator(_key_schedule)]
Positive = pydantic.PositiveInt


class _Table(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        for key in table if isinstance(table, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(str(unknown_name("key", key, cls.model_fields)))
        return table


class Isa(_Table):
    description: str
    extensions: Names = []
    units: Names = []
    settings: dict[str, int | bool | str] = {}
    word_bits: Positive | None = None


class KnownAnswer(_Table):
    key: Hex
    input: Hex
    output: Hex
    source: str


class KeyRange(_Table):
    min: pydantic.NonNegativeInt
    max: Annotated[Positive, pydantic.Field(le=1 << 16)]
    step: Positive = 1


class WorkloadEntry(_Table):
    title: str
    block_bytes: Positive
    key_bytes: Annotated[list[pydantic.NonNegativeInt], pydantic.Field(min_length=1), _ONE_OR_MORE]
    defines: dict[str, int | str] = {}
    known_answer: KnownAnswer

    @pydantic.field_validator("key_bytes", mode="before")
    @classmethod
    def _range_as_list(cls, sizes: Any) -> Any:
        if not isinstance(sizes, dict):
            return sizes
        span = KeyRange.model_validate(sizes)
        return list(range(span.min, span.max + 1, span.step))


class VariantEntry(_Table):
    sources: dict[int, Names] | Names = []
    isa: str | None = None
    xlens: Annotated[list[Literal[32, 64]], _ONE_OR_MORE] = [32, 64]
    table_sets: dict[int, Positive] | Positive = 1
    blocks_in_flight: dict[int, Positive] | Positive = 1
    key_schedules: Annotated[list[KeySchedule], pydantic.Field(min_length=1), _ONE_OR_MORE] = [
        "precomputed"
    ]
    flags: Names = []
    generated: dict[str, str] = {}
    note: str = ""


class Manifest(_Table):
    driver: str = "cipher"
    sources: Names = []
    generated: dict[str, str] = {}
    workloads: dict[str, WorkloadEntry]
    variants: dict[str, VariantEntry]
    unavailable: dict[str, str] = {}

    @pydantic.model_validator(mode="after")
    def _can_run(self) -> "Manifest":
        for name, variant in self.variants.items():
            if not self.sources and not variant.sources:
                raise ValueError(f"the variant {name} has no sources.")
        return self


Schema = TypeVar("Schema", bound=_Table)


def load(schema: type[Schema], path: Path) -> Schema:
    table = read_toml(path)
    try:
        return schema.model_validate(table)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        place = ", at " + ".".join(map(str, first["loc"])) if first["loc"] else ""
        raise UsageError(f"{path}{place}: {first['msg'].removeprefix('Value error, ')}") from error
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from error


def for_xlen(value: dict[int, Value] | Value, xlen: int) -> Value:
    """The value of a key that may differ by word size."""
    if not isinstance(value, dict):
        return value
    if xlen not in value:
        raise UsageError(f"a variant lists RV{xlen} in xlens, but {value} has no entry for it.")
    found: Value = value[xlen]
    return found
