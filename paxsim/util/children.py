"""Forked processes that never outlive their parent, even if it gets SIGKILL."""

import ctypes
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress

_PR_SET_PDEATHSIG = 1


def cores() -> int:
    return len(os.sched_getaffinity(0))


class Child:
    """Does `work` in a process group of its own, so that it can crash or hang alone.

    An exception shows only as the exit code 1.
    """

    def __init__(self, work: Callable[[], object]) -> None:
        # A fork starts in milliseconds, with everything imported and every program looked up.
        self.process = multiprocessing.get_context("fork").Process(
            target=_tethered, args=(work, os.getpid())
        )

    def start(self) -> None:
        # Ctrl-C must not fall between the fork and our learning the child's id.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self.process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def stop(self) -> None:
        """Kill it with all that it started."""
        if self.process.pid is not None:
            self.process.kill()
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.join()


def _tethered(work: Callable[[], object], parent: int) -> None:
    status = 1
    try:
        os.setpgid(0, 0)
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() == parent:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
            work()
            status = 0
    finally:
        os._exit(status)  # the parent's exit handlers and buffers are not ours to run
