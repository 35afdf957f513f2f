"""The report's charts: each file's figures beside those of AmbigQA's release."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from ambigqa_evidence.evaluation.stats import COUNT_BINS, WORD_BINS, Statistics

RELEASE_DUMP = "2020-02-01"
# In per cent, as AmbigQA's authors published them with the evidence. They have no bin for no articles, and their
# table of covered answers is left out because its rows do not add up to 100.
RELEASE_COVERAGE = {"train": (78.2, 80.1, 77.1), "dev": (84.4, 86.6, 82.2), "test": (83.0, 85.6, 81.3)}
RELEASE_ARTICLES = {
    "train": (None, 0.1, 0.1, 99.4, 0.3),
    "dev": (None, 0.0, 0.0, 99.5, 0.4),
    "test": (None, 0.0, 0.0, 99.5, 0.5),
}
RELEASE_WORDS = {
    "train": (30.9, 33.2, 19.1, 9.2, 7.7),
    "dev": (29.8, 33.9, 19.4, 8.8, 8.0),
    "test": (29.0, 34.8, 18.0, 9.8, 8.3),
}

Series = Mapping[str, Sequence[float | None]]


@dataclass(frozen=True, slots=True)
class Chart:
    """A table of percentages, drawn with a bar above each figure's column."""

    title: str
    note: str
    columns: Sequence[str]
    ours: Series
    release: Series

    @property
    def highest(self) -> float:
        return max(value or 0 for series in (self.ours, self.release) for row in series.values() for value in row)


def charts_of(files: Mapping[str, Statistics], *, with_release: bool) -> dict[str, Chart]:
    """The charts by name. Those without figures are left out."""

    def distributions(field: Callable[[Statistics], Mapping[str, float] | None], bins: Sequence[str]) -> Series:
        return {name: [(field(each) or {}).get(label) for label in bins] for name, each in files.items()}

    charts = {
        "coverage": Chart(
            "Beside AmbigQA's release",
            "The means above, in %. Multi: the questions that every annotator found ambiguous",
            ("coverage", "bound, all", "bound, multi"),
            {name: (each.coverage, each.upper_bound_all, each.upper_bound_multi) for name, each in files.items()},
            RELEASE_COVERAGE,
        ),
        "articles": Chart(
            "Articles",
            "% of questions, by their number of articles",
            COUNT_BINS,
            distributions(lambda each: each.articles, COUNT_BINS),
            RELEASE_ARTICLES,
        ),
        "words": Chart(
            "Words",
            "% of questions, by the length of their evidence",
            WORD_BINS,
            distributions(lambda each: each.words, WORD_BINS),
            RELEASE_WORDS,
        ),
        "covered": Chart(
            "Covered answers",
            "% of questions, by the number of answers found",
            COUNT_BINS,
            distributions(lambda each: each.covered_answers, COUNT_BINS),
            {},
        ),
    }
    return {
        name: chart if with_release else replace(chart, release={})
        for name, chart in charts.items()
        if any(value is not None for row in chart.ours.values() for value in row)
        and (with_release or name != "coverage")
    }
