"""The change of each statistic over paired questions."""

from collections.abc import Sequence

from ambigqa_evidence.dataset.evidence import CAUSE_LABELS
from ambigqa_evidence.evaluation.diff.states import QuestionState
from ambigqa_evidence.evaluation.intervals import Change, paired_change, paired_median_change
from ambigqa_evidence.evaluation.stats.figures import DISTRIBUTIONS, MEANS, QuestionFigures

Pairs = Sequence[tuple[QuestionFigures, QuestionFigures]]


def mean_change(name: str, pairs: Pairs) -> Change | None:
    """The change of a mean, over the questions that count towards it on both sides."""
    value = MEANS[name].value
    both = [
        (old, new)
        for first, second in pairs
        if (old := value(first)) is not None and (new := value(second)) is not None
    ]
    return paired_change([old for old, _ in both], [new for _, new in both])


def median_change(pairs: Pairs) -> Change | None:
    return paired_median_change([first.words for first, _ in pairs], [second.words for _, second in pairs])


def distribution_changes(name: str, pairs: Pairs) -> dict[str, Change] | None:
    distribution = DISTRIBUTIONS[name]
    both = [bins for first, second in pairs if all(bins := (distribution.bin_of(first), distribution.bin_of(second)))]
    changes = {
        label: paired_change([100 * (old == label) for old, _ in both], [100 * (new == label) for _, new in both])
        for label in distribution.bins
    }
    return {label: change for label, change in changes.items() if change} or None


def miss_changes(pairs: Sequence[tuple[QuestionState, QuestionState]]) -> dict[str, Change] | None:
    """Missed answers by cause. A total is the mean of the questions' counts, each multiplied by their number."""
    annotated = [(first.causes, second.causes) for first, second in pairs if first.answers and second.answers]
    both = [(old, new) for old, new in annotated if old is not None and new is not None]
    if not both or len(both) < len(annotated):
        return None
    occurring = {cause for old, new in both for cause in (*old, *new)}
    changes = {
        cause: paired_change(*([len(both) * pair[side].count(cause) for pair in both] for side in (0, 1)))
        for cause in dict.fromkeys((*CAUSE_LABELS, *sorted(occurring)))
        if cause in occurring
    }
    return {cause: change for cause, change in changes.items() if change}
