"""Lists with no rolls: one entry to a line, with or without weights."""

import re
from collections.abc import Sequence
from itertools import pairwise

from plotter.formats.tables.columns import names_weights
from plotter.formats.tables.drafts import Draft, name_from
from plotter.formats.tables.numbered import BULLET, is_heading, starts_in
from plotter.formats.tables.rolls import Span, are_rolls, dice_in, follows, parse_span, parse_weight
from plotter.model.table import Row

_WEIGHT = r"(?P<weight>[x×]?[0-9][0-9.,]{0,8}(?: ?%|[x×])?)"
_LONGEST_ENTRY = 1_000
_WEIGHED = (
    re.compile(rf"{_WEIGHT}:? (?P<text>.+)"),
    re.compile(rf"(?P<text>.*[^\s:=–—-])(?: ?[:=]| [-–—])? \(?(?:weight:? )?{_WEIGHT}\)?"),
)


def read_weighed(lines: Sequence[str]) -> list[Draft]:
    """Such as "30% Pirates" or "Pirates (3)", on every line but a title and a header."""
    entries = [re.sub(f"^{BULLET}", "", line) for line in lines if line]
    for pattern in _WEIGHED:
        found = [pattern.fullmatch(line) for line in entries]
        top = next((index for index, each in enumerate(found[:3]) if each), len(found))
        above, body = entries[:top], [each for each in found[top:] if each]
        weights = [weight for each in body if (weight := parse_weight(each["weight"])) is not None]
        if len(weights) < max(2, len(entries) - top) or any(map(dice_in, above)):
            continue
        headed = any(names_weights(word) for line in above[-1:] for word in line.split())
        spans = [span for each in body if (span := parse_span(each["weight"]))]
        bare = len(spans) == len(body) and not headed
        if bare and (
            are_rolls(spans) or _count_up(spans) or body[0]["weight"].endswith(".") or _has_range(entries)
        ):
            return []
        draft = Draft(name_from(above[0]) if len(above) > headed else "", weights=weights)
        draft.rows = [Row(1, 1, text=each["text"]) for each in body]
        draft.notes = ["The numbers are not a die's faces in order, so they are read as weights."] * bare
        return [draft]
    return []


def _count_up(spans: Sequence[Span]) -> bool:
    """Rolls with gaps, or with wrapped lines among them that start with a number."""
    steps = list(pairwise(spans))
    return spans[0].low == 1 and (
        all(a < b for a, b in steps) or 2 * sum(follows(*s) for s in steps) >= len(steps)
    )


def _has_range(lines: Sequence[str]) -> bool:
    return any(start.span != Span(start.span.low, start.span.low) for start in starts_in(lines))


def read_list(lines: Sequence[str]) -> list[Draft]:
    """Bullets under their titles, or else every line, so long as the lines are not prose."""
    bulleted = any(re.match(BULLET, line) for line in lines)
    drafts = [Draft(doubtful=True)]
    for line, after in pairwise([*filter(None, lines), ""]):
        bullet = re.match(BULLET, line)
        if bullet or not (bulleted or is_heading(line) or line.endswith(":")):
            drafts[-1].rows.append(Row(1, 1, text=line[bullet.end() if bullet else 0 :]))
        elif (
            line[0].islower()
            and drafts[-1].rows
            and len(drafts[-1].rows[-1].text) < _LONGEST_ENTRY
            and not is_heading(line)
        ):
            drafts[-1].rows[-1] = Row(1, 1, text=f"{drafts[-1].rows[-1].text} {line}")
        elif is_heading(line) or line.endswith(":") or (re.match(BULLET, after) and not line.endswith(".")):
            name = name_from(line) or ("" if drafts[-1].rows else drafts[-1].name)
            drafts.append(Draft(name, doubtful=True))
    return [draft for draft in drafts if len(draft.rows) > 1 and (bulleted or not _is_prose(draft.rows))]


def _is_prose(rows: Sequence[Row]) -> bool:
    wrapped = any(row.text[0].islower() for row in rows) and any(row.text.endswith(".") for row in rows)
    return wrapped or any(len(row.text) > _LONGEST_ENTRY for row in rows)
