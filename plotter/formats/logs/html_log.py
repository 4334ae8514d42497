"""The log as one self-contained web page, and as the pages of a Foundry VTT journal entry."""

import base64
import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from plotter.bundled import RESOURCES
from plotter.formats.logs.json_log import as_json
from plotter.formats.logs.logbook import DAY_HEADINGS, Logbook, logbook_of
from plotter.model.campaign import Report

# Foundry would roll [[1d6]] and follow @Macro[…]. An unseen word joiner keeps them as words.
_FOUNDRY_MARKS = re.compile(r"\[(?=\[)|@(?=\w+\[)|&amp;(?=\w+\[)")
_HTML_FORMAT = 1
_NOBODY, _OBSERVER = 0, 2
_SORT_STEP = 100_000


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(RESOURCES / "logs"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def html_log(report: Report, chart_jpeg: bytes) -> str:
    chart = base64.b64encode(chart_jpeg).decode()
    return (
        _templates()
        .get_template("log.html")
        .render(book=logbook_of(report), chart=chart, day_headings=DAY_HEADINGS)
    )


def journal_pages(book: Logbook) -> dict[str, str]:
    """Each page's name and its HTML, in plain tags that need no style sheet."""
    template = _templates().get_template("journal.html")
    parts = {
        "Summary": book.summary,
        "Legs": book.legs.rows,
        "Day by day": book.entries,
        "Encounters": book.cards,
    }
    return {name: template.render(book=book, page=name).strip() for name, part in parts.items() if part}


def foundry_log(report: Report) -> str:
    book = logbook_of(report)
    pages = [
        {
            "name": name,
            "type": "text",
            "title": {"show": True, "level": 1},
            "text": {"format": _HTML_FORMAT, "content": _FOUNDRY_MARKS.sub("\\g<0>\u2060", html)},
            "sort": number * _SORT_STEP,
        }
        for number, (name, html) in enumerate(journal_pages(book).items(), 1)
    ]
    ownership = {"default": _OBSERVER if report.for_players else _NOBODY}
    return as_json({"name": book.title, "pages": pages, "ownership": ownership, "flags": {}})
