"""Markdown and HTML: tables among headings and prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from plotter.formats.tables.drafts import NAME_LENGTH, Draft, joined_up, name_from
from plotter.formats.tables.grids import Line, read_grid
from plotter.formats.tables.lists import read_list, read_weighed
from plotter.formats.tables.markup import element_text, markdown_text, parse_html, plain_text
from plotter.formats.tables.numbered import read_numbered
from plotter.formats.tables.respelling import with_rolls_first
from plotter.formats.tables.rolls import dice_in
from plotter.model.limits import MAX_TABLE_COLUMNS, MAX_TABLE_ROWS, MAX_TABLES, check_limit

_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|+ \t]+")
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")
_TABLE_MARK = "\ue000"


def looks_like_markdown(lines: Sequence[str]) -> bool:
    return any(_RULE.fullmatch(line.lstrip("> ")) for line in lines)


def read_prose(lines: Sequence[str]) -> list[Draft]:
    lines = with_rolls_first(lines)
    return read_weighed(lines) or read_numbered(lines) or read_list(lines)


def read_markdown(source: Sequence[str]) -> list[Draft]:
    lines = [re.sub(r"^(?:> ?)+", "", line.strip()) for line in source]
    if lines[:1] == ["---"] and "---" in lines[1:]:
        end = lines.index("---", 1) + 1
        lines[:end] = [""] * end
    prose: list[str] = []
    grids: list[list[Draft]] = []
    index = 0
    while index < len(lines):
        if "|" in lines[index] and any(map(_RULE.fullmatch, lines[index + 1 : index + 2])):
            end = next((n for n in range(index, len(lines)) if "|" not in lines[n]), len(lines))
            grids.append(_pipe_table(lines, index, end))
            check_limit(len(grids), MAX_TABLES, "tables")
            prose.append(_TABLE_MARK)
            index = end
        else:
            if prose and prose[-1] not in ("", _TABLE_MARK) and re.fullmatch("===+|---+", lines[index]):
                prose[-1] = f"# {prose[-1]}"
            prose.append(_prose_line(lines[index]))
            index += 1
    return _among(prose, grids)


def _prose_line(line: str) -> str:
    if re.fullmatch(r"[-=*_]{3,}|```\w*|\^[\w-]+", line):
        return ""
    heading = re.match(r"#{1,6} ", line)
    text = " ".join(markdown_text(re.sub(r"^[*+] ", "- ", line[heading.end() if heading else 0 :])).split())
    return f"# {text.rstrip('# ')}" if heading else text.replace(_TABLE_MARK, "")


def _pipe_table(lines: Sequence[str], start: int, end: int) -> list[Draft]:
    """One whose rows lack the outer bars of its header is not shown as a table everywhere: it is doubtful."""
    check_limit(end - start - 2, MAX_TABLE_ROWS, f"rows in the table at line {start + 1}")
    grid = [
        Line(
            f"line {n + 1}", [markdown_text(cell.strip()) for cell in _PIPE.split(lines[n].removeprefix("|"))]
        )
        for n in range(start, end)
        if not _RULE.fullmatch(lines[n])
    ]
    ragged = (
        2 * sum(line.startswith("|") != lines[start].startswith("|") for line in lines[start:end])
        > end - start
    )
    return [replace(draft, doubtful=draft.doubtful or ragged) for draft in read_grid(grid, headed=True)]


def read_html(markup: str) -> list[Draft]:
    root = parse_html(markup)
    tables = [table for table in root.iter("table") if table.find(".//table") is None]
    check_limit(len(tables), MAX_TABLES, "tables")
    grids = []
    for number, table in enumerate(tables, 1):
        rows = {cell.getparent() for cell in table.iter("td")}
        check_limit(len(rows), MAX_TABLE_ROWS, f"rows in table {number}")
        grids.append(read_grid(list(_html_lines(table, number)), headed=table.find(".//th") is not None))
        caption = table.find("caption")
        title = "" if caption is None else element_text(caption)
        for draft in grids[-1] if title else ():
            draft.name, draft.hinted = name_from(title), dice_in(title)
        table.clear(keep_tail=True)
        table.text = _TABLE_MARK
    for heading in root.iter("h1", "h2", "h3", "h4", "h5", "h6"):
        heading.text = f"# {heading.text or ''}"
    for listing in root.iter("ol", "ul"):
        for number, item in enumerate(listing.findall("li"), _count(listing, "start")):
            words = element_text(item).replace("\n", " ")
            item.clear()
            item.text = f"{number}. {words}" if listing.tag == "ol" else f"- {words}"
    return _among([plain_text(line) for line in element_text(root).splitlines()], grids)


def _count(element: Any, attribute: str) -> int:
    value = element.get(attribute, "")
    return int(value) if re.fullmatch(r"[0-9]{1,6}", value) else 1


def _html_lines(table: Any, number: int) -> Iterator[Line]:
    """A cell that spans rows is repeated in each, unless it is the roll: then the rows are one."""
    hanging: dict[int, tuple[int, str]] = {}
    for index, row in enumerate(table.iter("tr"), 1):
        place = f"table {number}, row {index}"
        cells: list[str] = []
        for cell in (*row.iterchildren("td", "th"), None):
            while (held := hanging.get(len(cells))) and held[0] > index:
                cells.append(held[1] if cells else "")
            if cell is not None:
                text = plain_text(element_text(cell))
                hanging[len(cells)] = (index + _count(cell, "rowspan"), text)
                cells += [text] + [""] * (min(_count(cell, "colspan"), 20) - 1)
                check_limit(len(cells), MAX_TABLE_COLUMNS, f"columns in {place}")
        yield Line(place, cells)


def _among(prose: list[str], grids: list[list[Draft]]) -> list[Draft]:
    """Each table is named from the prose above it. Beside real tables, lists with no dice are doubtful."""
    drafts: list[Draft] = []
    waiting = iter(grids)
    title, near, is_title_used = "", [""], False
    for line in filter(None, prose):
        if line == _TABLE_MARK:
            is_caption = len(near[-1]) <= NAME_LENGTH and near[-1][-1:].isalnum()
            for draft in next(waiting, ()):
                draft.name = draft.name or name_from(near[-1] if is_caption else title)
                if not is_caption and is_title_used and not draft.part:
                    draft.part = draft.label
                draft.hinted += dice_in(" ".join([title, *near[-2:]]))
                drafts.append(draft)
            near, is_title_used = [""], True
        elif line.startswith("# "):
            title, near, is_title_used = line[2:], [""], False
        else:
            near.append(line)
    rest = [line.replace(_TABLE_MARK, "# ") for line in prose]
    if all(draft.doubtful for draft in drafts):
        return joined_up(drafts) + (read_numbered(rest) if drafts else read_prose(rest))
    return joined_up(drafts) + [replace(draft, doubtful=not draft.stated) for draft in read_numbered(rest)]
