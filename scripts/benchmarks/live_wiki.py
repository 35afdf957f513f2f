"""Builds from a dump, and from a MediaWiki on loopback into which that dump is imported, and counts the requests.

python -m scripts.benchmarks.live_wiki DUMP.xml.bz2 QUESTIONS FOLDER

Every page gets a later revision as well, which is the worst case: no page can come in a batch. FOLDER keeps the wiki.
"""

import bz2
import re
import shutil
import sys
from collections import Counter
from pathlib import Path

from ambigqa_evidence import build_evidence, read_evidence
from ambigqa_evidence.cli.progress import TerminalProgress
from tests.wiki.live.mediawiki import MediaWiki
from tests.wiki.live.stand_in import forwarding_to, stand_in

AS_OF = "2026-01-01"
LATER = "<revision><timestamp>2026-06-01T00:00:00Z</timestamp><text>Later.</text></revision></page>"
NAMESPACES = "$wgExtraNamespaces += [ 100 => 'Portal', 108 => 'Book', 118 => 'Draft' ];"


def imported(dump, folder):
    wiki, done = MediaWiki(folder, NAMESPACES), folder / "imported"
    if not done.exists():
        with bz2.open(dump, "rt", encoding="utf-8") as file:
            wiki.run("importDump.php", "--no-updates", given=file.read().replace("</page>", LATER).encode())
        done.touch()
    return wiki


def count(requests):
    """Requests and distinct titles, for articles and for templates. A request without titles counts for articles."""
    counts, titles = Counter(), {"articles": set(), "templates and modules": set()}
    for request in requests:
        named = request.parameters.get("titles", "")
        kind = "templates and modules" if re.match("Template:|Module:", named) else "articles"
        counts[kind] += 1
        titles[kind].update(filter(None, named.split("|")))
    return {kind: (counts[kind], len(each)) for kind, each in titles.items() if each}


def main(dump, questions, folder):
    cache = folder / "cache"
    shutil.rmtree(cache, ignore_errors=True)

    def build(name, source=None, **options):
        return build_evidence(source, questions, folder / name, cache=cache, **options)[0]

    with imported(dump, folder / "wiki").serving() as address, stand_in(forwarding_to(address)) as server:
        options = {"wiki": f"{server.address}/api.php", "as_of": AS_OF}
        live = build("live", **options, progress=TerminalProgress())
        for kind, (requests, titles) in count(server.requests).items():
            print(f"{kind}: {requests:,} requests for {titles:,} titles, {requests / titles:.2f} each")
        server.requests.clear()
        build("again", **options)
        print(f"a second run: {len(server.requests)} requests")
    pages = folder / "live" / f"{live.name}.pages.xml.bz2"
    pairs = zip(read_evidence(live.evidence), read_evidence(build("dump", dump).evidence), strict=True)
    same = [(one.markdown, one.html) == (other.markdown, other.html) for one, other in pairs]
    print(f"the same articles as from the dump: {sum(same)} of {len(same)} questions")
    is_same = build("offline", pages).evidence.read_bytes() == live.evidence.read_bytes()
    print(f"the same bytes from {pages.name} ({pages.stat().st_size / 1e6:.1f} MB): {is_same}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
