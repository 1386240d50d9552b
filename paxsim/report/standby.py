"""Writing a study's report from a process that loaded Matplotlib while the points ran."""

import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from paxsim.report.page import write_report
from paxsim.util.children import Child
from paxsim.results.folder import Folder
from paxsim.results.rows import read_results


@contextmanager
def report_writer(folder: Folder, jobs: int, has_charts: bool) -> Iterator[Callable[[], None]]:
    """Gives the function to call when the points are done. Matplotlib takes seconds to load."""

    def write() -> None:
        write_report(read_results(folder.path), jobs)

    def stand_by() -> None:
        from paxsim.report.figures import warm_up

        warm_up()
        heard.recv_bytes()
        write()

    def finish() -> None:
        told.send_bytes(b"")
        child.process.join()
        if child.process.exitcode:
            write()  # its error is then raised here

    if not has_charts:
        yield write
        return
    heard, told = multiprocessing.Pipe(duplex=False)
    child = Child(stand_by)
    try:
        child.start()
        yield finish
    finally:
        child.stop()
        heard.close()
        told.close()
