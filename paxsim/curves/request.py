"""What a user gave for one operation, with the defaults for what they left out."""

import hashlib
import random
from dataclasses import dataclass

from paxsim.curves import ecdsa, operands
from paxsim.curves.arithmetic import Curve, Point

SAMPLE_DIGEST = hashlib.sha256(b"sample").digest()


@dataclass(frozen=True)
class Request:
    curve: Curve
    key: bytes
    input: bytes | None
    iv: bytes | None
    seed: int | str

    def made_up(self, purpose: str, below: int | None = None) -> int:
        """A number from 1 up that depends only on the seed and the purpose."""
        return random.Random(f"{self.seed} {purpose}").randrange(1, below or self.curve.order)

    def private_key(self) -> int:
        return operands.residue(self.curve, "the private key", self.key)

    def public_key(self) -> Point:
        """--key is a point, or the private key that it belongs to."""
        if self.key_is_private:
            return self.curve.times(self.private_key())
        return operands.public_key(self.curve, "the public key", self.key)

    @property
    def key_is_private(self) -> bool:
        return len(self.key) <= self.curve.field.bytes

    def point(self, name: str) -> Point:
        if self.input is None:
            return self.curve.generator
        return operands.point(self.curve, name, self.input)

    def peer(self) -> Point:
        if self.input is None:
            return self.curve.times(self.made_up("peer"))
        return operands.public_key(self.curve, "the peer's public key", self.input)

    def nonce(self, default: int) -> int:
        return default if self.iv is None else operands.residue(self.curve, "the nonce", self.iv)

    def signing(self, private_key: int, digest: bytes = SAMPLE_DIGEST) -> tuple[int, int, int]:
        """The private key, the digest as a number and the nonce."""
        nonce = self.nonce(ecdsa.deterministic_nonce(self.curve, private_key, digest))
        return private_key, ecdsa.leftmost_bits(self.curve, digest), nonce

    def signed_sample(self, private_key: int) -> tuple[int, int, int]:
        """A digest, r and s."""
        _, digest, nonce = self.signing(private_key)
        return digest, *ecdsa.sign(self.curve, private_key, digest, nonce)

    def element(self, bits: int) -> int:
        if self.input is None:
            return self.made_up("first operand", 1 << bits)
        return operands.number(self.curve, "the operand", self.input, bits)

    def two_elements(self) -> tuple[int, ...]:
        names, curve = ("first operand", "second operand"), self.curve
        if self.input is None:
            return tuple(self.made_up(name, 1 << curve.field.bits) for name in names)
        parts = operands.pieces(curve, "the input", self.input, "two field elements", 2)
        return tuple(
            operands.number(curve, f"the {name}", part)
            for name, part in zip(names, parts, strict=True)
        )
