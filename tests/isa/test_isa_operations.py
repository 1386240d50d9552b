"""What an instruction word does, as the work breakdown and the leakage tests see it."""

import pytest

from paxsim.build.operations import Operation, operations_of


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (0x00C58533, Operation("add", "arithmetic", "", 10, (11, 12))),
        (0x0045C503, Operation("lbu", "load_store", "load", 10, (), (11,), 1)),
        (0x00A5B423, Operation("sd", "load_store", "store", 0, (10,), (11,), 8)),
        (0x41C8, Operation("c.lw", "load_store", "load", 10, (), (11,), 4)),
        (0xC1C8, Operation("c.sw", "load_store", "store", 0, (10,), (11,), 4)),
        (0x00B50463, Operation("beq", "control", "branch", 0, (10, 11))),
        (0x00008067, Operation("jalr", "control", "branch", 0, (1,))),
        (0x6B85D513, Operation("rev8", "permutation", "", 10, (11,))),
        (0x36C58533, Operation("aes64esm", "aes", "", 10, (11, 12))),
        # A user's instruction is not taken for logic.
        (0xFEC5F55B, Operation("xtea.mix", "custom", "", 10, (11, 12))),
    ],
)
def test_a_word_is_described(word, expected):
    assert operations_of([word], 64) == {word: expected}
