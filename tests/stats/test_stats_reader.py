import gzip
import math
import tracemalloc

import pytest

from paxsim.errors import UsageError
from paxsim.stats import StatsWarning, read_dump, read_dumps

BEGIN = "\n---------- Begin Simulation Statistics ----------\n"
END = "\n---------- End Simulation Statistics   ----------\n"


def dump_text(*lines):
    return BEGIN + "".join(f"{line}\n" for line in lines) + END


@pytest.fixture
def stats(tmp_path):
    def write(content):
        path = tmp_path / "my stats.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def test_every_kind_of_line(stats):
    path = stats(
        dump_text(
            "simTicks    18446744073709551615   # ticks | more (Tick)",
            "a.ratio     -0.250000 (Ratio)",
            "a.top       inf",
            "a.dist::0-7     3     75.00%    75.00% # a distribution",
            "a.kind::Cache hit     9   # a subname with a space",
            "ruby.hist::bucket_size   8",
            "ruby.hist   |   5  50.00%  50.00% |   5  50.00%  100.00% # one line",
            "ruby.vector |1 25.00% 25.00% |3 75.00% 100.00%",
            "a.mean      nan",
        )
    )
    values = read_dump(path).values
    assert math.isnan(values.pop("a.mean"))
    assert values == {
        "simTicks": 2**64 - 1,
        "a.ratio": -0.25,
        "a.top": math.inf,
        "a.dist::0-7": 3,
        "a.kind::Cache hit": 9,
        "ruby.hist::bucket_size": 8,
        "ruby.hist::0-7": 5,
        "ruby.hist::8-15": 5,
        "ruby.vector::0": 1,
        "ruby.vector::1": 3,
    }
    assert read_dump(path, select="ruby.hist::8-15").values == {"ruby.hist::8-15": 5}
    assert read_dump(path, select="*cache hit").values == {"a.kind::Cache hit": 9}
    assert list(read_dump(path, select="ruby.vector").values) == [
        "ruby.vector::0",
        "ruby.vector::1",
    ]


def test_dumps_stay_apart_and_a_missing_stat_is_missing(stats):
    second = dump_text("b 2").replace("Statistics -", "Statistics : after warm-up -", 1)
    path = stats(dump_text("a 1", "b 1") + second)
    assert [(d.index, d.message, d.values) for d in read_dumps(path)] == [
        (0, "", {"a": 1, "b": 1}),
        (1, "after warm-up", {"b": 2}),
    ]
    assert read_dump(path, -1).index == 1
    for index in (2, -3):
        with pytest.raises(UsageError, match="its last is 1"):
            read_dump(path, index)


@pytest.mark.parametrize("glob", ["sim_ticks", "simTicks", "SIM*"])
@pytest.mark.parametrize("name", ["sim_ticks", "simTicks"])
def test_either_spelling_selects_either(stats, glob, name):
    assert read_dump(stats(dump_text(f"{name} 7", "other 1")), select=glob).values == {name: 7}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("a 1", "  a\t1").strip(),
    ],
)
def test_other_ways_of_saving(stats, save):
    assert read_dump(stats(save(dump_text("a 1", "b 2"))), select="a").values == {"a": 1}


def test_a_file_cut_anywhere_keeps_its_whole_dump_and_invents_nothing(stats):
    first, second = dump_text("a 1"), dump_text("a 23456")
    for length in range(2, second.index("Statistics   -")):
        with pytest.warns(StatsWarning, match="cut off"):
            dumps = list(read_dumps(stats(first + second[:length])))
        assert [dump.values for dump in dumps] == [{"a": 1}]


def test_cut_off_gzip(stats):
    packed = gzip.compress("".join(dump_text(f"a {n**3}") for n in range(3000)).encode())
    with pytest.warns(StatsWarning, match="cut off"):
        dumps = list(read_dumps(stats(packed[: len(packed) // 2])))
    assert len(dumps) > 1000
    assert all(dump.values == {"a": dump.index**3} for dump in dumps)


def test_a_dump_cut_off_in_the_middle_keeps_its_number(stats):
    with pytest.warns(StatsWarning, match="cut off in dump 0"):
        assert [d.index for d in read_dumps(stats(BEGIN + "a 1\n" + dump_text("a 2")))] == [1]


def test_an_unreadable_line_is_named(stats):
    with pytest.warns(StatsWarning, match="b oops"):
        assert read_dump(stats(dump_text("a 1", "b oops"))).values == {"a": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "is empty"), (BEGIN + "a 1", "cut off"), (b"\x7fELF\xff\x00", "not a gem5 stats.txt")],
)
def test_a_file_without_a_whole_dump_is_refused(stats, content, cause):
    with pytest.raises(UsageError, match=cause):
        read_dump(stats(content))


@pytest.mark.parametrize(
    ("core", "counts"),
    [
        ("system.cpu", ["committedInsts 50", "commit.committedInsts 50"]),
        ("system.cpu", ["num_insts 50"]),
        ("system.cpu0", ["exec_context.thread_0.numInsts 50"]),
        ("system.cpu1", ["committedInsts::0 20", "committedInsts::total 50", "numInsts 99"]),
        ("board.processor.cores.core", ["commitStats0.numInsts 20", "commitStats1.numInsts 30"]),
    ],
)
def test_ipc_of_any_core(stats, core, counts):
    lines = [f"{core}.{line}" for line in ["numCycles 100", *counts]]
    path = stats(dump_text(*lines, "idle.numCycles 0", "idle.committedInsts 0"))
    assert read_dump(path, select=[], derive=True).values == {f"derived.{core}.ipc": 0.5}


@pytest.mark.filterwarnings("ignore:.*no IPC")
def test_miss_rates_need_their_counts(stats):
    path = stats(
        dump_text(
            "old.demand_misses::total 1",
            "old.demand_accesses::total 4",
            "ruby.m_demand_misses 1",
            "ruby.m_demand_accesses 2",
            "perfect.demandHits::total 8",
            "perfect.demandAccesses::total 8",
            "unknown.demandAccesses::total 8",
        )
    )
    assert read_dump(path, select=[], derive=True).values == {
        "derived.old.miss_rate": 0.25,
        "derived.ruby.miss_rate": 0.5,
        "derived.perfect.miss_rate": 0,
    }


def test_memory_does_not_grow_with_the_file(stats):
    def peak(dumps):
        path = stats(dump_text(*(f"stat{n} {n}" for n in range(100))) * dumps)
        tracemalloc.start()
        assert sum(1 for _ in read_dumps(path, "stat1*")) == dumps
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(400) < peak(20) + 20_000


@pytest.mark.filterwarnings("ignore:.*no IPC")
def test_real_files_are_read_whole(shared_folder):
    samples = sorted((shared_folder / "stats-samples").glob("*.txt"))
    assert samples
    for path in samples:
        lines = [line for line in path.read_text().splitlines() if line[:1].isalpha()]
        cells = sum(max(1, line.partition("#")[0].count("|")) for line in lines)
        assert sum(len(dump.values) for dump in read_dumps(path)) == cells
        values = read_dump(path, derive=True).values
        if "system.cpu.ipc" in values:
            assert values["derived.system.cpu.ipc"] == pytest.approx(values["system.cpu.ipc"], 1e-5)
