"""What a pass over a dump counts. A batch's counts are saved with it, and added up at the end."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from ambigqa_evidence.render import KILLED_WORKER, TIME_LIMIT, ParsedPage

NAMES_COUNTED = 5000
NAMES_REPORTED = 20
REPEATS_NAMED = 3


@dataclass(slots=True)
class Counts:
    articles: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # pages, by reason
    unknown_templates: Counter[str] = field(default_factory=Counter)
    template_gaps: Counter[str] = field(default_factory=Counter)  # calls, by reason
    timed_out_pages: list[str] = field(default_factory=list)
    pages_without_modules: list[str] = field(default_factory=list)
    repeats: list[str] = field(default_factory=list)  # the first titles that were skipped for an earlier page's id
    warnings: list[str] = field(default_factory=list)  # about the dump
    link_sections: Counter[str] = field(default_factory=Counter)  # those left out, by heading
    sums: Counter[str] = field(default_factory=Counter)  # whatever else a command adds up

    def add_article(self, title: str, parsed: ParsedPage) -> None:
        self.articles += 1
        self.unknown_templates.update(parsed.unknown_templates)
        self.template_gaps.update(parsed.gaps)
        if TIME_LIMIT in parsed.gaps:
            self.timed_out_pages.append(title)
        if KILLED_WORKER in parsed.gaps:
            self.pages_without_modules.append(title)

    def add_repeat(self, title: str) -> None:
        self.skipped["repeated"] += 1
        self.repeats += [title] * (len(self.repeats) < REPEATS_NAMED)

    def add(self, other: "Counts") -> None:
        self.articles += other.articles
        self.skipped.update(other.skipped)
        self.unknown_templates.update(other.unknown_templates)
        self.unknown_templates = Counter(commonest(self.unknown_templates, NAMES_COUNTED))
        self.template_gaps.update(other.template_gaps)
        self.timed_out_pages += other.timed_out_pages
        self.pages_without_modules += other.pages_without_modules
        self.repeats = (self.repeats + other.repeats)[:REPEATS_NAMED]
        self.warnings += other.warnings
        self.link_sections.update(other.link_sections)
        self.sums.update(other.sums)


def commonest(counts: Mapping[str, int], limit: int | None = None) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:limit])
