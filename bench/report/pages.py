"""Fills in the pages of templates/. A section or a page with nothing to show is left out.

{{NAME}} is one of summary.facts(). {{KIND PATTERN: A | B}} is one of tables.KINDS, with those of
tables.COLUMNS, for the benchmarks whose names start with that regular expression.
"""

import os
import re
from pathlib import Path

from report import plots, summary, tables
from report.formats import table
from report.results import Run
from report.running import ROOT, Failure

TEMPLATES = Path(__file__).with_name("templates")
PAGES = [
    "scaling.md",
    "encodings.md",
    "algorithms.md",
    "comparisons.md",
    "rtg.md",
    "large-searches.md",
]
FIELD = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
PLOT = re.compile(r"!\[.*\]\((.*)\)\n")
METHOD = "[The front page](README.md#method) describes the machine and the method."
# Only a page with this in it is ever replaced or removed, so a folder may have others.
MARK = "<!-- Written by scripts/bench, which replaces this page. -->"


def index(out: Path) -> str:
    """The pages that are there, whoever wrote them."""
    others = sorted({file.name for file in out.glob("*.md")} - {"README.md", *PAGES})
    rows = []
    for name in [*PAGES, *others]:
        if (out / name).is_file():
            title = (out / name).read_text(errors="replace").partition("\n")[0].lstrip("# ")
            source = "This run" if name in PAGES else "Separate runs"
            rows.append([f"[{title or name}]({name})", source])
    return table(["Page", "Its figures are from"], rows)


def table_for(field: str, run: Run) -> str:
    head, _, columns = field.partition(": ")
    kind, pattern = head.split()
    results = run.shown(pattern)
    return tables.KINDS[kind](results, [column.strip() for column in columns.split("|")])


def filled(section: str, run: Run, facts: dict[str, str]) -> str:
    values = {
        field: facts[field] if field in facts else table_for(field, run)
        for field in FIELD.findall(section)
    }
    return FIELD.sub(lambda match: values[match[1]], section) if any(values.values()) else ""


def write_page(file: Path, run: Run, facts: dict[str, str], *footer: str) -> None:
    file.unlink(missing_ok=True)
    opening, *sections = re.split(r"(?m)^(?=## )", (TEMPLATES / file.name).read_text())
    body = "".join(filled(section, run, facts) for section in sections)
    if not body:
        return
    text = "\n\n".join([opening, body, *footer, MARK])
    text = PLOT.sub(lambda match: match[0] if (file.parent / match[1]).exists() else "", text)
    text = text.replace("](../docs/", f"]({os.path.relpath(ROOT / 'docs', file.parent.resolve())}/")
    file.write_text(re.sub(r"\n{3,}", "\n\n", text) + "\n")


def check_folder(out: Path) -> None:
    for page in (out / name for name in ["README.md", *PAGES]):
        text = page.read_text(errors="replace") if page.exists() else MARK
        if MARK not in text and not text.startswith("# Benchmark results"):
            raise Failure(
                f"{page} is not a benchmark report, and would be overwritten; choose another --out"
            )
    out.mkdir(parents=True, exist_ok=True)


def write(run: Run, out: Path) -> None:
    plots.draw_all(run, out / "plots")
    for name in PAGES:
        write_page(out / name, run, {}, METHOD)
    write_page(out / "README.md", run, summary.facts(run) | {"index": index(out)})
