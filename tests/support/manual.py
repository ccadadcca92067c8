"""The manual's pages, and the examples in them."""

import re
import shlex

from repository import ROOT

PAGES = ["README.md", *sorted(str(page.relative_to(ROOT)) for page in ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)


def commands(page):
    """The arguments of each `moyo` command, less any words that stand beside it."""
    lines = re.sub(r"\\\n *", "", "".join(blocks(page, "(?:sh|text)")))
    found = re.findall(r"^(?:.*\| |\w+=\S+ )?(?:moyo|\./run) (.*)", lines, re.M)
    return [shlex.split(line.split("  ")[0], comments=True) for line in found]
