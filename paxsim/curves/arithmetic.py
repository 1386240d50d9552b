"""Binary fields and curves on Python integers: the reference that every run is checked against.

It shares no method with the kernels: affine double-and-add, and Euclid's inversion.
"""

import functools
import tomllib
from dataclasses import dataclass

from paxsim.util.paths import WORKLOADS

Point = tuple[int, int]
INFINITY: Point = (0, 0)  # on none of the curves, because b is never 0


def polynomial_product(a: int, b: int) -> int:
    product = 0
    while b:
        lowest = b & -b
        product ^= a * lowest
        b ^= lowest
    return product


@dataclass(frozen=True)
class Field:
    modulus: int

    @property
    def bits(self) -> int:
        return self.modulus.bit_length() - 1

    @property
    def bytes(self) -> int:
        return (self.bits + 7) // 8

    def reduce(self, wide: int) -> int:
        while excess := wide >> self.bits:
            wide ^= polynomial_product(excess, self.modulus)
        return wide

    def mul(self, a: int, b: int) -> int:
        return self.reduce(polynomial_product(a, b))

    def divide(self, a: int, b: int) -> int:
        """a / b, for b other than 0."""
        u, v, g, h = b, self.modulus, a, 0
        while u > 1:
            shift = u.bit_length() - v.bit_length()
            if shift < 0:
                u, v, g, h, shift = v, u, h, g, -shift
            u ^= v << shift
            g ^= h << shift
        return self.reduce(g)


@dataclass(frozen=True)
class Curve:
    """y^2 + xy = x^3 + ax^2 + b. The generator has prime `order`."""

    name: str
    field: Field
    a: int
    b: int
    generator: Point
    order: int

    def contains(self, point: Point) -> bool:
        """False for infinity."""
        (x, y), mul = point, self.field.mul
        return mul(x ^ y, y) == mul(x ^ self.a, mul(x, x)) ^ self.b

    def is_public_key(self, point: Point) -> bool:
        return self.contains(point) and self.times(self.order, point) == INFINITY

    def negate(self, point: Point) -> Point:
        return point[0], point[0] ^ point[1]

    def add(self, p: Point, q: Point) -> Point:
        if INFINITY in (p, q):
            return q if p == INFINITY else p
        if q == self.negate(p):
            return INFINITY
        (x1, y1), (x2, y2), field = p, q, self.field
        slope = x1 ^ field.divide(y1, x1) if p == q else field.divide(y1 ^ y2, x1 ^ x2)
        x = field.mul(slope, slope ^ 1) ^ x1 ^ x2 ^ self.a
        return x, field.mul(slope, x1 ^ x) ^ x ^ y1

    def times(self, scalar: int, point: Point | None = None) -> Point:
        """A multiple of `point`, or of the generator."""
        return _multiple(self, scalar, point or self.generator)


@functools.lru_cache(maxsize=256)
def _multiple(curve: Curve, scalar: int, point: Point) -> Point:
    total = INFINITY
    for bit in f"{scalar:b}":
        total = curve.add(total, total)
        if bit == "1":
            total = curve.add(total, point)
    return total


@functools.cache
def curve_named(name: str) -> Curve:
    entry = tomllib.loads((WORKLOADS / "curves" / "parameters.toml").read_text())[name]
    b, x, y, order = (int(entry[key], 16) for key in ("b", "x", "y", "order"))
    field = Field(sum(1 << exponent for exponent in entry["polynomial"]))
    return Curve(name, field, entry["a"], b, (x, y), order)
