"""Encounter tables, in and out."""

from pathlib import Path

from plotter.model.table import Table


def read_tables(path: Path) -> tuple[Table, ...]:
    """The roll tables in a file: at least one."""
    from plotter.formats.tables.reading import find_in_file  # loads lxml and a Markdown parser

    return tuple(found.table for found in find_in_file(path) if not found.doubtful)
