"""The device as a program sees it: its PEs, its commands, and all that it refuses."""

import functools
import random
import struct
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from fabric_support import CORES, fabric, geometry

from paxsim.build.toolchain import build_program
from paxsim.engines.base import Job
from paxsim.engines.gem5_binary import QUIET
from paxsim.errors import RunError, UsageError
from paxsim.fabric import Configuration, check_configuration
from paxsim.fabric.configuration import Control, Held, Mode, Operand, Pe, Register
from paxsim.machine.parameters import SCRATCHPAD_BASE
from paxsim.stats import read_dump
from paxsim.util.paths import CONFIGS, WORKLOADS

CONFIGURE, BUFFERS, START, POLL, COUNTER, APPLY, WAIT = 0, 1, 2, 3, 4, 7, 8
MEMORY_BYTES, INPUT, OUTPUT = 4096, 2048, 3072
DATA = random.Random(0).randbytes(OUTPUT - INPUT)
SUM, JUST_A = 0x96, 0xAA
LOW, HIGH = Register(0, 0), Register(1, 0)


class At(int):
    """An offset into the program's memory."""


def stripe(*pes):
    return (*pes, *[Pe()] * (16 - len(pes)))


# Written without the compiler: a 16-bit x becomes x + 0x0180, and then that shifted left by 3.
ADD = stripe(
    Pe(Operand(LOW), Operand(0x80), SUM, Mode.ADD, destination=0),
    Pe(Operand(HIGH), Operand(0x01), SUM, Mode.ADD, Control.CARRY, destination=0),
)
SHIFT = stripe(
    Pe(Operand(LOW, 3), lut=JUST_A, destination=0),
    Pe(Operand(HIGH, 3, fill=True), lut=JUST_A, destination=0),
)
GOOD = Configuration(8, 2, 2, (ADD, SHIFT), (LOW, HIGH))


def good(x):
    return (x + 0x180) << 3 & 0xFFFF


def good_stream(data):
    return b"".join(struct.pack("<H", good(x)) for (x,) in struct.iter_unpack("<H", data))


def with_pe(pe, **changes):
    return replace(GOOD, stripes=(stripe(pe), SHIFT), **changes)


@functools.cache
def script_program(xlen):
    source = Path(__file__).with_name("fabric_script.c")
    return build_program([source], xlen, include=[WORKLOADS / "fabric"]).elf


def script(image, steps):
    def encode(number, a=0, b=0):
        return struct.pack("<4Q", number, a, b, isinstance(a, At) + 2 * isinstance(b, At))

    memory = (image.ljust(INPUT, b"\0") + DATA).ljust(MEMORY_BYTES, b"\0")
    return memory + b"".join(encode(*step) for step in steps)


def load(image):
    return [(CONFIGURE, At(0), len(image)), (WAIT,)]


def stream(blocks, source=INPUT, target=OUTPUT):
    return [(BUFFERS, At(source), At(target)), (START, blocks), (WAIT,)]


@pytest.fixture
def run(tmp_path):
    """Gives each step's result and the final memory."""

    def run(engine, image, steps, machine=None, xlen=64):
        machine = machine or fabric(mhz=1000, latency=2)
        job = Job(script_program(xlen), xlen, machine, script(image, steps), max_cycles=500_000)
        output = engine.run(job, tmp_path).stdout
        return struct.unpack_from(f"<{len(steps)}Q", output), output[-MEMORY_BYTES:]

    return run


IMAGE = GOOD.encode()
LOAD = load(IMAGE)


@pytest.mark.parametrize("xlen", [32, 64])
@pytest.mark.parametrize(("core", "memory"), CORES)
def test_one_configuration_serves_both_uses(engine, run, tmp_path, core, memory, xlen):
    steps = [*LOAD, (APPLY, 0x12FF), *stream(100, INPUT + 1, OUTPUT + 3), (APPLY, 7), (COUNTER, 5)]
    results, after = run(engine, IMAGE, steps, fabric(core, memory, mhz=1000, latency=2), xlen)
    assert (results[2], *results[-2:]) == (good(0x12FF), good(7), 100)
    assert after[OUTPUT:] == (bytes(3) + good_stream(DATA[1:201])).ljust(1024, b"\0")
    stats = read_dump(tmp_path / "stats.txt").values
    names = ("blocks", "bytesRead", "bytesWritten", "stripesExecuted", "instructions")
    assert [stats[f"system.fabric.{name}"] for name in names] == [
        100,
        len(IMAGE) + 200,
        200,
        200,
        2,
    ]


