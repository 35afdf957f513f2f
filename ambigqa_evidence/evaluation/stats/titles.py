"""An article's title. Evidence files hold it only as the first line of the Markdown."""

import re

TITLE_CHARACTERS = 255  # MediaWiki's limit, which also bounds an article that starts with no heading
HEADING = re.compile(r"#{1,6} +(.*)")


def title_of(markdown: str) -> str:
    return without_hashes(markdown.lstrip()[:TITLE_CHARACTERS].partition("\n")[0]).strip()


def without_hashes(line: str) -> str:
    return heading[1] if (heading := HEADING.match(line)) else line
