"""A wiki in memory, for tests of its own templates."""

import json
import re
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render import Renderer

PREFIXES = {0: "", 10: "Template:", 828: "Module:"}
REVISED = date(2019, 3, 9)


@dataclass(eq=False)
class Pages:
    """Texts by title. It notes which were asked for."""

    texts: dict
    asked: list = field(default_factory=list)
    identity = "in memory"

    def get(self, namespace, name):
        title = PREFIXES[namespace] + name
        self.asked.append(title)
        if (text := self.texts.get(title)) is None:
            return None
        redirect = re.match(r"#REDIRECT \[\[(.*?)\]\]", text)
        return Page(2, title, text, namespace, redirect=redirect and redirect[1])


def renderer(texts, expand="lua", language="en", **options):
    return Renderer.create(Site(language=language), expand=expand, pages=Pages(texts), **options)


def render(wikitext, texts, revised=REVISED, title="Saltmarsh", **options):
    """The article's text without its title, and its gaps."""
    article = renderer(texts, **options).render(Page(1, title, wikitext, revision_date=revised))
    return article.markdown.removeprefix(f"# {title}").strip(), dict(article.gaps)


def module(body):
    """A module whose function `main` has this body."""
    return f"local p = {{}}\nfunction p.main(frame)\n{body}\nend\nreturn p"


def mediawiki_cases():
    """The pages, and each case's wikitext with the text that MediaWiki 1.39 shows for it.

    A case in Lua is a list of expressions, which Module:Show writes out with `%59.` for `;` and so on.
    """
    path = Path(__file__).parent / "render" / "own_templates" / "mediawiki_cases.jsonl"
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    pages = {row["title"]: row["text"] for row in rows if "title" in row}
    for number, row in enumerate(row for row in rows if "lua" in row):
        body = f"local lang = mw.getContentLanguage()\nreturn require('Module:Show')({row['lua']})"
        pages[f"Module:E{number}"] = module(body)
        row["wikitext"] = f"{{{{#invoke:E{number}|main| one |k= v }}}}"
    return pages, [row for row in rows if "shown" in row]
