"""How many of a question's answers its articles hold, and the best F1 that this allows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ambigqa_evidence.model import Annotation
from ambigqa_evidence.text import AnswerKey, find_answers, prepare


@dataclass(frozen=True, slots=True)
class Coverage:
    """How many of one annotation's answers were found."""

    annotation: int
    found: int
    answers: int

    @property
    def share(self) -> float:
        return self.found / self.answers if self.found else 0.0

    @property
    def upper_bound(self) -> float:
        """The F1 of a reader that gives every answer found, and nothing else."""
        return 2 * self.found / (self.answers + self.found) if self.found else 0.0


def keyed_aliases(annotations: Sequence[Annotation]) -> Iterator[tuple[AnswerKey, tuple[str, ...]]]:
    for annotation_index, annotation in enumerate(annotations):
        for answer_index, answer in enumerate(annotation.answers):
            yield (annotation_index, answer_index), answer.aliases


def found_answers(
    annotations: Sequence[Annotation], articles: Iterable[str], matcher: str = "exact", language: str | None = None
) -> set[AnswerKey]:
    """The answers that any of the Markdown articles holds."""
    wanted = sum(len(annotation.answers) for annotation in annotations)
    found: set[AnswerKey] = set()
    for article in articles:
        if len(found) == wanted:
            break
        found.update(find_answers(prepare(article, matcher, language), annotations))
    return found


def coverages(annotations: Sequence[Annotation], found: Collection[AnswerKey]) -> Iterator[Coverage]:
    for index, annotation in enumerate(annotations):
        answers = len(annotation.answers)
        yield Coverage(index, sum((index, answer) in found for answer in range(answers)), answers)


def best_annotation(annotations: Sequence[Annotation], found: Collection[AnswerKey]) -> Coverage:
    """The annotation with the highest coverage. A tie goes to the one with more answers."""
    return max(coverages(annotations, found), key=lambda each: (each.share, each.found), default=Coverage(0, 0, 0))


def best_coverage(
    annotations: Sequence[Annotation],
    markdown_articles: Iterable[str],
    matcher: str = "exact",
    language: str | None = None,
) -> float:
    """The share, from 0 to 1, of the best annotation's answers that the articles hold."""
    return best_annotation(annotations, found_answers(annotations, markdown_articles, matcher, language)).share
