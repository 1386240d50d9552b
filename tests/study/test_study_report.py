import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from study_support import run_paxsim

import paxsim
from paxsim.commands._studies import SECTIONS
from paxsim.errors import UsageError
from paxsim.report import charts
from paxsim.report.comparison import comparison_table, unequal_care
from paxsim.report.figures import save_charts
from paxsim.report.terminal import result_lines
from paxsim.results.rows import read_results
from paxsim.results.table import Table
from paxsim.util.text import latex_text

# Written by paxsim 0.1.0. Never edit or replace it: every later release must open it.
FORMAT_1 = Path(__file__).parent / "results-format-1"
MARKUP = r"=<script>document.title='ran'</script> & 100% $x_1$ \input{a}"
STUDY = f"""
title = {json.dumps(MARKUP)}
description = {json.dumps(MARKUP)}
axes.workload = "aes128"
axes.isa = ["base", "pax"]

[grids.{json.dumps(MARKUP + "/../..")}]
title = {json.dumps(MARKUP)}
baseline.isa = "base"
axes.xlen = [32, 64]

[grids.cores]
sections = ["width", "cache"]
axes.core = ["o3-2x1", "o3-4x2"]
axes.memory = "cache"
axes.l1d.size = ["1KiB", "2KiB", "4KiB"]
axes.isa = "pax"
"""
BROWSER_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


@pytest.fixture(scope="module")
def out(tmp_path_factory, model):
    folder = tmp_path_factory.mktemp("a report")
    (folder / "study.toml").write_text(STUDY)
    frame = paxsim.run_study(folder / "study.toml", folder / "out", engine="model", quiet=True)
    assert set(frame["status"]) == {"ok"}
    return folder / "out"


def test_in_a_browser(out, tmp_path):
    browser_path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser_path:
        pytest.skip("needs chromium")
    from playwright.sync_api import sync_playwright

    alone = Path(shutil.copy(out / "report.html", tmp_path))
    requests, errors = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=BROWSER_FLAGS)
        page = browser.new_page(offline=True, viewport={"width": 400, "height": 800})
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(alone.as_uri())

        assert page.title() == page.inner_text("h1") == MARKUP
        assert page.locator("script").count() == 0
        assert page.locator("h2").all_inner_texts() == [
            *("Speed", "Scaling by issue width", "Scaling by word size", "Cache sensitivity"),
            *("Cycle breakdown", "Set-up and break-even", "Speed against area"),
            "How this was made",
        ]
        for exhibit in page.locator("article").all():
            chart = exhibit.locator("svg")
            assert chart.bounding_box()["height"] > 100
            assert "engine: model" in chart.text_content()
            assert any(
                unit in chart.text_content() for unit in ("cycles", "times", "%", "bytes", "gates")
            )
            exhibit.locator("summary").click()
            assert exhibit.locator("tbody tr").first.is_visible()
            links = [link.get_attribute("href") for link in exhibit.locator(".files a").all()]
            assert [Path(link).suffix for link in links] == [".svg", ".pdf", ".csv", ".tex"]
            assert all((out / link).stat().st_size for link in links)
        speedup = paxsim.load_results(out)["speedup"].max()
        first = page.locator("article").first
        assert f"{speedup:.2f}x" in first.locator("svg").text_content()
        assert f"{speedup:.2f}x" in first.locator("table").inner_text()
        assert "published, not measured" in page.locator("figcaption").last.inner_text()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        browser.close()
    assert (requests, errors) == ([alone.as_uri()], [])


def test_users_text_is_no_formula_and_no_path(out):
    with (out / "results.csv").open() as file:
        assert next(csv.DictReader(file))["grid"].startswith("'=<script>")
    assert sorted(path.name for path in out.parent.iterdir()) == ["out", "study.toml"]


