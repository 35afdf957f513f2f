"""Time `--expand` beside the built-in handlers and beside MediaWiki, and check the tests' cases against MediaWiki.

    python -m scripts.benchmarks.own_templates extract DUMP
    python -m scripts.benchmarks.own_templates english MODULES --templates SMALL_WIKI --articles DUMP
    python -m scripts.benchmarks.own_templates convert MODULES
    python -m scripts.benchmarks.own_templates cases

MODULES is a clone of wikimedia-bg/wikipedia-lua, which holds copies of English Wikipedia's commonest modules.
SMALL_WIKI is a dump with copies of its templates, such as Tswana's. The last two need MediaWiki: see mediawiki_peer.py.
Run it from the repository's root. All times are CPU seconds.
"""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from selectolax.lexbor import LexborHTMLParser

from ambigqa_evidence.model import Page
from ambigqa_evidence.wiki.dump import open_dump, read_pages
from scripts.benchmarks import mediawiki_peer
from scripts.benchmarks.rendering import child_seconds
from scripts.benchmarks.timing import COMMAND, judge
from tests.own_wiki import PREFIXES, mediawiki_cases, renderer

ROUNDS = 5
ARTICLES = 1000
# The clone has no templates. On English Wikipedia these do nothing but invoke a module.
INVOKING = {
    "Convert": "Convert|convert", "Val": "Val|main", "Chem2": "Chem2|chem2", "URL": "URL|url",
    "Hlist": "List|horizontal", "Unbulleted list": "List|unbulleted", "Aligned table": "Aligned table|table",
    "Location map": "Location map|main", "Sidebar": "Sidebar|sidebar", "Navbox": "Navbox|navbox",
    "Webarchive": "Webarchive|webarchive", "Gallery": "Gallery|gallery", "Hatnote": "Hatnote|hatnote",
    "Chess diagram": "Chessboard|board", "Collapsible list": "Collapsible list|main", "If empty": "If empty|main",
    "Tree chart": "Tree chart|main", "Routemap": "Routemap|routemap", "Infobox": "Infobox|infobox",
    "Date table sorting": "Date table sorting|main", "Time ago": "Time ago|main", "Delink": "Delink|delink",
}  # fmt: skip
UNITS = ("km|mi", "ft|m|abbr=on", "C|F", "kg|lb|1", "acre|ha", "mph|km/h|adj=on", "to|900|m|ft")
PAGES_BY_CALLS = {1: 30, 20: 10, 200: 1}
HIDDEN = '.error, .reference, .references, .navbox, [style*="none"]'


def time_extract(given: argparse.Namespace, folder: Path) -> bool:
    """Each run starts from an empty cache, so it pays for finding the templates. The limit is the English sample's."""
    seconds: dict[str, list[float]] = {"builtin": [], "lua": []}
    for number in range(given.rounds):
        for expand, times in seconds.items():
            options = ("--expand", expand, "--workers", 1, "--cache", folder / f"{expand}-{number}")
            times.append(
                child_seconds(*COMMAND, "extract", "--dump", given.source, "-o", folder / "articles.jsonl", *options)
            )
    for expand, times in seconds.items():
        print(f"--expand {expand:10}{median(times):6.2f} s")
    ratios = [own / builtin for own, builtin in zip(seconds["lua"], seconds["builtin"], strict=True)]
    return judge("lua over builtin", median(ratios), at_most=1.3)


def time_english(given: argparse.Namespace, folder: Path) -> bool:
    """Rendering alone, from memory. Scots has no handlers, so there every call runs the wiki's own code."""
    own = {
        PREFIXES[page.namespace] + page.title.partition(":")[2]: page.wikitext
        for page in pages_of(given.templates, folder)
        if page.namespace in PREFIXES and page.namespace
    }
    own |= read_modules(given.source) | {f"Template:{name}": f"{{{{#invoke:{to}}}}}" for name, to in INVOKING.items()}
    every = (page for page in pages_of(given.articles, folder) if not page.namespace and not page.redirect)
    articles = list(islice(every, ARTICLES))
    print(dict(Counter(title.partition(":")[0] for title in own)), f"and {len(articles)} articles")
    for tables in (False, True):
        for expand, language in (("builtin", "en"), ("lua", "en"), ("lua", "sco")):
            wiki = renderer(own, expand, language, tables=tables)
            for page in articles[:50]:  # loads the handlers' data
                wiki.render(page)
            start = time.process_time()
            rendered = [wiki.render(page) for page in articles]
            seconds = time.process_time() - start
            gaps = sum((Counter(article.gaps) for article in rendered), Counter())
            unknown = sum(sum(article.unknown_templates.values()) for article in rendered)
            print(f"{tables=} {expand} {language}: {seconds:.2f} s, {unknown} unknown calls, gaps {dict(gaps)}")
    return True


