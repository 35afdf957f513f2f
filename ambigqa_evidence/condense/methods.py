"""The registry of methods. Each ranks units, and the best ones that fit the budget are kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ambigqa_evidence.condense.classic import SCORERS, Scorer
from ambigqa_evidence.condense.document import Document
from ambigqa_evidence.condense.question import rank_by_question
from ambigqa_evidence.condense.units import Unit
from ambigqa_evidence.text.markdown import Kind

SIGNIFICANT_DIGITS = 9


@dataclass(frozen=True, slots=True)
class Method:
    rank: Callable[[Document], list[int]]  # positions of the content units, best first, whatever the budget
    leaves_gaps: bool = True  # if not, an article ends at its first unit that does not fit

    def select(self, units: Sequence[Unit], ranking: Sequence[int], budget: int) -> list[int]:
        """The positions to keep, in order: the titles, then each ranked unit that still fits with its parents."""
        kept: set[int] = set()
        ended: set[int] = set()
        for position in (*_titles(units), *ranking):
            unit = units[position]
            needed = {*unit.parents, position} - kept
            cost = sum(units[each].cost for each in needed)
            if cost <= budget and unit.article not in ended:
                kept |= needed
                budget -= cost
            elif not self.leaves_gaps:
                ended.add(unit.article)
        return sorted(kept)


def _titles(units: Sequence[Unit]) -> list[int]:
    starts = (
        position for position, unit in enumerate(units) if not position or units[position - 1].article != unit.article
    )
    return [position for position in starts if units[position].kind is Kind.HEADING]


def _rank_by_lead(document: Document) -> list[int]:
    """Rank units by how early they end in their article, so that each article keeps about as many words."""
    spent: dict[int, int] = {}
    ends = []
    for unit in document.units:
        spent[unit.article] = spent.get(unit.article, 0) + unit.cost
        ends.append(spent[unit.article])
    return sorted(document.content, key=ends.__getitem__)


def _rank_by_score(scorer: Scorer, document: Document) -> list[int]:
    scores = scorer(document.sentences, document.statistics)
    # Equal scores go to the earlier sentence on every machine, whatever its rounding errors.
    rounded = np.round(scores / (scores.max(initial=0) or 1), SIGNIFICANT_DIGITS)
    return [document.content[index] for index in np.argsort(-rounded, kind="stable")]


METHODS = {
    "question": Method(rank_by_question),
    "lead": Method(_rank_by_lead, leaves_gaps=False),
    **{name: Method(partial(_rank_by_score, scorer)) for name, scorer in SCORERS.items()},
}
