"""`--run`: a retriever's ranking of the corpus for each question."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ambigqa_evidence.dataset.passages import ID_FIELDS
from ambigqa_evidence.dataset.results import names_in_a_run, read_scored_run
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import PathLike, require_file, shown
from ambigqa_evidence.model import Question
from ambigqa_evidence.runtime import Progress


class GivenRun:
    """The rankings of the evidence's questions. Those of other questions are dropped."""

    def __init__(
        self, path: PathLike, splits: Mapping[str, Sequence[Question]], needs_scores: bool, progress: Progress
    ) -> None:
        require_file(path, "a run")
        self.path = Path(path)
        self.unranked = 0  # questions
        self._rankings: dict[str, dict[str, float]] = {}  # by the name that the run gives a question
        run = read_scored_run(path, hit_fields=ID_FIELDS, progress=progress)
        texts: dict[str, str] = {}
        for split, questions in splits.items():
            names = [_name_in(run, question) for question in questions]
            if not any(names):
                raise InputError(
                    f"{path}: ranks nothing for the questions of {split}; its ids look like {shown(next(iter(run)))} "
                    f"and theirs like {shown(questions[0].id)}; retrieve with the questions that the evidence is of"
                )
            self.unranked += names.count(None)
            for name, question in zip(names, questions, strict=True):
                if name and texts.setdefault(name, question.text).split() != question.text.split():
                    raise InputError(
                        f"{path}: {shown(name)} is the id of a question in {split} and of another in an earlier file; "
                        "export each file with a run of its own"
                    )
        for name in texts:
            self._rankings[name] = self._scored(run.pop(name), needs_scores)
        if self.unranked:
            progress.warn(
                f"{path} ranks nothing for {self.unranked:,} of the {sum(map(len, splits.values())):,} questions, "
                "so they get the passages of their own articles"
            )

    def documents(self) -> Iterable[str]:
        return (document for ranking in self._rankings.values() for document in ranking)

    def ranking_of(self, question: Question) -> Mapping[str, float]:
        """The documents' scores, best first."""
        return self._rankings.get(_name_in(self._rankings, question) or "", {})

    def _scored(self, ranking: Mapping[str, float | None], needs_scores: bool) -> dict[str, float]:
        """Without scores, the negated ranks stand in for them."""
        scored = {document: score for document, score in ranking.items() if score is not None}
        if len(scored) == len(ranking):
            return scored
        if needs_scores:
            raise InputError(f"{self.path}: its hits have no scores, which a margin needs; add them, or use skip")
        return {document: -float(rank) for rank, document in enumerate(ranking, 1)}


def _name_in(run: Mapping[str, object], question: Question) -> str | None:
    return next((name for name in names_in_a_run(question) if run.get(name)), None)
