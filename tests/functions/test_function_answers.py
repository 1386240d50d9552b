"""Known answers, inline and in NIST's files."""

import pytest
from functions.function_support import MIX, run

from paxsim.errors import RunError, UsageError
from paxsim.function.answers import answers_of
from paxsim.function.signature import Signature
from paxsim.run.request import make_spec

FROM_FILE = 'known_answers = "KAT.txt"\nknown_answer_names = { PT = "text", CT = "out" }\n'
KAT = """# made up
Count = 1
Key = 0A0B0C0D
PT = 
CT = 

Count = 2
Key = 0A0B0C0D
PT = F0F1
CT = FAFA
"""  # noqa: W291


def answers(folder, text):
    (folder / "KAT.txt").write_bytes(text.encode())
    return answers_of(Signature.of(make_spec("lib", kernel_paths=[folder])))


def test_right_answers_pass_and_a_wrong_one_is_named(library, model):
    folder = library(MIX + FROM_FILE)
    answers(folder, KAT)
    result = run(folder, model)
    assert (result["checked"], result["known_answers"]) == ("known-answer", 2)
    answers(folder, KAT.replace("FAFA", "FAFB"))
    with pytest.raises(RunError, match=r"out is fa, where .*KAT\.txt:7 has fb"):
        run(folder, model)


def test_an_inline_answer_overrules_the_setup_and_may_work_in_place(library, model):
    op = """setup = "memset(text, 0, length);"
call = "mix(text, key, text, length);"
secret = { key = 4, text = "length" }
outputs = { text = "length" }
known_answers = [{ inputs = { key = "01020304", text = "11" }, outputs = { text = "10" } }]
"""
    assert run(library(op), model)["checked"] == "known-answer"
    with pytest.raises(RunError, match=r"known answer 1 at .*toml:11 has 12"):
        run(library(op.replace('"10"', '"12"')), model)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + KAT.replace("\n", "\r\n"),
        KAT.lower().replace(" = ", "="),
        KAT.replace("\n", "\n\n"),
        KAT.replace("\n\n", "\n").rstrip(),
        "[ENCRYPT]\n" + KAT.replace("Count = 2", "[DECRYPT]\n[PTlen = 16]\nCount = 2"),
        "[Nlen = 7]\nKey = 0A0B0C0D\n" + KAT.replace("Key = 0A0B0C0D\n", ""),
        KAT + "\nCount = 3\nKey = 0A0B0C0D\nCT = 00\nFAIL\n",
        KAT + "\nCount = 3\nKey = 0A0B0C0D0E\nPT = 00\nCT = 0A\n",
    ],
)
def test_files_as_people_have_them_give_the_same_answers(library, text):
    folder = library(MIX + FROM_FILE)
    assert answers(folder, text).digest == answers(folder, KAT).digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (KAT.replace("F0F1", "F0G1"), r"KAT\.txt:9: PT is not hex"),
        (KAT.replace("CT = FAFA\n", ""), r"KAT\.txt:7: this record has no CT"),
        (KAT.replace("PT = F0F1", "F0F1"), r"KAT\.txt:9: expected Name = value"),
        (KAT.replace("PT", "Msg"), "has no field PT"),
        (KAT.replace("Key", "K"), "does not give the input key"),
        (KAT.replace("0A0B0C0D", "0A"), "no record fits"),
        ("# empty\n", "holds no known answer"),
    ],
)
def test_a_faulty_file_is_refused(library, text, message):
    with pytest.raises(UsageError, match=message):
        answers(library(MIX + FROM_FILE), text)


def test_the_empty_message_of_a_hash_file_is_empty(library):
    op = 'call = ""\nsecret = { msg = "length" }\noutputs = { md = 1 }\nknown_answers = "KAT.txt"'
    text = "".join(f"Len = {bits}\nMsg = 00\nMD = 01\n" for bits in (0, 1, 8))
    found = answers(library(op), text)
    assert [answer.inputs["msg"] for answer in found.usable] == [b"", b"\0"]


def test_ascons_file_is_split_into_buffers(library, shared_folder):
    op = """call = ""
secret = { key = 16, text = "length" }
public = { nonce = 16, ad = "ad_length" }
outputs = { sealed = "length", tag = 16 }
known_answers = "KAT.txt"
known_answer_names = { PT = "text", CT = ["sealed", "tag"] }"""
    manifest = library(op) / "workload.toml"
    manifest.write_text(manifest.read_text().replace("length = 8", "length = 8, ad_length = 0"))
    found = answers(manifest.parent, (shared_folder / "vectors/ascon-aead128-KAT.txt").read_text())
    assert (len(found.usable), found.skipped) == (33 * 33, [])
    assert found.usable[0].outputs["tag"].hex() == "4f9c278211bec9316bf68f46ee8b2ec6"
    assert found.usable[-1].sizes == {"length": 32, "ad_length": 32}
