"""NIST's CAVP files for FIPS 186-2 and 186-3, and RFC 6979, on the kernels."""

import hashlib
import re

import cryptography_vectors
import pytest
from curve_bench import CURVES, Bench

from paxsim.curves import ecdsa
from paxsim.curves.arithmetic import curve_named
from paxsim.curves.guest import Status
from paxsim.errors import UsageError
from paxsim.run.measure import run_workload
from paxsim.run.request import make_spec

each_curve = pytest.mark.parametrize("name", CURVES)


def read(path):
    with cryptography_vectors.open_vector_file(f"asymmetric/ECDSA/{path}", "r") as file:
        return file.read()


def records(name, file, expected_count):
    """Each has its numbers, `passes` and, where there is a message, its `digest`."""
    curve, found = curve_named(name), []
    for edition in ("FIPS_186-2", "FIPS_186-3"):
        sections = re.split(r"^\[([PKB]-\d+)(?:,(\S+))?\]", read(f"{edition}/{file}"), flags=re.M)
        for title, hash_name, text in zip(*(sections[i::3] for i in (1, 2, 3)), strict=True):
            if title.replace("-", "").lower() != name:
                continue
            for paragraph in re.split(r"\n\s*\n", text):
                fields = dict(re.findall(r"^(\w+) = (\w+)", paragraph, flags=re.M))
                if "Qx" not in fields:
                    continue
                record = {"passes": fields.pop("Result", "P") == "P"}
                if "Msg" in fields:
                    algorithm = (hash_name or "sha1").replace("-", "").lower()
                    digest = hashlib.new(algorithm, bytes.fromhex(fields.pop("Msg"))).digest()
                    record["digest"] = ecdsa.leftmost_bits(curve, digest)
                found.append(record | {key: int(value, 16) for key, value in fields.items()})
    assert len(found) == expected_count
    return found


def pick(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def is_too_long(curve, row):
    return bool((row["Qx"] | row["Qy"]) >> curve.field.bits)


def accepted(results):
    return [(Status.ACCEPTED, result) for result in results]


@each_curve
def test_key_pairs(model, name):
    bench, rows = Bench(model, name), records(name, "KeyPair.rsp", 20)
    operands = [(row["d"], *bench.curve.generator) for row in rows]
    assert bench.each("mul", operands) == accepted(pick(rows, "Qx", "Qy"))


@each_curve
def test_signature_generation(model, name):
    rows = records(name, "SigGen.txt", 90)
    results = Bench(model, name).each("sign", pick(rows, "d", "digest", "k"))
    assert results == accepted(pick(rows, "R", "S"))


@each_curve
def test_signature_verification(model, name):
    rows = records(name, "SigVer.rsp", 90)
    results = Bench(model, name).each("verify", pick(rows, "Qx", "Qy", "digest", "R", "S"))
    assert [status == Status.ACCEPTED for status, _ in results] == [row["passes"] for row in rows]


@each_curve
def test_public_key_validation(model, name):
    bench, rows = Bench(model, name), records(name, "PKV.rsp", 24)
    field = bench.curve.field
    too_long = [row for row in rows if is_too_long(bench.curve, row)]
    for row in too_long:
        assert not row["passes"]
        point = row["Qx"].to_bytes(field.bytes) + row["Qy"].to_bytes(field.bytes)
        with pytest.raises(UsageError, match="too long for the field"):
            make_spec(name, op="validate", input=point)
    rows = [row for row in rows if row not in too_long]
    results = bench.each("validate", pick(rows, "Qx", "Qy"))
    assert [status == Status.ACCEPTED for status, _ in results] == [row["passes"] for row in rows]


@pytest.mark.parametrize(
    ("name", "core"),
    list(zip(CURVES, ("o3", "inorder", "ideal", "inorder", "o3", "ideal"), strict=True)),
)
def test_a_sample_of_each_file_on_gem5(gem5, name, core):
    bench = Bench(gem5, name, core=core)
    pair, signed = records(name, "KeyPair.rsp", 20)[-1], records(name, "SigGen.txt", 90)[-1]
    cases = [
        ("mul", (pair["d"], *bench.curve.generator)),
        ("sign", (signed["d"], signed["digest"], signed["k"])),
    ]
    claims = {row["passes"]: row for row in records(name, "SigVer.rsp", 90)}
    cases += [("verify", row) for row in pick(claims.values(), "Qx", "Qy", "digest", "R", "S")]
    keys = {
        row["passes"]: row
        for row in records(name, "PKV.rsp", 24)
        if not is_too_long(bench.curve, row)
    }
    cases += [("validate", row) for row in pick(keys.values(), "Qx", "Qy")]
    product, signature, *verdicts = bench.run(cases)
    assert [product, signature] == accepted([(pair["Qx"], pair["Qy"]), (signed["R"], signed["S"])])
    assert [status == Status.ACCEPTED for status, _ in verdicts] == [*claims, *keys]


@each_curve
def test_default_nonce_is_rfc_6979s(model, name):
    from Crypto.IO import PEM, PKCS8
    from Crypto.Util.asn1 import DerOctetString, DerSequence

    text = read("RFC6979/evppkey_ecdsa_rfc6979.txt")
    label = f"{name[0].upper()}-{name[1:]}_PRIV"
    pem = re.search(rf"PrivateKey={label}\n(.*?END PRIVATE KEY-----)", text, re.S)[1]
    key_info = DerSequence().decode(PKCS8.unwrap(PEM.decode(pem)[0])[1])
    key = DerOctetString().decode(key_info[1]).payload
    pattern = rf'DigestSign = (\w+)\nKey = {label}\n.*\nInput = "(\w+)"\nOutput = (\w+)'
    cases = [
        (
            hashlib.new(algorithm, message.encode()).digest(),
            DerSequence().decode(bytes.fromhex(der)),
        )
        for algorithm, message, der in re.findall(pattern, text)
    ]
    assert len(cases) == 10

    bench, secret = Bench(model, name), int.from_bytes(key)
    curve = bench.curve
    operands = [
        (
            secret,
            ecdsa.leftmost_bits(curve, digest),
            ecdsa.deterministic_nonce(curve, secret, digest),
        )
        for digest, _ in cases
    ]
    assert bench.each("sign", operands) == accepted(tuple(signature) for _, signature in cases)
    digest, signature = cases[0]
    result = run_workload(make_spec(name, op="sign", isa="pax128", key=key, input=digest), model)
    assert result.output == b"".join(part.to_bytes(curve.field.bytes) for part in signature).hex()
