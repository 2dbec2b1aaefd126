"""The README and the pages of docs/, parsed."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def code_blocks(page):
    """The language and the text of each."""
    return [(token.info, token.content) for token in tokens(page) if token.type == "fence"]


def links(page):
    """The addresses of links and of images."""
    inline = [child for token in tokens(page) for child in token.children or []]
    return [each.attrs[key] for each in inline for key in ("href", "src") if key in each.attrs]


def anchors(page):
    """Those that GitHub gives to the headings."""
    seen = Counter()
    for before, token in pairwise(tokens(page)):
        if before.type == "heading_open":
            text = "".join(child.content for child in token.children)
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            yield f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
