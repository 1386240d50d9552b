"""The five questions that the papers could not ask."""

from collections.abc import Iterator, Sequence

from paxsim.papers.questions import answers
from paxsim.papers.runs import Runs
from paxsim.report.exhibit import Exhibit
from paxsim.results.rows import GridResults

TITLE = "Questions that the papers could not ask"
ORDER = 90
ON_REQUEST = True


def exhibits(grids: Sequence[GridResults]) -> Iterator[Exhibit]:
    return answers(Runs.of(grids))
