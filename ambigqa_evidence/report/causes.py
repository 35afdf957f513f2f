"""What `explain` and the report say about a missed answer."""

from ambigqa_evidence.dataset.evidence import CAUSE_LABELS, Manifest

UNRECORDED = "unrecorded"
CAUSES = {**CAUSE_LABELS, UNRECORDED: "in none of the articles"}

REMEDIES = {
    "no_room": "More --articles make room for such answers.",
    "low_support": "A lower --min-support admits such answers.",
    "dropped_markup": "--tables recovers such answers.",
    "other_spelling": "--matcher lenient accepts such answers.",
    "in_footnote": "No option recovers such answers.",
    "page_not_in_dump": "A fuller dump, or one as old as the logs, may have the page.",
    "gold_page_missing": "A fuller dump, or one as old as the benchmark, may have the page.",
    "seen_not_clicked": "--positives seen admits such answers, and coincidences with them.",
    "not_gold": "--positives seen admits such answers, and coincidences with them.",
    "condensed": "A larger --words for condense keeps such answers.",
    UNRECORDED: "Closer causes need the provenance file that build writes beside the evidence.",
}
# Provenance of version 1 has no `in_footnote`.
VERSION_1_REMEDIES = {
    "dropped_markup": "--tables recovers only some: version 0.1 counted footnotes here too. Build again to tell which.",
}
# What to say instead, where the build already had the setting that a remedy advises.
ALREADY_SET = {
    ("matcher", "lenient"): {"other_spelling": "The build accepted such answers. Its own matcher would count them."},
    ("tables", True): {"dropped_markup": REMEDIES["in_footnote"]},
    ("positives", "seen"): {"seen_not_clicked": "", "not_gold": ""},
}


def remedies(provenance_version: int | None, build: Manifest | None) -> dict[str, str]:
    advice = REMEDIES | (VERSION_1_REMEDIES if provenance_version == 1 else {})
    for (name, value), instead in ALREADY_SET.items():
        if build and build.settings.get(name) == value:
            advice |= instead
    return advice
