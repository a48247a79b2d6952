"""The manual's links lead somewhere, and its pages suit their readers."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
PAGES = sorted(
    page for place in (".", "docs", "hardware") for page in (PROJECT / place).glob("*.md")
)


def links_in(page):
    return re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8"))


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    links = [(page, link) for page in PAGES for link in links_in(page)]
    assert len(links) > 300
    for page, link in links:
        file, _, anchor = link.partition("#")
        target = page.parent / (file or page.name)
        assert target.exists(), (page.name, link)
        assert not anchor or anchor in anchors_in(target), (page.name, link)


@pytest.mark.parametrize("reader", ["Given a box", "Making one"])
def test_these_readers_meet_no_terminal(reader):
    row = re.search(rf"\*\*{reader}\*\*.*", (PROJECT / "README.md").read_text("utf-8"))[0]
    pages = re.findall(r"\(([\w/-]+\.md)", row)
    assert len(pages) >= 4
    for page in pages:
        assert not re.findall(r"```sh|sudo |`lcrbox |`--", (PROJECT / page).read_text("utf-8")), (
            page
        )
