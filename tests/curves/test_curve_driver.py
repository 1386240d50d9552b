"""The operations as a user reaches them: layouts, extra figures and refusals."""

from dataclasses import replace

import pytest
from curve_bench import point_of_order_two

from paxsim.curves.arithmetic import curve_named
from paxsim.curves.kind import Curves
from paxsim.curves.operations import OPERATIONS
from paxsim.errors import RunError, UsageError
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec

CURVE = curve_named("b163")
N, G = CURVE.order, CURVE.generator
DIGEST = "ab" * 32


def text(*numbers):
    return "".join(f"{number:042x}" for number in numbers)


@pytest.fixture
def run(model):
    def run(op, **names):
        return run_workload(make_spec("b163", op=op, isa="pax", **names), model).as_dict()

    return run


@pytest.mark.parametrize("op", list(OPERATIONS))
def test_every_operation_has_defaults(run, op):
    result = run(op)
    assert result["cycles_per_op"] == result["instructions_per_op"] > 0
    assert result.get("valid", True)


def test_ways_to_write_a_point(run):
    assert run("mul", key="02", input="04" + text(*G))["output"] == text(*CURVE.add(G, G))
    assert run("mul", key="0000" + text(1), input=text(*G))["output"] == text(*G)
    assert run("mul", input="00")["output"] == run("mul", key="00")["output"] == text(0, 0)


def test_both_sides_of_ecdh_agree(run):
    shared = run("ecdh", key="05", input=text(*CURVE.times(7)))["output"]
    assert shared == run("ecdh", key="07", input=text(*CURVE.times(5)))["output"]
    assert shared == text(CURVE.times(35)[0])


def test_a_failed_verification_is_a_result(run):
    signature = run("sign", key="05", input=DIGEST)["output"]
    good = run("verify", key=text(*CURVE.times(5)), input=DIGEST + signature)
    bad = run("verify", key="06", input=DIGEST + signature)
    assert (good["output"], good["valid"], bad["output"], bad["valid"]) == ("01", True, "00", False)


def test_a_failed_validation_is_a_result(run):
    for point in ((1, 2), CURVE.add(G, point_of_order_two(CURVE))):
        assert run("validate", input=text(*point))["output"] == "00"


def test_elgamal_round_trip(run):
    message = text(*CURVE.times(9))
    ciphertext = run("elgamal-encrypt", key=text(*CURVE.times(5)), input=message, iv="03")["output"]
    assert ciphertext == text(*CURVE.times(3), *CURVE.times(9 + 3 * 5))
    assert run("elgamal-decrypt", key="05", input=ciphertext)["output"] == message


def test_shares_agree_with_the_operations_timed_alone(run):
    result = run("mul")
    kinds = ("multiplication", "squaring", "inversion", "other")
    spent = {kind: result[f"share_{kind}"] * result["cycles_per_op"] for kind in kinds}
    assert sum(spent.values()) == pytest.approx(result["cycles_per_op"], rel=0.001)
    assert spent["inversion"] == pytest.approx(run("field-invert")["cycles_per_op"], rel=0.01)
    # Inside the ladder an operation pays for no call, and keeps some operands in registers.
    assert 0.6 < spent["multiplication"] / (6 * 163 * run("field-mul")["cycles_per_op"]) < 1
    assert 0.5 < spent["squaring"] / (4 * 163 * run("field-square")["cycles_per_op"]) < 1
    assert 0.99 < result["share_point_multiplication"] < 1
    assert 0.7 < run("sign")["share_point_multiplication"] < 0.95


@pytest.mark.parametrize(
    ("op", "parts"),
    [
        ("handshake-client", ("verify", "mul", "ecdh")),
        ("handshake-server", ("sign", "mul", "ecdh")),
    ],
)
def test_a_handshake_costs_its_stated_mix(run, op, parts):
    result = run(op, settings={"core.mhz": 200})
    cycles = result["cycles_per_op"]
    assert cycles == pytest.approx(sum(run(part)["cycles_per_op"] for part in parts), rel=0.01)
    assert result["handshakes_per_second"] == pytest.approx(200e6 / cycles, rel=1e-4)
    assert result["mhz_for_100ms"] == pytest.approx(cycles / 1e5, rel=1e-4)


