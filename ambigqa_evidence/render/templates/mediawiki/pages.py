"""The parser functions about titles, namespaces and addresses."""

import posixpath
from urllib.parse import urlsplit

from ambigqa_evidence.render.templates.mediawiki.calls import FunctionCall
from ambigqa_evidence.render.templates.mediawiki.titles import (
    Title,
    for_address,
    full_name,
    namespace_name,
    parse_title,
    title_word,
)
from ambigqa_evidence.wiki import ARTICLE_NAMESPACE, namespace_of
from ambigqa_evidence.wiki.conditions import INTEGER


def if_exists(call: FunctionCall) -> str:
    """For a page that is out of sight, the second branch is the one that links to none."""
    title = parse_title(call.first, call.expansion.site)
    return call.get(2 if title and call.expansion.exists(title) else 3)


def namespace(call: FunctionCall) -> str:
    site = call.expansion.site
    number = int(call.first) if INTEGER.fullmatch(call.first) else namespace_of(f"{call.first}:", site)
    return namespace_name(number, site)


def part_of_own_title(call: FunctionCall) -> str:
    return title_word(call.name, Title(ARTICLE_NAMESPACE, call.expansion.page.title), call.expansion.site)


def part_of_title(call: FunctionCall) -> str:
    title = parse_title(call.first, call.expansion.site)
    return title_word(call.name[:-1].upper(), title, call.expansion.site) if title else ""


def title_parts(call: FunctionCall) -> str:
    if (title := parse_title(call.first, call.expansion.site)) is None:
        return call.first
    count, first = (int(number[0]) if (number := INTEGER.match(call.get(index))) else 0 for index in (2, 3))
    return "/".join(full_name(title, call.expansion.site).split("/", 24)[first - (first > 0) :][: count or None])


def absolute_path(call: FunctionCall) -> str | None:
    is_relative = call.first.startswith(("/", "./", "../")) or call.first in ("", ".", "..")
    base = (call.get(2) or call.expansion.page.title) if is_relative else "."
    path = posixpath.normpath(f"{base}/{call.first}")
    return None if path.startswith("..") else "" if path == "." else path


def server_name(call: FunctionCall) -> str:
    site = call.expansion.site
    return urlsplit(site.url or "").hostname or f"{site.language}.wikipedia.org"


def address(call: FunctionCall) -> str:
    if (title := parse_title(call.first, call.expansion.site)) is None:
        return ""
    name, query = for_address(full_name(title, call.expansion.site)), call.get(2)
    path = f"/w/index.php?title={name}&{query}" if query else f"/wiki/{name}"
    if call.name.startswith("local"):
        return path
    return f"{'https:' if call.name.startswith('canonical') else ''}//{server_name(call)}{path}"