def test_users_text_is_no_latex():
    latex = Table(["a_b", "n"], [["[x] 5% & $\\y{}\n", 1234], [None, 0.5]]).latex("two\nlines")
    assert latex.splitlines() == [
        "% two lines",
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"a b & n \\",
        r"\midrule",
        r"{[}x] 5\% \& \$\textbackslash{}y\{\}  & 1,234 \\",
        r"- & 0.5 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_unicode_becomes_latex_that_needs_no_package():
    assert latex_text("\u22121 µs, 2⁸ ≤ Δ, Mu\u0308ller\u00ad\u00a0中") == (
        r"$-$1 {$\mu$}s, 2\textsuperscript{8} $\le$ $\Delta$, M\"{u}ller {[}U+4E2D]"
    )


def test_pdflatex_takes_any_character(tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    rows = [["".join(map(chr, range(first, first + 32)))] for first in range(0, 0x2400, 32)]
    (tmp_path / "table.tex").write_text(Table(["text"], rows).latex(rows[-1][0]), "ascii")
    rules = "".join(rf"\let\{name}rule\hline" for name in ("top", "mid", "bottom"))  # booktabs'
    page = rf"\documentclass{{article}}{rules}\begin{{document}}\input{{table}}\end{{document}}"
    command = ["pdflatex", "-draftmode", "-halt-on-error", "-no-shell-escape", page]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, input=b"", timeout=120)
    assert done.returncode == 0, done.stdout[-500:]


def test_what_is_compared_stands_side_by_side(out):
    results = read_results(out)
    table = comparison_table(results.grids[0])
    assert table.csv().splitlines()[0].split(",") == [
        *("xlen", "base: cycles_per_op", "pax: cycles_per_op", "pax: speedup")
    ]
    for _, base, pax, speedup in table.rows:
        assert speedup == base / pax
    assert r"\multicolumn{2}{c}{pax}" in table.latex("")
    assert r"\cmidrule(lr){2-2}\cmidrule(lr){3-4}" in table.latex("")
    _, groups, headings, rv32, *_ = result_lines(results, SECTIONS)
    assert groups.split() == ["base", "pax", "pax"]
    assert len(groups) == len(headings) == len(rv32)
    assert rv32.split() == table.text_rows[0]


def test_kernels_given_unequal_care_are_named():
    kernels = [("des", "base", 1), ("des", "pax", 4), ("mars", "base", 2), ("mars", "pax", 2)]
    rows = [{"workload": w, "isa": i, "xlen": 64, "blocks_in_flight": n} for w, i, n in kernels]
    assert unequal_care(rows) == "Blocks in flight differ: 4 against 1 for pax on RV64 (des)."


def test_an_error_in_a_chart_reaches_the_caller_from_any_process(tmp_path):
    drawn = {tmp_path / "good": (lambda _: None, ""), tmp_path / "bad": (lambda _: 1 / 0, "")}
    with pytest.raises(ZeroDivisionError):
        save_charts(drawn, jobs=2)


def test_a_crowded_chart_gives_way_to_its_table():
    assert charts.bars({str(n): {"": n} for n in range(1000)}, "cycles") is None


def test_format_1_still_opens(tmp_path):
    frame = paxsim.load_results(FORMAT_1)
    assert list(frame["status"]) == ["ok", "ok", "failed"]
    assert list(frame["cycles_per_op"][:2]) == [47, 7]
    assert (frame["speedup"][1], frame["break_even_bytes"][1]) == (47 / 7, 88)

    copy = shutil.copytree(FORMAT_1, tmp_path / "copy")
    (copy / "figures").mkdir()
    (copy / "figures" / "mine.svg").touch()
    (copy / "figures" / "earlier.svg").touch()
    (copy / "figures" / ".published").write_text("earlier.svg\n")
    assert run_paxsim("report", copy).stdout.strip() == str(copy / "report.html")
    page = (copy / "report.html").read_text()
    assert "6.71x" in page
    assert "1 point(s) failed" in page
    assert (copy / "figures" / "mine.svg").exists()
    assert not (copy / "figures" / "earlier.svg").exists()


@pytest.mark.parametrize(
    ("manifest", "said"),
    [(None, "not a results folder"), ("[", "damaged"), ('{"format_version": 2}', "Upgrade")],
)
def test_other_folders_are_refused(tmp_path, manifest, said):
    if manifest:
        (tmp_path / "study.json").write_text(manifest)
    with pytest.raises(UsageError, match=said):
        paxsim.load_results(tmp_path)
