"""Implementations that share no code with the kernels."""

import functools
import subprocess
from pathlib import Path

from paxsim.util.cache import cached_folder, file_digest
from references import crypton


def cryptopp_program(source):
    """Compiles a C++ file against Crypto++, once, and returns the executable."""

    def build(draft):
        command = ["g++", "-std=c++17", source, "-o", draft / "program", "-lcryptopp"]
        subprocess.run(command, check=True)

    return cached_folder("references", file_digest(Path(source)), build) / "program"


@functools.cache
def _cryptopp():
    program = cryptopp_program(Path(__file__).parent / "cryptopp_ecb.cc")
    return subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def reference_ecb(cipher, key, data):
    """The ECB encryption of `data` by the workload named `cipher`."""
    if cipher == "crypton":
        return b"".join(crypton.encrypt(key, data[i : i + 16]) for i in range(0, len(data), 16))
    # Both specifications define a short key by padding it.
    if cipher == "twofish":
        key = key.ljust(max(16, -(-len(key) // 8) * 8), b"\0")
    if cipher == "serpent" and len(key) < 32:
        key = (key + b"\1").ljust(32, b"\0")
    name = {"3des": f"des-ede{len(key) // 8}"}.get(cipher, "aes" if cipher[:3] == "aes" else cipher)
    process = _cryptopp()
    print(name, "0x" + key.hex(), data.hex(), file=process.stdin, flush=True)
    answer = bytes.fromhex(process.stdout.readline())
    if not answer:
        _cryptopp.cache_clear()
        raise ValueError(f"Crypto++ refused {name} with a key of {len(key)} bytes")
    return answer


def xor(left, right):
    return bytes(a ^ b for a, b in zip(left, right, strict=True))


def reference_encrypt(cipher, mode, key, iv, data):
    """ECB, CBC or CTR. The block is as long as `iv`."""
    if mode == "ecb":
        return reference_ecb(cipher, key, data)
    size, result = len(iv), b""
    for i in range(len(data) // size):
        block = data[i * size : (i + 1) * size]
        if mode == "cbc":
            result += reference_ecb(cipher, key, xor(block, result[-size:] or iv))
        else:
            counter = ((int.from_bytes(iv) + i) % 256**size).to_bytes(size)
            result += xor(block, reference_ecb(cipher, key, counter))
    return result
