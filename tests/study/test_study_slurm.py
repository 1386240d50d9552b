"""--slurm against a real one-node Slurm, which listens on loopback only."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from study_support import (
    finished,
    processes_using,
    run_paxsim,
    start_paxsim,
    table,
    toy_study,
    wait_until,
)

import paxsim
from paxsim.errors import UsageError
from paxsim.study.slurm_commands import Jobs
from paxsim.util.paths import ROOT

PATH = f"{os.environ['PATH']}:/usr/sbin"
LISTENING = "0A"
CONFIG = """\
ClusterName=paxsim
SlurmctldHost={host}
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
MaxArraySize=3
NodeName={host} CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
PartitionName=unlisted Nodes=ALL Hidden=YES State=UP
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening_addresses(ports):
    for line in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        _, local, _, state, *_ = line.split()
        address, port = (int(part, 16) for part in local.split(":"))
        if port in ports and state == LISTENING:
            yield socket.inet_ntoa(address.to_bytes(4, sys.byteorder))


def ask(env, *command):
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def slurm():
    """The environment in which Slurm's commands reach this cluster."""
    tools = {t: shutil.which(t, path=PATH) for t in ("munged", "slurmctld", "slurmd", "sbatch")}
    if os.geteuid() != 0 or not all(tools.values()):
        pytest.skip("needs root and Slurm (slurmctld slurmd slurm-client munge)")
    host = socket.gethostname().partition(".")[0]
    if not socket.gethostbyname(socket.gethostname()).startswith("127."):
        pytest.skip("Slurm listens on the host name's address, which is not loopback here")
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # short, for its sockets
        home.chmod(0o755)
        env = {"SLURM_CONF": str(home / "slurm.conf")}
        ports = {"controller_port": free_port(), "node_port": free_port()}
        (home / "slurm.conf").write_text(CONFIG.format(home=home, host=host, **ports))
        (home / "key").write_bytes(os.urandom(128))
        (home / "key").chmod(0o600)

        def start(tool, *arguments):
            log = stack.enter_context((home / f"{tool}.log").open("w"))
            command = [tools[tool], *arguments]
            daemon = subprocess.Popen(command, env=os.environ | env, stdout=log, stderr=log)
            stack.callback(daemon.wait)
            stack.callback(daemon.terminate)

        files = [f"--{name}-file={home / name}" for name in ("key", "pid", "seed")]
        start("munged", "--foreground", f"--socket={home}/munge.socket", *files)
        wait_until((home / "munge.socket").exists, 30)
        start("slurmctld", "-D")
        start("slurmd", "-D")
        wait_until(
            lambda: ask(env, "sinfo", "--noheader", "--format=%T").split()[:1] == ["idle"], 90
        )
        assert set(listening_addresses(ports.values())) == {"127.0.0.1"}
        yield env
        ask(env, "scancel", "--user=root")
        wait_until(lambda: not ask(env, "squeue", "--noheader"), 90)


def test_slurm_gives_the_same_table(tmp_path, slurm, engine):
    file = toy_study(tmp_path, 'sections = []\n[axes]\nisa = ["base", "pax", "wrong"]')
    out = tmp_path / "it's 100% $(done) here"
    command = ("study", file, "--engine", engine.name, "--out")
    done = run_paxsim(*command, out, "--slurm", "--sbatch", "comment=a b; c", env=slurm)
    assert "1 of 3 points failed" in done.stderr
    run_paxsim(*command, tmp_path / "local")
    assert table(out) == table(tmp_path / "local")
    jobs = ask(slurm, "scontrol", "show", "jobs")
    assert "ArrayTaskId=2" in jobs
    assert "Comment=a b; c" in jobs

    kept = finished(out)
    refused = run_paxsim(*command, out, "--slurm", "--sbatch", "partition=none", env=slurm)
    assert refused.returncode == 1
    assert "invalid partition" in refused.stderr
    assert finished(out) == kept


def test_a_node_runs_a_users_instructions(tmp_path, slurm, engine):
    kernel = tmp_path / "mine"
    kernel.mkdir()
    shutil.copy(ROOT / "tests" / "isa" / "own.ini", kernel)
    (kernel / "workload.toml").write_text(
        'headers = ["pax.h"]\n[variants.base]\n[workloads.own.ops.chain]\n'
        'call = "pax_word a = *x; pax_sumdiff(pax_sumdiff(1, &a, 3), &a, 5); *y = a;"\n'
        "secret = { x = 1 }\noutputs = { y = 1 }\n"
    )
    (kernel / "study.toml").write_text(
        'kernels = ["."]\nsections = []\n'
        '[axes]\nworkload = "own"\ncore = "inorder"\nmac.latency = [10, 20]\n'
    )
    options = ("--engine", engine.name, "--out", tmp_path / "out", "--slurm")
    done = run_paxsim("study", kernel / "study.toml", *options, env=slurm)
    assert done.returncode == 0, done.stderr
    fast, slow = (float(row["cycles_per_op"]) for row in table(tmp_path / "out"))
    assert slow - fast == 20


