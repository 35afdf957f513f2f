"""Time and memory of the commands that stream evidence, on a file of one line as large as the release's train set.

    python scripts/benchmarks/large_file.py EVIDENCE [--questions 10000] [--earlier CHECKOUT] [--formats dpr ...]

The peers are `json.load` of the same file and, with --earlier, the `stats` of version 0.1.0, which measured no support.
`stats` and `diff` get the file alone, like an official one, and `report` gets its provenance too. The page is timed
if Playwright and a Chromium are installed. The exit code is 1 if a figure passes its limit.
"""

import argparse
import json
import multiprocessing
import shutil
import sys
import tempfile
import time
from dataclasses import replace
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path

from timing import COMMAND, judge, run_python

from ambigqa_evidence.dataset.evidence import (
    EvidenceReader,
    digest_of,
    encode_evidence,
    encode_provenance,
    evidence_path,
    provenance_path,
)

STATS_MEGABYTES = 300
STATS_RATIO = 2
LOAD_SECONDS = 1


def grow(seed: Path, target: Path, provenance: Path, questions: int) -> None:
    """Repeat the seed's questions with new ids and articles, in ASCII as `json.dump` writes it."""
    with target.open("w", encoding="ascii") as file, provenance.open("wb") as lines:
        for number, (evidence, line) in enumerate(islice(cycle(EvidenceReader(seed).with_provenance()), questions)):
            articles = tuple(f"{article}\n\nCopy {number}." for article in evidence.markdown)
            copy = replace(evidence, question=replace(evidence.question, id=str(number)), markdown=articles)
            file.write((", " if number else "[") + json.dumps(json.loads(encode_evidence(copy))))
            if line:
                lines.write(encode_provenance(replace(line, id=str(number), digest=digest_of(copy))))
        file.write("]")


def time_page(path: Path, chromium: str) -> bool:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]).new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def main_thread_seconds() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

        start = time.perf_counter()
        page.goto(path.as_uri())
        wall, loading = time.perf_counter() - start, main_thread_seconds()
        page.fill("#search", "who")
        page.click("summary")
        page.wait_for_selector(".opened")
        using = main_thread_seconds() - loading
    megabytes = path.stat().st_size / 1e6
    print(f"page: {megabytes:.0f} MB; on the main thread, {loading:.2f} s to load, {using:.2f} s to search and open")
    return judge("seconds until the page has loaded", wall, at_most=LOAD_SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("evidence", type=Path, help="an evidence file to grow")
    parser.add_argument("--questions", type=int, default=10_000)
    parser.add_argument("--earlier", type=Path, help="a checkout of version 0.1.0")
    parser.add_argument("--formats", nargs="*", default=[], help="exports to measure as well")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        large, page = evidence_path(folder, "large"), Path(folder, "report.html")
        provenance = Path(folder, "provenance")
        # In a process of its own, so that this one stays small.
        growing = multiprocessing.Process(target=grow, args=(options.evidence, large, provenance, options.questions))
        growing.start()
        growing.join()
        print(f"{options.questions:,} questions, {large.stat().st_size / 1e9:.2f} GB")
        run_python("json.load", "-c", "import json, sys; json.load(open(sys.argv[1]))", large)
        stats = run_python("stats", *COMMAND, "stats", large)
        met = [judge("megabytes of stats", stats.megabytes, at_most=STATS_MEGABYTES)]
        if options.earlier:
            start = "import sys; sys.path.insert(0, sys.argv.pop(1)); from ambigqa_evidence.cli import main; main()"
            earlier = run_python("stats of 0.1.0", "-c", start, options.earlier, "stats", large)
            met.append(judge("CPU of stats, to that of 0.1.0", stats.cpu / earlier.cpu, at_most=STATS_RATIO))
        run_python("diff, with itself", *COMMAND, "diff", large, large)
        if provenance.stat().st_size:
            provenance.rename(provenance_path(folder, "large"))
        run_python("report", *COMMAND, "report", large, "-o", page)
        for name in options.formats:
            run_python(f"export {name}", *COMMAND, "export", large, "--format", name, "-o", Path(folder, name))
            shutil.rmtree(Path(folder, name))
        if find_spec("playwright") and (chromium := shutil.which("chromium")):
            met.append(time_page(page, chromium))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