def pages_of(path: Path, cache: Path) -> Iterator[Page]:
    dump = open_dump(path, cache)
    return (page for shard in dump.shards() for page in read_pages(shard, dump.site))


def read_modules(clone: Path) -> dict[str, str]:
    """`Convert.d/data` is Module:Convert/data. The modules name each other in Bulgarian."""
    paths = filter(Path.is_file, [*clone.glob("*.lua"), *clone.glob("*.d/**/*")])
    names = {path: path.relative_to(clone).as_posix().replace(".d/", "/").removesuffix(".lua") for path in paths}
    return {
        f"Module:{name}": path.read_text(encoding="utf-8").replace("Модул:", "Module:")
        for path, name in names.items()
        if not name.endswith(("/doc", ".css"))
    }


def time_convert(given: argparse.Namespace, folder: Path) -> bool:
    """Both load the module's data once a page, so the rate depends on the calls that a page has."""
    pages = {
        title: text for title, text in read_modules(given.source).items() if title.split("/")[0] == "Module:Convert"
    }
    pages["Template:Convert"] = "{{#invoke:Convert|convert}}"
    wiki = renderer(pages, language="bg")
    is_met = True
    for calls, count in PAGES_BY_CALLS.items():
        numbers = [range(page * calls + 1, (page + 1) * calls + 1) for page in range(count + 1)]
        texts = [" ".join(f"{{{{convert|{n}|{UNITS[n % len(UNITS)]}}}}}" for n in page) for page in numbers]
        ours, theirs = [], []
        for _ in range(given.rounds):  # the first page warms each up
            expanded, seconds = mediawiki_peer.expand(folder, pages, [("Page", text) for text in texts], "bg")
            theirs.append(calls * count / sum(seconds[1:]))
            wiki.render(Page(1, "Page", texts[0]))
            start = time.process_time()
            articles = [wiki.render(Page(1, "Page", text)) for text in texts[1:]]
            ours.append(calls * count / (time.process_time() - start))
        for article, wikitext in zip(articles, expanded[1:], strict=True):
            if not re.search(r"\d", article.markdown) or article != wiki.render(Page(1, "Page", wikitext)):
                sys.exit(f"the two disagree: {article.markdown[:200]!r} and {wikitext[:200]!r}")
        print(f"{calls} a page: {median(ours):,.0f} calls a second; MediaWiki {median(theirs):,.0f}")
        ratios = [own / other for own, other in zip(ours, theirs, strict=True)]
        is_met &= judge("  times as fast", median(ratios), at_least=2)
    return is_met


def check_cases(_: argparse.Namespace, folder: Path) -> bool:
    pages, cases = mediawiki_cases()
    htmls, _seconds = mediawiki_peer.expand(folder, pages, [("Saltmarsh", c["wikitext"]) for c in cases], html=True)
    misses = 0
    for case, html in zip(cases, htmls, strict=True):
        page = LexborHTMLParser(html)
        for element in page.css(HIDDEN):
            element.decompose(recursive=False)
        if (shown := " ".join(page.text().split())) != case["shown"]:
            misses += 1
            print(f"{case.get('lua', case['wikitext'])}\n    MediaWiki shows {shown!r}")
    print(f"MediaWiki agrees with {len(cases) - misses} of {len(cases)} cases")
    return not misses


def main() -> None:
    measures = {"extract": time_extract, "english": time_english, "convert": time_convert, "cases": check_cases}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("source", type=Path, nargs="?")
    parser.add_argument("--templates", type=Path)
    parser.add_argument("--articles", type=Path)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    arguments = parser.parse_args()
    if arguments.measure == "english" and not (arguments.templates and arguments.articles):
        parser.error("english needs --templates and --articles")
    if arguments.measure != "cases" and arguments.source is None:
        parser.error(f"{arguments.measure} needs a path")
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not measures[arguments.measure](arguments, Path(folder)))


if __name__ == "__main__":
    main()
