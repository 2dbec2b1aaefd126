from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.manual import PAGES, ROOT, anchors, links, name_of


def resolves(page, link):
    address = urlsplit(link)
    if address.scheme:
        return True
    target = page.parent / unquote(address.path) if address.path else page
    anchor = unquote(address.fragment)
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_relative_links_and_anchors_resolve(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_a_missing_page_or_anchor_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `rule`'s box\n[a](#the-rules-box) [b](page.md#box) ![c](gone.png)")
    assert [resolves(page, link) for link in links(page)] == [True, False, False]


def test_every_page_of_the_docs_is_linked_from_another():
    linked = {
        (page.parent / urlsplit(link).path).resolve() for page in PAGES for link in links(page)
    }
    assert [name_of(page) for page in ROOT.glob("docs/*.md") if page.resolve() not in linked] == []
