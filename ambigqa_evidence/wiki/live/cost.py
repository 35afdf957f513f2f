"""What a build from a live wiki will cost, as far as its titles tell."""

from collections.abc import Collection
from math import ceil

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.wiki.live.history import BATCH

MOST_TITLES = 50_000
PAGES_IN_A_TITLE = 1.2  # with the targets of redirects, and moved pages
# n English articles call about 25 * n ** 0.7 different templates (measured for n from 10 to 4,000).
TEMPLATES_OF_ONE, TEMPLATES_GROWTH = 25, 0.7
LEAST_SECONDS = 0.05  # for an answer from the user's own machine


def check_titles(count: int) -> None:
    if count > MOST_TITLES:
        raise OptionError(
            f"this build needs up to {count:,} titles, and a live wiki is asked for at most {MOST_TITLES:,}; "
            "get a dump with `ambigqa-evidence download`, and give it as --dump"
        )


def estimate(
    wanted: Collection[str | int], links: int, seconds_apart: float, *, is_now: bool, has_templates: bool
) -> str:
    """A sentence on the requests for these titles and page ids, which the cache lacks."""
    if not wanted:
        return "Only links and templates that are not cached yet take requests"
    templates = TEMPLATES_OF_ONE * (len(wanted) + links) ** TEMPLATES_GROWTH * has_templates
    pages = {"titles": PAGES_IN_A_TITLE * len(wanted), "links": PAGES_IN_A_TITLE * links, "templates": templates}
    # At worst every page has changed since a past moment, which its batch only shows.
    requests = {
        kind: ceil(count / BATCH) + ceil(count / BATCH if is_now else count) for kind, count in pages.items() if count
    }
    if not is_now:
        requests["titles"] += sum(isinstance(each, int) for each in wanted)  # for the title that the page had
    total, shares = sum(requests.values()), ", ".join(f"{count:,} for {kind}" for kind, count in requests.items())
    return f"Expect about {total:,} requests ({shares}) and {_duration(total * max(seconds_apart, LEAST_SECONDS))}"


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{ceil(seconds)} s"
    return f"{seconds / 60:.0f} minutes" if seconds < 2 * 3600 else f"{seconds / 3600:.1f} hours"