@pytest.mark.parametrize(("find", "message"), [("rfind", "for ecdh"), ("find", "the known answer")])
def test_a_wrong_output_gives_no_cycles(model, find, message):
    class Faulty:
        name = "faulty"

        def run(self, job, outdir):
            outcome = model.run(job, outdir)
            output = bytearray(outcome.stdout)
            # A result follows its status, which is an element of zeros.
            output[getattr(output, find)(bytes(24)) + 32] ^= 1
            return replace(outcome, stdout=bytes(output))

    with pytest.raises(RunError, match=message):
        run_workload(make_spec("b163", op="ecdh", isa="pax"), Faulty())


@pytest.mark.parametrize(
    ("op", "names", "message"),
    [
        ("mul", {"input": text(1, 2)}, "the point is not on the curve b163"),
        ("mul", {"input": text(1 << 163, 2)}, "X of the point is too long for the field"),
        ("mul", {"input": text(*G) + "0000"}, "the point is too long for the field"),
        ("mul", {"input": text(1)}, "the point is too short"),
        ("mul", {"input": "03" + text(G[0])}, "compressed"),
        ("mul", {"key": text(1 << 163)}, "the scalar is too long for the field: it has 164 bits"),
        ("mul", {"key": ""}, "the scalar is empty"),
        ("mul", {"iv": "01"}, "mul takes no --iv"),
        ("mul", {"mode": "cbc"}, "no modes"),
        ("ecdh", {"key": text(N)}, "the private key is out of range"),
        ("ecdh", {"input": "00"}, "the peer's public key is the point at infinity"),
        ("ecdh", {"input": text(*point_of_order_two(CURVE))}, "outside the generator's subgroup"),
        ("sign", {"iv": "00"}, "the nonce is out of range"),
        ("sign", {"input": ""}, "the digest is empty"),
        ("verify", {"input": DIGEST + text(0, 1)}, "the signature's r is out of range"),
        ("verify", {"input": DIGEST + text(1, N)}, "the signature's s is out of range"),
        ("verify", {"input": DIGEST + text(1, 1 << 167)}, "the signature's s is out of range"),
        ("verify", {"input": text(1, 1)}, "a digest of any length, then r and s"),
        ("verify", {"key": text(*G)}, "verify needs --input"),
        ("verify", {"key": text(1, 2)}, "the public key is not on the curve"),
        ("elgamal-encrypt", {"input": text(1, 2)}, "the message is not on the curve"),
        ("elgamal-decrypt", {"input": text(*G, 1, 2)}, "second point is not on the curve"),
        ("field-mul", {"input": text(1, 1 << 163)}, "the second operand is too long"),
        ("field-reduce", {"input": text(1 << 157, 0)}, "takes at most 325"),
        ("field-invert", {"input": "00"}, "0 has no inverse"),
        ("field-square", {"key": "01"}, "takes no --key, only --input"),
    ],
)
def test_refusals(op, names, message):
    with pytest.raises(UsageError, match=message):
        make_spec("b163", op=op, **names)


def test_a_nonce_that_makes_s_zero_is_refused(run):
    digest = (-G[0] % N << 5).to_bytes(21)
    with pytest.raises(UsageError, match="makes r or s zero"):
        run("sign", key="01", input=digest, iv="01")


def test_squaring_is_charged_only_its_own_tables(model):
    spec = make_spec("b163", op="field-square", isa="base", xlen=32)
    assert run_workload(spec, model).table_bytes == 2 * 256 * 4


def test_no_leakage_test_without_a_secret():
    with pytest.raises(UsageError, match="no secret"):
        Curves().secrets(make_spec("b163", op="verify"))


def test_a_field_operation_spares_its_engine_the_known_answer(model):
    spec = make_spec("b163", op="field-mul", isa="pax", core="inorder")
    assert not spec.kind.script(spec, spec.bench(model))["known answer"]
    assert run_workload(spec, model).cycles_per_op < 200


@pytest.mark.parametrize("op", ["field-square", "field-mul"])
def test_a_field_operation_finds_its_tables_in_the_scratchpad(engine, op):
    spec = make_spec("b163", op=op, xlen=32, core="inorder", memory="scratchpad")
    result = run_workload(spec, engine)
    assert result.cycles_per_op == pytest.approx(result.instructions_per_op, rel=0.05)


@pytest.mark.parametrize("op", ["field-mul", "field-mul-unreduced", "field-add"])
def test_a_leakage_test_varies_both_operands_apart(op):
    spec = make_spec("b163", op=op)
    assert spec.kind.secrets(spec).key_bytes == 42
    call = spec.kind.probe(spec, (5).to_bytes(21) + (9).to_bytes(21), b"").operation
    assert call.data == (5).to_bytes(24, "little") + (9).to_bytes(24, "little")
