"""Writes measured tables into the pages of the manual, between comments that name them."""

import re
from pathlib import Path

PAGES = Path(__file__).parents[1] / "docs"


def block_pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"(<!-- bench {name} -->\n)(.*?)(<!-- end -->)", re.DOTALL)


def page_of(name: str) -> Path:
    for page in PAGES.glob("*.md"):
        if block_pattern(name).search(page.read_text(encoding="utf-8")):
            return page
    raise LookupError(f"No page has a block for {name}.")


def read_block(name: str) -> str:
    return str(block_pattern(name).findall(page_of(name).read_text(encoding="utf-8"))[0][1])


def write_block(name: str, text: str) -> None:
    page = page_of(name)
    rewritten = block_pattern(name).sub(
        lambda block: f"{block[1]}{text.strip()}\n{block[3]}", page.read_text(encoding="utf-8")
    )
    page.write_text(rewritten, encoding="utf-8")
