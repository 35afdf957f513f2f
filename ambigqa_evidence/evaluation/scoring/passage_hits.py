"""One pass over a corpus, which finds the title and the answers of each passage that a run names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ambigqa_evidence.dataset.passages import Passage
from ambigqa_evidence.dataset.results import DPR_PREFIX
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.evaluation.scoring.patterns import REGEX, find_patterns
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.model import Question
from ambigqa_evidence.text import AnswerKey, find_answers, prepare


@dataclass(frozen=True, slots=True)
class Hit:
    """What is kept of a passage."""

    title: str
    answers: Mapping[str, Sequence[AnswerKey]]  # by question id, for the questions that it answers


def find_hits(
    wanted: Iterable[tuple[str, Question | None]],
    passages: Iterable[Passage],
    corpus: PathLike,
    matcher: str,
    language: str | None,
) -> dict[str, Hit]:
    """The hit of each wanted id. Each comes with a question to look for, or with None if only its title is needed."""
    names: dict[str, None] = {}
    asked: defaultdict[str, dict[str, Question]] = defaultdict(dict)
    for name, question in wanted:
        names[name] = None
        for passage_id in {name, name.removeprefix(DPR_PREFIX)}:
            asked[passage_id].update({question.id: question} if question else {})

    def answers_in(text: str, questions: Iterable[Question]) -> dict[str, Sequence[AnswerKey]]:
        if matcher == REGEX:
            return {each.id: keys for each in questions if (keys := find_patterns(text, each))}
        searchable = prepare(text.replace("\n", " "), matcher, language, is_markdown=False)
        return {each.id: tuple(found) for each in questions if (found := find_answers(searchable, each.annotations))}

    hits: dict[str, Hit] = {}
    for passage in passages:
        if passage.id in hits:
            raise InputError(f"{corpus}: the passage id {passage.id!r} is repeated; give each passage its own")
        if (questions := asked.get(passage.id)) is not None:
            hits[passage.id] = Hit(passage.title, answers_in(passage.text, questions.values()) if questions else {})
    named = {name: hit for name in names if (hit := hits.get(name) or hits.get(name.removeprefix(DPR_PREFIX)))}
    if absent := [name for name in names if name not in named]:
        raise InputError(
            f"{corpus}: lacks {len(absent):,} of the run's passages, such as {absent[0]!r}; "
            "give the corpus that the run was retrieved from"
        )
    return named
