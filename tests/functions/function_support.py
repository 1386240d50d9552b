"""A small library, and manifests for it."""

from paxsim.leak import make_leak_spec, run_leak
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec

HEADER = """
#include <stddef.h>
#include <stdint.h>
void mix(uint8_t *out, const uint8_t *key, const uint8_t *text, size_t length);
uint8_t sum(const uint8_t *data, size_t length);
int same(const uint8_t *left, const uint8_t *right, size_t length);
uint8_t spin(uint8_t turns);
uint8_t spin_through(uint8_t turns);
uint8_t on_heap(const uint8_t *data, size_t length);
uint8_t deep(uint8_t first);
void clobber(void);
uint8_t look_up(uint8_t index);
unsigned share(unsigned whole, unsigned parts);
"""
LIBRARY = """
#include <stdlib.h>
#include <string.h>
#include "lib.h"
void mix(uint8_t *out, const uint8_t *key, const uint8_t *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        out[i] = text[i] ^ key[i % 4];
#ifdef WRONG
    out[length - 1] ^= 1;
#endif
}
uint8_t sum(const uint8_t *data, size_t length)
{
    uint8_t total = 0;
    while (length--)
        total += *data++;
    return total;
}
int same(const uint8_t *left, const uint8_t *right, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (left[i] != right[i])
            return 0;
    return 1;
}
__attribute__((noinline)) uint8_t spin(uint8_t turns)
{
    for (int i = turns & 15; i; i--)
        __asm__ volatile("");
    return turns;
}
uint8_t spin_through(uint8_t turns) { return spin(turns + 1); }
uint8_t on_heap(const uint8_t *data, size_t length)
{
    static uint8_t *kept;
    if (!kept)
        kept = calloc(1, 8192);
    uint8_t total = *data;
    for (size_t i = 0; i < 8192; i += 64)
        total += kept[i];
    return total;
}
uint8_t deep(uint8_t first)
{
    volatile uint8_t local[5000];
    local[0] = first;
    return local[0];
}
void clobber(void) { __asm__ volatile("li s7, 0"); }
static const uint8_t table[1024] __attribute__((section(".tables"))) = {1, 2, 3};
uint8_t look_up(uint8_t index) { return table[4 * index]; }
unsigned share(unsigned whole, unsigned parts) { return whole / parts; }
void random_bytes_of_an_os(void);
void never_called(void) { random_bytes_of_an_os(); }
"""
MIX = """call = "mix(out, key, text, length);"
secret = { key = 4 }
public = { text = "length" }
outputs = { out = "length" }
"""
# The op's first line is line 7.
MANIFEST = """sources = ["src/*.c"]
include = ["inc"]
headers = ["lib.h"]
[workloads.lib]
sizes = {{ length = 8 }}
[workloads.lib.ops.go]
{op}
[variants.base]
[variants.zb]
[variants.wrong]
isa = "base"
flags = ["-DWRONG"]
"""


def write_library(folder, op=MIX):
    files = {"inc/lib.h": HEADER, "src/lib.c": LIBRARY, "workload.toml": MANIFEST.format(op=op)}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


def run(folder, engine, **names):
    return run_workload(make_spec("lib", kernel_paths=[folder], **names), engine).as_dict()


def leak(folder, engine, samples=200, **names):
    spec = make_leak_spec("lib", kernel_paths=[folder], samples=samples, **names)
    return run_leak(spec, engine).as_dict()