@pytest.mark.parametrize(("core", "memory"), CORES)
def test_a_stream_may_run_in_place_or_be_empty(engine, run, core, memory):
    steps = [*LOAD, *stream(0), *stream(512, INPUT, INPUT)]
    _, after = run(engine, IMAGE, steps, fabric(core, memory))
    assert after[INPUT:] == good_stream(DATA) + bytes(1024)


LOOKUP = Pe(Operand(LOW), Operand(0), 8, Mode.LOOKUP, destination=0)
BROKEN = {
    "no stripe is left to run": (replace(GOOD, stripe_limit=1), "limits itself"),
    "no input": (replace(GOOD, input_bytes=0), "no input|must take and give"),
    "a huge block": (replace(GOOD, input_bytes=129), "pass registers"),
    "other PEs": (replace(GOOD, pe_bits=16, outputs=(LOW,)), "fabric.pe_bits"),
    "other stripes": (replace(GOOD, stripes=(ADD[:8], SHIFT[:8])), "fabric.pes"),
    "too many stripes": (replace(GOOD, stripes=(ADD,) * 9), "fabric.virtual_stripes"),
    "a large table": (replace(GOOD, tables=bytes(1025)), "fabric.scratchpad"),
    "an unwritten output": (replace(GOOD, outputs=(LOW, Register(200, 200))), "nothing"),
    "an unwritten operand": (with_pe(Pe(Operand(Register(5, 0)))), "nothing wrote"),
    "a ninth register": (with_pe(Pe(destination=8)), "fabric.registers"),
    "a seventeenth PE": (with_pe(Pe(Operand(Held(16)))), "fabric.pes"),
    "a long shift": (with_pe(Pe(Operand(LOW, 8))), "shifts by"),
    "a wide constant": (with_pe(Pe(b=Operand(256))), "constant"),
    "a carry from nowhere": (with_pe(Pe(control=Control.CARRY)), "below the first column"),
    "an unknown control": (with_pe(Pe(control=7)), "unknown"),
    "a read past the table": (with_pe(LOOKUP, tables=bytes(255)), "outside the tables"),
    "a computed table": (with_pe(LOOKUP._replace(b=Operand(HIGH))), "plain constant"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_both_checkers_refuse_a_broken_limit(engine, run, name):
    configuration, message = BROKEN[name]
    shape = {"ports": 4, "virtual_stripes": 8}
    with pytest.raises(UsageError, match=message):
        check_configuration(configuration, geometry(**shape))
    image = configuration.encode()
    with pytest.raises(RunError, match=f"illegal instruction.*({message})"):
        run(engine, image, load(image), fabric(**shape))


@pytest.mark.parametrize(("core", "memory"), CORES)
def test_a_lookup_without_ports_faults_on_every_core(engine, run, core, memory):
    configuration = with_pe(LOOKUP, tables=bytes(256))
    with pytest.raises(UsageError, match="no scratchpad ports"):
        check_configuration(configuration, geometry())
    image = configuration.encode()
    with pytest.raises(RunError, match=r"at pc 0x.*stripe 0, PE 0 .*no scratchpad ports"):
        run(engine, image, load(image), fabric(core, memory))


MISUSE = {
    "an empty image": ([(CONFIGURE, At(0), 0), (WAIT,)], "cut short"),
    "a short image": (load(IMAGE[:-1]), "cut short"),
    "a long image": (load(IMAGE + b"\0"), "longer than its header"),
    "not an image": ([(CONFIGURE, At(INPUT), 300), (WAIT,)], "PRC1"),
    "an endless image": ([(CONFIGURE, At(0), 2**64 - 1)], "larger than the fabric stores"),
    "an unmapped image": ([(CONFIGURE, 0, 300), (WAIT,)], "cannot read address 0x0"),
    "no configuration for a stream": (stream(1), "no configuration"),
    "no configuration for fabric.7": ([(APPLY,)], "no configuration"),
    "a command while busy": ([LOAD[0], (START, 1)], "busy"),
    "fabric.7 while busy": ([LOAD[0], (APPLY,)], "busy"),
    "an unmapped output": ([*LOAD, (BUFFERS, At(INPUT), 2**63), *stream(9)[1:]], "cannot write"),
    "overlapping buffers": ([*LOAD, *stream(9, INPUT, INPUT + 2)], "overlaps"),
    "an endless stream": ([*LOAD, *stream(2**63)], "too long"),
    "an unknown command": ([(5,)], "no such command"),
    "an unknown counter": ([(COUNTER, 99)], "no such counter"),
}


@pytest.mark.parametrize("name", MISUSE)
def test_misuse_faults(engine, run, name):
    steps, message = MISUSE[name]
    with pytest.raises(RunError, match=f"illegal instruction.*{message}"):
        run(engine, IMAGE, steps)


def test_the_cores_scratchpad_is_out_of_reach(engine, run):
    steps = [*LOAD, (BUFFERS, SCRATCHPAD_BASE, At(OUTPUT)), *stream(9)[1:]]
    with pytest.raises(RunError, match="cannot read address"):
        run(engine, IMAGE, steps, fabric("inorder", "scratchpad"))


@pytest.mark.parametrize(
    ("configuration", "shape", "message"),
    [
        (GOOD, {"latency": 1}, "takes 2 cycles"),
        (GOOD, {"mhz": 100}, "as fast as the core"),
        (GOOD, {"stripes": 1}, "needs all 2 stripes"),
        (replace(GOOD, input_bytes=17), {}, "do not fit"),
        (with_pe(Pe(Operand(Held(0)))), {}, "cannot keep state"),
        (replace(GOOD, stripes=(stripe(LOOKUP),) * 2, tables=bytes(256)), {"ports": 1}, "a port"),
    ],
)
def test_an_instruction_is_never_faster_than_its_stripes(model, run, configuration, shape, message):
    image, machine = configuration.encode(), fabric(**{"mhz": 1000, "latency": 2, **shape})
    with pytest.raises(RunError, match=message):
        run(model, image, [*load(image), (APPLY,)], machine)


def test_a_damaged_image_runs_or_faults(model, run):
    rng, endings = random.Random(0), set()
    for _ in range(60):
        image = bytearray(IMAGE)
        image[rng.randrange(60)] ^= 1 << rng.randrange(8)
        try:
            run(model, bytes(image), [*LOAD, *stream(4)])
            endings.add("ran")
        except RunError as error:
            endings.add(str(error).partition(" at pc")[0])
    assert endings == {"ran", "the program ran an illegal instruction"}


@pytest.mark.parametrize("stop", ["--switch-at", "--checkpoint-at"])
def test_a_running_stream_survives_a_switch_or_a_checkpoint(gem5, tmp_path, stop):
    """The 5,000th instruction polls the first stream, and the second needs its configuration."""
    steps = [*LOAD, *stream(512), *stream(512, OUTPUT, INPUT)]
    (tmp_path / "input").write_bytes(script(IMAGE, steps))
    (tmp_path / "machine.json").write_text(fabric("o3", "cache", mhz=50).to_json())

    def simulate(*options):
        files = ["--machine=machine.json", "--stdin=input", "--stdout=output"]
        command = [gem5.info.path, *QUIET, CONFIGS / "run.py", *files, *options, script_program(64)]
        subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
        assert (tmp_path / "output").read_bytes()[-2048:-1024] == good_stream(good_stream(DATA))

    simulate(f"{stop}=5000")
    if stop == "--checkpoint-at":
        assert "busy=true" in (tmp_path / "m5out" / "checkpoint" / "m5.cpt").read_text()
        simulate("--restore=m5out/checkpoint")
