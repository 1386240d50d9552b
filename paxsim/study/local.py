"""Running points on this computer, each in a process of its own."""

import os
import sys
import time
from collections import deque
from collections.abc import Generator, Sequence
from multiprocessing.connection import wait

from paxsim.results.folder import LOG
from paxsim.study.task import Task, record_failure
from paxsim.util.children import Child

_TICK_SECONDS = 0.5


def run_locally(
    tasks: Sequence[Task], jobs: int, timeout: float
) -> Generator[list[Task], None, None]:
    """Yield the tasks that have just ended, at least twice a second. Closing it stops them all."""
    waiting = deque(tasks)
    running: list[_Worker] = []
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                running.append(_Worker(waiting.popleft()))
                running[-1].start()
            exited = wait([worker.process.sentinel for worker in running], _TICK_SECONDS)
            ended = []
            for worker in list(running):
                is_late = time.monotonic() - worker.started > timeout
                if worker.process.sentinel in exited:
                    worker.finish("its process died ({status}). Was it out of memory?")
                elif is_late:
                    worker.finish(
                        f"it was stopped after {timeout:g} s. Raise --timeout if it is slow."
                    )
                else:
                    continue
                running.remove(worker)
                ended.append(worker.task)
            yield ended
    finally:
        for worker in running:
            worker.stop()


class _Worker(Child):
    def __init__(self, task: Task) -> None:
        super().__init__(self._work)
        self.task = task
        self.scratch = task.folder.new_scratch()
        self.started = time.monotonic()

    def finish(self, error: str) -> None:
        """Stop the worker, and record `error` unless it recorded an outcome itself."""
        self.stop()
        if not self.task.ended:
            error = error.format(status=f"status {self.process.exitcode}")
            record_failure(self.task.folder, self.task.name, error, self.scratch)

    def _work(self) -> None:
        sys.stdout = sys.stderr = (self.scratch / LOG).open("a", buffering=1, encoding="utf-8")
        for descriptor in (1, 2):
            os.dup2(sys.stdout.fileno(), descriptor)
        self.task.perform(self.scratch)
