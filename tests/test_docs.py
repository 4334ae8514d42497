import re

import pytest

from plotter.bundled import DOCS

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def links_in(page):
    return [each.partition("#") for each in re.findall(r"\]\(([^):\s]+)\)", page.read_text(encoding="utf-8"))]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, _, anchor in links_in(page):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_manuals_index_lists_every_page():
    listed = {name for name, _, _ in links_in(DOCS / "README.md")}
    assert listed == {page.name for page in DOCS.glob("*.md")} - {"README.md"}
