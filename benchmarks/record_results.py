"""Run the study `papers` on gem5, record its table, and rewrite the docs that quote it."""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import jinja2

from paxsim.commands._studies import plan_of, run_and_report
from paxsim.engines import select_engine
from paxsim.errors import PaxsimError, RunError
from paxsim.papers import questions, tables
from paxsim.papers.comparison import UNEXPLAINED, compare
from paxsim.papers.published import PUBLISHED, published_figure
from paxsim.papers.recording import Recording, read_recording, write_recording
from paxsim.report.exhibit import Exhibit
from paxsim.report.figures import save_charts
from paxsim.results.table import Table
from paxsim.study.runner import StudyOptions
from paxsim.util.paths import ROOT

TEMPLATES = Path(__file__).with_name("pages")
_HEADLINE = re.compile(r"(?s)(?<=<!-- recorded: headline -->\n).*?(?=<!-- end recorded -->)")


def exhibits(recording: Recording) -> dict[str, Exhibit]:
    runs = recording.runs
    found = [question(runs) for question in questions.QUESTIONS]
    found += [tables.agreement_exhibit(compare(runs)), tables.departures_exhibit()]
    return {exhibit.name: exhibit for exhibit in found}


def _markdown(table: Table) -> str:
    rule = ["--:" if is_number else "---" for is_number in table.numeric]
    return "\n".join(f"| {' | '.join(line)} |" for line in (table.headings, rule, *table.text_rows))


def _claim(holds: bool, conclusion: str) -> str:
    """A template's conclusions are checked against the table, as its figures are read from it."""
    if not holds:
        raise RunError(f"the results no longer support {conclusion!r}. Reword it in {TEMPLATES}.")
    return conclusion


def pages(recording: Recording) -> Iterator[tuple[Path, str]]:
    """Each page that quotes the recording, with the text that it should have."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    templates.filters |= {
        "markdown": _markdown,
        "whole": "{:,.0f}".format,
        "times": "{:.1f}".format,
        "percent": "{:.0f}%".format,
    }
    runs = recording.runs
    templates.globals |= {
        "recording": recording,
        "runs": runs,
        "exhibits": exhibits(recording),
        "figures": [figure for each in compare(runs) for figure in each.figures],
        "questions": questions,
        "papers": PUBLISHED["papers"],
        "published": published_figure,
        "claim": _claim,
    }
    for name in ("results.md", "papers.md"):
        yield ROOT / "docs" / name, templates.get_template(f"{name}.jinja").render()
    headline = templates.get_template("headline.md.jinja").render()
    readme = ROOT / "README.md"
    yield readme, _HEADLINE.sub(lambda _: headline, readme.read_text(encoding="utf-8"))


def drawings(recording: Recording) -> Iterator[tuple[Path, str]]:
    engine = f"gem5 {recording.made_by['versions']['engine']}, recorded"
    charts = {name: each.chart for name, each in exhibits(recording).items() if each.chart}
    with tempfile.TemporaryDirectory() as folder:
        save_charts({Path(folder, name): (chart, engine) for name, chart in charts.items()}, 1)
        for svg in sorted(Path(folder).glob("*.svg")):
            yield ROOT / "docs" / "figures" / svg.name, svg.read_text(encoding="utf-8")


def unexplained(recording: Recording) -> list[str]:
    return [
        f"{each.table.label}: {figure.row}, {figure.column}: {figure.measured:g} against "
        f"{figure.published:g}"
        for each in compare(recording.runs)
        for figure in each.figures
        if figure.remark == UNEXPLAINED
    ]


def record(arguments: argparse.Namespace) -> None:
    if not arguments.docs_only:
        engine = select_engine("gem5", arguments.gem5)
        plan = plan_of("papers")
        out = arguments.out or Path(tempfile.mkdtemp(prefix="paxsim-papers-"))
        print(f"results folder: {out}", file=sys.stderr)
        write_recording(run_and_report(plan, out, engine, StudyOptions(arguments.jobs)))
    recording = read_recording()
    for path, text in [*pages(recording), *drawings(recording)]:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        print(path.relative_to(ROOT))
    if lacking := unexplained(recording):
        remedy = "these differences need a cause in paxsim/papers/reproductions:"
        raise RunError("\n  ".join([remedy, *lacking]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gem5", type=Path, help="the binary; by default, as for paxsim")
    parser.add_argument("--jobs", type=int, help="points at once; by default, every core")
    parser.add_argument(
        "--out",
        type=Path,
        help="a results folder, whose unchanged points are not run again; by default, a new one",
    )
    parser.add_argument(
        "--docs-only", action="store_true", help="keep the recorded table; this needs no gem5"
    )
    try:
        record(parser.parse_args())
    except PaxsimError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
