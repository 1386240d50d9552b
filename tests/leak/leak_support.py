"""A leakage test in one call, and a user's kernel to test."""

from paxsim.leak import make_leak_spec, run_leak

MANIFEST = """
[workloads.flip]
title = "A toy"
block_bytes = 8
key_bytes = [8]
known_answer = { key = "0101010101010101", input = "0001020304050607", output = "0100030205040706", source = "arithmetic" }

[variants.base]
sources = ["flip.c"]
"""  # noqa: E501
KERNEL = """#include "kernel.h"
static volatile uint8_t key[8], table[256], calls; DECLARATIONS
void kernel_set_encrypt_key(const uint8_t *bytes, size_t n) {
    while (n--) key[n] = bytes[n];
}
void kernel_encrypt(const uint8_t *in, size_t blocks, uint8_t *out) {
    for (size_t i = 0; i < 8 * blocks; i++) {
        out[i] = in[i] ^ key[i % 8];
        EXTRA;
    }
}
void kernel_decrypt(const uint8_t *in, size_t blocks, uint8_t *out) {
    kernel_encrypt(in, blocks, out);
}
"""
EXTRA_LINE = KERNEL.splitlines().index("        EXTRA;") + 1


def leak(engine, workload, test, out=None, **options):
    return run_leak(make_leak_spec(workload, test, **options), engine, out).as_dict()


def own_kernel(folder, extra, declarations=""):
    """The workload `flip`, which XORs its key and then does `extra` for each byte."""
    folder.mkdir(exist_ok=True)
    (folder / "workload.toml").write_text(MANIFEST)
    (folder / "flip.c").write_text(
        KERNEL.replace("EXTRA", extra).replace("DECLARATIONS", declarations)
    )
    return [folder]
