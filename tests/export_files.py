"""Reads exports back with programs that did not write them."""

import csv
import io
import json
import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup
from lxml import etree
from markdown_it import MarkdownIt

from plotter.render.export import ExportOptions, export

SMALL = ExportOptions(size=(600, 400))
WORDY = ("text", "md", "html", "foundry", "csv", "json", "gpx", "geojson", "pdf")


def poppler(tool, pdf, *options):
    if not shutil.which(tool):
        pytest.skip("poppler-utils is not installed")
    command = [tool, *options, "-", *(["-"] if tool == "pdftotext" else [])]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def rendered(markdown):
    return BeautifulSoup(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown), "lxml")


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))


def _strings(value):
    if isinstance(value, dict | list):
        return "\n".join(map(_strings, [*value, *value.values()] if isinstance(value, dict) else value))
    return str(value)


def words_in(report, key):
    """What a reader of this export sees."""
    data = export(report, key, SMALL)
    if key == "pdf":
        return poppler("pdftotext", data, "-layout") + poppler("pdfinfo", data)
    text = data.decode()
    readers = {
        "text": lambda: text,
        "md": lambda: rendered(text).get_text(),
        "html": lambda: BeautifulSoup(text, "lxml").get_text(),
        "foundry": lambda: "\n".join(
            BeautifulSoup(page["text"]["content"], "lxml").get_text() for page in json.loads(text)["pages"]
        ),
        "csv": lambda: _strings(csv_rows(text)),
        "json": lambda: _strings(json.loads(text)),
        "geojson": lambda: _strings(json.loads(text)),
        "gpx": lambda: "\n".join(etree.fromstring(data).itertext()),
    }
    return readers[key]()
