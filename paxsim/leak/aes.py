"""As much of AES-128 as the analysis needs: the last round key, and the test of a candidate."""

import numpy as np

BLOCK_BYTES = 16
_ROUND_CONSTANTS = (0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1B, 0x36)


def _double(byte: int) -> int:
    return byte << 1 ^ (0x11B if byte & 0x80 else 0)


def _sbox() -> list[int]:
    powers = [1]
    for _ in range(254):
        powers.append(powers[-1] ^ _double(powers[-1]))
    box = [0x63] * 256
    for exponent, power in enumerate(powers):
        spread = powers[-exponent]
        spread ^= spread << 1 ^ spread << 2 ^ spread << 3 ^ spread << 4
        box[power] ^= (spread ^ spread >> 8) & 0xFF
    return box


_SBOX = _sbox()
SBOX = np.array(_SBOX, np.uint8)
INVERSE_SBOX = np.argsort(SBOX).astype(np.uint8)


def _schedule_term(key: bytearray, position: int, constant: int) -> int:
    """What the key schedule XORs into one byte of a round key."""
    if position >= 4:
        return key[position - 4]
    return _SBOX[key[12 + (position + 1) % 4]] ^ (0 if position else constant)


def round_keys(key: bytes) -> list[bytes]:
    keys, current = [key], bytearray(key)
    for constant in _ROUND_CONSTANTS:
        for position in range(BLOCK_BYTES):
            current[position] ^= _schedule_term(current, position, constant)
        keys.append(bytes(current))
    return keys


def key_from_last_round(last_round_key: bytes) -> bytes:
    current = bytearray(last_round_key)
    for constant in reversed(_ROUND_CONSTANTS):
        for position in reversed(range(BLOCK_BYTES)):
            current[position] ^= _schedule_term(current, position, constant)
    return bytes(current)


def encrypt(key: bytes, block: bytes) -> bytes:
    from Crypto.Cipher import AES

    return AES.new(key, AES.MODE_ECB).encrypt(block)
