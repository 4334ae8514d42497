"""Users' text, made fit for any format."""

import re

# XML forbids these, and a terminal would obey some of them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", "\n".join(text.splitlines()))


def one_line(text: str) -> str:
    return " ".join(printable(text).splitlines()).strip()