def test_more_points_than_an_array_holds_all_run(tmp_path, slurm, model):
    file = toy_study(tmp_path, "sections = []\n[axes]\nseed = [1, 2, 3, 4, 5]")
    command = ("study", file, "--engine", "model", "--out", tmp_path / "out", "--slurm")
    done = run_paxsim(*command, "--sbatch", "comment=five", env=slurm)
    assert done.returncode == 0, done.stderr
    assert len(finished(tmp_path / "out")) == 5
    assert ask(slurm, "scontrol", "show", "jobs").count("Comment=five") == 5


# --clusters needs an accounting database. These stand-ins put the one real cluster at a distance,
# as the manual describes it, and refuse a wckey as some sites do.
FAR_CLUSTER = """\
#!{python}
import subprocess, sys
tool, *given = sys.argv
tool = tool.rpartition("/")[2]
if "wckey" in " ".join(given) + (open(given[-1]).read() if tool == "sbatch" else ""):
    sys.exit("Invalid wckey specification")
if "--clusters=far" in given:
    given.remove("--clusters=far")
    done = subprocess.run(["{tools}/" + tool, *given], stdout=subprocess.PIPE, text=True)
    forms = dict(sbatch="%s;far", squeue="CLUSTER: far\\n%s", scancel="%s")
    print(forms[tool] % done.stdout.strip())
    sys.exit(done.returncode)
"""


@pytest.fixture
def far_cluster(tmp_path, slurm):
    tools = Path(shutil.which("sbatch")).parent
    (tmp_path / "bin").mkdir()
    for tool in ("sbatch", "squeue", "scancel"):
        (tmp_path / "bin" / tool).write_text(FAR_CLUSTER.format(python=sys.executable, tools=tools))
        (tmp_path / "bin" / tool).chmod(0o755)
    # The user's own defaults must hide no job either.
    habits = {"SQUEUE_PARTITION": "main", "SCANCEL_PARTITION": "main", "SBATCH_JOB_NAME": "mine"}
    return slurm | habits | {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}


def test_jobs_in_a_hidden_partition_of_another_cluster_are_followed(
    tmp_path, slurm, far_cluster, model
):
    file = toy_study(tmp_path, 'sections = []\n[axes]\nisa = "endless"\nmax_cycles = 1e13')
    out = tmp_path / "out"
    options = ("--slurm", "--sbatch", "clusters=far", "--sbatch", "partition=unlisted")
    study = start_paxsim("study", file, "--engine=model", "--out", out, *options, env=far_cluster)
    try:
        wait_until(lambda: processes_using(out / ".unfinished"))
        with pytest.MonkeyPatch.context() as patch:
            for name, value in far_cluster.items():
                patch.setenv(name, value)
            assert len(Jobs(out / "slurm").queued()) == 1
    finally:
        study.kill()
        study.communicate()
    file = toy_study(tmp_path, "sections = []\n[axes]")
    again = run_paxsim("study", file, "--engine", "model", "--out", out, env=far_cluster)
    assert again.returncode == 0, again.stderr
    assert not ask(slurm, "squeue", "--all", "--noheader")


@pytest.fixture
def endless_study(tmp_path, slurm, model):
    file = toy_study(tmp_path, 'sections = []\n[axes]\nisa = "endless"\nmax_cycles = 1e13')
    out = tmp_path / "out"
    study = start_paxsim("study", file, "--engine", "model", "--out", out, "--slurm", env=slurm)
    try:
        wait_until(lambda: processes_using(out / ".unfinished"))
        yield study
    finally:
        study.kill()


def test_ctrl_c_cancels_the_jobs(tmp_path, slurm, endless_study):
    os.killpg(endless_study.pid, signal.SIGINT)
    endless_study.communicate(timeout=60)
    assert endless_study.returncode == 130
    wait_until(lambda: not ask(slurm, "squeue", "--noheader"), 25)
    assert not processes_using(tmp_path / "out")


def test_the_next_run_cancels_the_jobs_that_sigkill_left(tmp_path, slurm, endless_study):
    endless_study.kill()
    endless_study.communicate()
    assert ask(slurm, "squeue", "--noheader")
    file = toy_study(tmp_path, "sections = []\n[axes]")
    again = run_paxsim("study", file, "--engine", "model", "--out", tmp_path / "out", env=slurm)
    assert again.returncode == 0
    assert not ask(slurm, "squeue", "--noheader")
    assert not processes_using(tmp_path / "out")


def test_a_job_that_slurm_ends_is_a_failed_point(slurm, endless_study):
    ask(slurm, "scancel", "--partition=main")
    assert "ended without a result" in endless_study.communicate(timeout=120)[1]


def test_without_slurm_the_remedy_is_given(tmp_path, monkeypatch, model):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageError, match="login node"):
        paxsim.run_study(toy_study(tmp_path, ""), tmp_path / "out", engine="model", slurm=True)


@pytest.mark.parametrize(
    ("out", "sbatch", "said"),
    [
        ("out", {"comment": "two\nlines"}, "one line"),
        ("out", {"two\nlines": 1}, "one line"),
        ("two\nlines", {}, "one line"),
        ("out", {"job-name": "mine"}, "by their name"),
        ("out", {"array": "0-3"}, "its own arrays"),
    ],
)
def test_what_sbatch_cannot_take_is_refused(tmp_path, model, out, sbatch, said):
    file = toy_study(tmp_path, "")
    with pytest.raises(UsageError, match=said):
        paxsim.run_study(file, tmp_path / out, engine="model", slurm=True, sbatch=sbatch)
