"""Evidence as `stats`, `diff`, `explain` and `report` read it: with the rules to count by, and the build's figures."""

from collections.abc import Iterator
from dataclasses import replace

from ambigqa_evidence.dataset.evidence import EvidenceFile, EvidenceReader, Provenance
from ambigqa_evidence.evaluation.intervals import share_interval
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally
from ambigqa_evidence.language import is_english, language_of
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.signature import signature_of
from ambigqa_evidence.text import Criteria, Judge
from ambigqa_evidence.version import __version__

CHARACTERS_TO_TELL = 200  # a language from another
UNCLICKED = ("seen", "retrieved", "outlink")


class MeasuredFile(EvidenceReader):
    """While it reads, it notes what the questions show of their build, in case no manifest says it."""

    def __init__(self, file: EvidenceFile, criteria: Criteria, progress: Progress) -> None:
        super().__init__(file, language=criteria.language, progress=progress)
        self.criteria = criteria.or_language(self.language)
        self._is_beyond_clicks = False
        self._english_lead = 0  # characters that read as English, less the others

    def with_provenance(self) -> Iterator[tuple[Evidence, Provenance | None]]:
        for evidence, provenance in super().with_provenance():
            articles = provenance.articles if provenance else ()
            self._is_beyond_clicks |= any(each.role == "positive" and each.source in UNCLICKED for each in articles)
            for markdown in evidence.markdown if self.criteria.language is None else ():
                self._english_lead += len(markdown) * (1 if is_english(language_of(markdown, None)) else -1)
            yield evidence, provenance

    @property
    def has_recorded_answers(self) -> bool:
        """Whether the provenance has the very answers and supports that a search by our rules would find."""
        build, ours = self.manifest, self.criteria
        if not (build and self.has_provenance and build.evidence.get("provenance_sha256")) or ours.judge != Judge():
            return False
        rules = build.package_version, build.matcher, build.language, build.judge
        is_uncut = "questions" in build.counts  # condense keeps only some counts
        return is_uncut and rules == (__version__, ours.matcher, ours.language, ours.judge.name)

    @property
    def is_english(self) -> bool:
        return is_english(self.criteria.language) and self._english_lead > -CHARACTERS_TO_TELL

    def warn_of_criteria(self) -> None:
        """Say where the build counted, or may have counted, by other rules than those in use."""
        if self.criteria.language is None and not self.is_english:
            self.warn(
                "no language is recorded, and the articles do not read as English; give --language. "
                "Support is calibrated on English only"
            )
        self.warn_of_other_rules(self.criteria.matcher, self.criteria.judge)

    def statistics(self, tally: Tally) -> Statistics:
        """The tally's result, with the build's signature and chance level if they apply to it."""
        self.warn_of_criteria()
        statistics = tally.result(self._signature(), self._chance_coverage() if tally.has_answers else None)
        if not self.has_provenance:
            statistics = self._with_recorded_gold_pages(statistics)
        build_matcher = self.manifest.matcher if self.manifest else None
        return replace(statistics, build_matcher=build_matcher, warnings=tuple(self.warnings))

    def _with_recorded_gold_pages(self, statistics: Statistics) -> Statistics:
        """Provenance may have served only the first questions, so the share comes from the manifest or not at all."""
        counts = self.manifest.counts if self.manifest else {}
        complete = counts.get("questions_with_all_gold_pages") or 0
        total = counts.get("questions_with_gold_pages", 0) if "questions_with_all_gold_pages" in counts else 0
        intervals = {name: each for name, each in statistics.intervals.items() if name != "all_gold_pages"}
        if interval := share_interval(complete, total):
            intervals["all_gold_pages"] = interval
        share = 100 * complete / total if total else None
        return replace(statistics, gold_questions=total, all_gold_pages=share, intervals=intervals)

    def _signature(self) -> str:
        ours = self.criteria
        language = None if is_english(ours.language) else ours.language
        judge = ours.judge.model_name or (None if ours.judge == Judge() else ours.judge.name)
        own = signature_of({"matcher": ours.matcher, "language": language, "judge": judge}, prefix="stats_")
        return f"{self.manifest.signature}|{own}" if self.manifest else own

    def _chance_coverage(self) -> float | None:
        build = self.manifest
        chance = build.counts.get("chance_coverage") if build else None
        if build is None or not isinstance(chance, int | float):
            if self._is_beyond_clicks:
                self.warn("some positives were not clicked, and how much of the coverage is chance is not recorded")
            return None
        if (build.matcher, build.language) != (self.criteria.matcher, self.criteria.language):
            self.warn(f"the chance level is known only by the build's own rules, where it is {chance:.1f}%")
            return None
        return chance
