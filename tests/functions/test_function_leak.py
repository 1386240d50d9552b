"""Leakage tests of a workload with ops: what must leak, and what must not."""

import pytest
from functions.function_support import MIX, leak

from paxsim.errors import RunError, UsageError

BUFFERS = "secret = { key = 4, text = 4 }\npublic = { nonce = 4 }\noutputs = { out = 1 }\n"
SEED = "secret = { seed = 1 }\nscratch = { made = 2 }\noutputs = { out = 1 }\n"
MADE = 'setup = "made[0] = *seed; made[1] = *seed >> 4;"\n' + SEED


def op(call, *declassified, buffers=BUFFERS):
    return f'call = "*out = {call};"\n{buffers}declassify = {list(declassified)}'


def test_constant_time_code_is_cleared_and_a_secret_loop_is_not(library, engine):
    assert leak(library(MIX), engine, isa="zb")["constant_time"] is True
    result = leak(library(op("spin(text[3])")), engine, samples=40)
    assert result["verdict"] == "leak"
    assert {site["function"] for site in result["sites"]} == {"spin"}


@pytest.mark.parametrize(
    ("manifest", "verdict"),
    [
        (op("spin(*nonce)"), "no-leak-found"),
        (op("spin(*text)", "text"), "no-leak-found"),
        (op("spin(key[1])", "key[0:2]"), "no-leak-found"),
        (op("spin(key[2])", "key[0:2]"), "leak"),
        (op("spin(*key)", "spin"), "no-leak-found"),
        (op("spin_through(*key)", "spin_through"), "no-leak-found"),
        (op("spin_through(*key) + spin(key[1])", "spin_through"), "leak"),
        (op("spin(*key) + (key[1] < 8 && deep(1))", "spin"), "leak"),
        (op("spin(*key)", "out"), "inconclusive"),
        (op("spin(made[0])", "made[0:1]", buffers=MADE), "no-leak-found"),
        (op("spin(made[1])", "made[0:1]", buffers=MADE), "leak"),
        (op("*made", buffers='setup = "*made = spin(*seed);"\n' + SEED), "no-leak-found"),
    ],
)
def test_only_what_is_secret_counts(library, model, manifest, verdict):
    assert leak(library(manifest), model)["verdict"] == verdict


DIVIDED = "(*key << 20) / (*nonce | 1)"
BY_A_BRANCH = 'setup = "if (*seed & 1) *(volatile uint8_t *)made = 9;"\n' + SEED
FROM_THE_KEY = 'setup = "memcpy(nonce, key, 4);"\n' + BUFFERS


@pytest.mark.parametrize(
    ("manifest", "verdict"),
    [
        (op("spin(*key) + (key[1] == 8 && deep(1))", "spin"), "leak"),
        (op("sum(key, 4) == 77 && deep(1)", "sum"), "no-leak-found"),
        (op("*key; spin(*(volatile uint8_t *)out)", "out"), "no-leak-found"),
        (op("spin(*made)", buffers=BY_A_BRANCH), "leak"),
        (op("spin(*nonce)", buffers=FROM_THE_KEY), "no-leak-found"),
    ],
)
def test_taint_honours_what_is_public(library, model, manifest, verdict):
    result = leak(library(manifest), model, samples=None, test="taint")
    assert result["verdict"] == verdict


@pytest.mark.parametrize(
    ("manifest", "verdict"),
    [
        (op(f"spin(key[1]) + {DIVIDED}", "spin"), "leak"),
        (op("share(*key << 20, 3)", "share"), "no-leak-found"),
    ],
)
def test_a_division_is_excused_only_where_it_is_declassified(library, model, manifest, verdict):
    result = leak(library(manifest), model, settings={"div.timing": "operands"})
    assert result["verdict"] == verdict


def test_a_good_tag_does_not_hide_how_a_bad_one_is_refused(library, model):
    setup = 'setup = "memcpy(nonce, key, 4);"\n'
    result = leak(library(setup + op("same(key, nonce, 4)")), model, samples=3000)
    assert result["verdict"] == "leak"
    assert result["reason"].startswith("with nonce held fixed")


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('setup = "memcpy(key, nonce, 4);"\n' + op("spin(*key)"), "key is always the same"),
        (op("spin(*key)", "key", "text"), "handles no secret"),
        (op("spin(*key)", "through"), "unknown buffer or function 'through'"),
        (op("spin(*key)").replace("text = 4", "text = 40000"), "Lower a --size"),
    ],
)
def test_a_test_that_would_prove_nothing_is_refused(library, model, manifest, message):
    with pytest.raises(UsageError, match=message):
        leak(library(manifest), model)


def test_a_stray_write_on_a_random_secret_fails_the_test(library, model):
    manifest = op("0; out[1] ^= (*key & 15) == 9", buffers=BUFFERS)
    with pytest.raises(RunError, match="wrote past the end of out"):
        leak(library(manifest), model)
