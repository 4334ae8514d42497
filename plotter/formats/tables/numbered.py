"""Text copied from a book or a PDF, where each row starts with its roll and may run over several lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from plotter.formats.tables.drafts import NAME_LENGTH, Draft, joined_up, name_from
from plotter.formats.tables.rolls import DASH, DICE, ROLL, Span, dice_in, follows, span_of
from plotter.model.limits import MAX_TABLE_ROWS, MAX_TABLES, check_limit
from plotter.model.table import Row

BULLET = r"[-*•·▪◦‣–] "
_LEADER = r" ?(?:\.{3,}|(?:\. ){3,}|…+|[→⇒►]|[-=]+>)"
_START = re.compile(
    rf"(?:{BULLET})?[(\[]?{ROLL}"
    rf"(?:(?P<mark>{_LEADER}| ?[.):\]|=]| {DASH}|{DASH}(?=[^\W\d]))(?![0-9]{{1,3}}\b) ?| |$)",
    re.IGNORECASE,
)
_WITHIN = re.compile(rf"(?<=\S)[,;]? {ROLL}[.):]? (?=\S)", re.IGNORECASE)
_KEEP_HYPHEN = re.compile(r"(?i)\b(well|half|self|sea|non|ill|long|one|two|three|four|five|six|ten)-$")
_LOOK_AHEAD = 3


@dataclass(frozen=True, slots=True)
class _Start:
    """A line that begins with a number: a row, or else a wrapped line such as "20 barrels of rum"."""

    index: int
    span: Span
    mark: str
    text: str

    @property
    def style(self) -> tuple[str, bool]:
        return self.mark, self.text[:1].islower()


def _start(index: int, line: str) -> _Start | None:
    found = _START.match(line)
    if not found:
        return None
    if span := span_of(found):
        return _Start(index, span, (found["mark"] or "").strip()[:2], line[found.end() :].strip())
    return _with_dash_as_mark(index, line)


def _with_dash_as_mark(index: int, line: str) -> _Start | None:
    """In "5 - 3 sharks" the dash is no range."""
    found = re.match(rf"([0-9]{{1,7}}) ({DASH}) (.*)", line)
    return _Start(index, Span(int(found[1]), int(found[1])), found[2], found[3]) if found else None


def starts_in(lines: Sequence[str]) -> list[_Start]:
    starts = [start for index, line in enumerate(lines) if (start := _start(index, line))]
    if 2 * sum(bool(re.fullmatch(DASH, start.mark)) for start in starts) >= len(starts):
        starts = [
            each if each.mark else _with_dash_as_mark(each.index, lines[each.index]) or each
            for each in starts
        ]
    if len(starts) > 1 and {(start.span, start.mark) for start in starts} == {(Span(1, 1), ".")}:
        return [replace(start, span=Span(n, n)) for n, start in enumerate(starts, 1)]  # as Markdown counts
    return starts


def is_heading(line: str) -> bool:
    """As "# Reefs", "d6 Encounter" and "Reefs (2d6)" are, and a wrapped "2d6 sharks." is not."""
    if line.startswith("# "):
        return True
    if len(line) > NAME_LENGTH:
        return False
    rest = DICE.sub("\0", line)
    return bool(
        re.fullmatch(r"(?:[Rr]oll |[Dd]ice: )?\0[/\0]*(?::? ?| ?[-–—:|]? [A-Z].*)|[A-Z].*\(\0\):?", rest)
    )


def read_numbered(lines: Sequence[str]) -> list[Draft]:
    """The lines are plain text. One that starts with "# " is a title."""
    runs = _runs(lines, starts_in(lines))
    check_limit(len(runs), MAX_TABLES, "tables")
    check_limit(max(map(len, runs), default=0), MAX_TABLE_ROWS, "rows in one table")
    drafts = []
    top = 0
    for run, after in pairwise([*runs, []]):
        draft = _headed([line for line in lines[top : run[0].index] if line])
        top = _end_of(lines, run[-1], after[0].index if after else None)
        for start, end in zip(run, [*(each.index for each in run[1:]), top], strict=True):
            draft.spans.append(start.span)
            draft.rows.append(Row(1, 1, text=_unwrapped([start.text, *lines[start.index + 1 : end]])))
        _unfold(draft)
        drafts.append(draft)
    drafts = [draft for draft in joined_up(drafts) if any(row.text for row in draft.rows)]
    alone = sum(map(bool, lines)) == 1
    return [
        each for each in drafts if len(each.rows) > 1 or each.stated or (alone and each.spans[0].low == 1)
    ]


def _runs(lines: Sequence[str], starts: Sequence[_Start]) -> list[list[_Start]]:
    """The lines that start rows, table by table."""
    runs: list[list[_Start]] = []
    looked = 0
    headed = False
    for place, start in enumerate(starts):
        coming = starts[place + 1 : place + 1 + _LOOK_AHEAD]
        headed = headed or any(map(is_heading, lines[looked : start.index]))
        looked = start.index
        last = runs[-1][-1] if runs else None
        leads = bool(coming) and follows(start.span, coming[0].span)
        awaited = [each for each in coming if last and follows(last.span, each.span)]
        if last and follows(last.span, start.span):
            if awaited[:1] == coming[:1] != [] and start.style != last.style == awaited[0].style:
                continue
            if any(
                _breaks_in(line, lines[max(0, runs[-1][0].index - 5) : runs[-1][0].index])
                for line in lines[last.index + 1 : start.index]
                if headed
            ):
                runs.append([])
        elif last is None or headed:
            if not start.text and not leads:
                continue
            runs.append([])
        elif leads and start.span.low <= max(runs[-1][0].span.low, 2) and awaited[:1] != coming[:1]:
            runs.append([])
        elif not _is_row(start, last, bool(awaited), leads):
            continue
        runs[-1].append(start)
        headed = False
    return runs


def _breaks_in(line: str, above: Sequence[str]) -> bool:
    """Between rows that follow on, "1d4 Sharks" is text. A header there repeats the one above."""
    return line.startswith("# ") or (is_heading(line) and line in above)


def _is_row(start: _Start, last: _Start, interrupts: bool, leads: bool) -> bool:
    """For a number that is out of turn: the table may have a gap or an overlap."""
    if start.style != last.style or bool(start.text) != bool(last.text):
        return leads and not interrupts
    if start.mark or (start.span.low < start.span.high and not start.style[1]):
        return True
    return not interrupts and (leads or 0 <= start.span.low - last.span.high <= 10)


def _headed(above: list[str]) -> Draft:
    titles = [line[2:] for line in above if line.startswith("# ")][-1:]
    near = [line.removeprefix("# ") for line in above[-3:]]
    header = near[-1] if above and (is_heading(above[-1]) or not near[-1].endswith(".")) else ""
    short = [line for line in reversed(near[:-1]) if len(line) <= NAME_LENGTH and not line.endswith(".")]
    own = [header] if len(header) <= NAME_LENGTH else []
    is_header = bool(DICE.match(header)) or not name_from(header)
    names = map(name_from, [*titles, *short, *own] if is_header or titles else [*own, *short])
    stated = next((dice for line in reversed(near) if is_heading(line) and (dice := dice_in(line))), [])
    return Draft(next(filter(None, names), ""), stated=stated, hinted=dice_in(" ".join(near)))


def _end_of(lines: Sequence[str], last: _Start, next_table: int | None) -> int:
    """Where a table's last row stops, and prose or the next table's title begins."""
    end = last.index + 1
    stop = len(lines) if next_table is None else next_table
    while not last.text and end < stop and not lines[end]:
        end += 1
    first = end if not last.text else None
    while end < stop and lines[end] and not lines[end].startswith("# "):
        line, is_first = lines[end], end == first
        if is_heading(line) and not is_first and next_table is not None:
            break
        heads_next = (
            next_table is not None and end >= stop - 2 and (end == stop - 1 or is_heading(lines[stop - 1]))
        )
        if heads_next and line[0].isupper() and not line.endswith(".") and not is_first:
            break
        end += 1
    return end


def _unwrapped(lines: Sequence[str]) -> str:
    pieces: list[str] = []
    for line in filter(None, lines):
        is_page_number = line.isdigit() and "".join(pieces[-1:]).endswith((".", "!", "?"))
        if is_page_number or (pieces and re.fullmatch(r"Page [0-9]+( of [0-9]+)?", line)):
            continue
        if pieces and re.search(r"[^\W\d]-$", pieces[-1][-2:]) and line[0].islower():
            pieces[-1] = pieces[-1] if _KEEP_HYPHEN.search(pieces[-1][-8:]) else pieces[-1][:-1]
        elif pieces:
            pieces.append("\n" if re.match(BULLET, line) else " ")
        pieces.append(line)
    return "".join(pieces)


def _unfold(draft: Draft) -> None:
    """Two columns of a page come out as "1 Pirates 11 Whales", and some PDFs give a table as one line."""
    rows = list(zip(draft.spans, (row.text for row in draft.rows), strict=True))
    width = len(rows)
    while True:
        cut: list[tuple[str, Span, str]] = []
        for _, text in rows[-width:]:
            if not (found := _cut(text, cut[-1][1] if cut else rows[-1][0])):
                break
            cut.append(found)
        if not cut or len(cut) < width - 1:
            break
        for place, (before, _, _) in enumerate(cut, len(rows) - width):
            rows[place] = rows[place][0], before
        rows += [(span, after) for _, span, after in cut]
        width = len(cut)
    if all(follows(a, b) for (a, _), (b, _) in pairwise(rows)) and len(rows) >= max(3, len(draft.rows) + 2):
        draft.spans, draft.rows = [span for span, _ in rows], [Row(1, 1, text=text) for _, text in rows]


def _cut(text: str, last: Span) -> tuple[str, Span, str] | None:
    for found in _WITHIN.finditer(text):
        span = span_of(found)
        if span and follows(last, span) and not text[found.end()].islower():
            return text[: found.start()], span, text[found.end() :]
    return None
